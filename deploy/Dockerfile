# compose.yaml builds and runs this. By hand, from the top of the checkout:
# docker build -f deploy/Dockerfile -t mischief .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends dpkg-dev file
COPY . /source
RUN /source/deploy/host --version && /source/deploy/play --version \
    && cd /source/.build/release && cpack -G DEB

FROM debian:12-slim
COPY --from=build /source/.build/release/mischief-server_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/mischief-server_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/*.deb \
    && useradd --uid 7313 --home-dir /var/lib/mischief mischief \
    && install -d -o mischief -g mischief -m 0700 /var/lib/mischief /var/lib/mischief-backups \
    && install -D -m 0644 /usr/share/mischief/server.json /etc/mischief/server.json
USER mischief
# So that the server and `mischief-server admin` agree on /var/lib/mischief.
ENV XDG_STATE_HOME=/var/lib
VOLUME /var/lib/mischief /var/lib/mischief-backups
EXPOSE 7313
ENTRYPOINT ["mischief-server"]
# Mount a folder over /etc/mischief for settings and campaigns of your own.
CMD ["--config", "/etc/mischief/server.json"]
