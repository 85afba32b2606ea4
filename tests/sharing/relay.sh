# shellcheck shell=bash
# A tunnel's far end, on the internet of internet.sh: sshd takes `ssh -R`, and nginx serves that
# with TLS as NAME.relay.test. Like a public service, it wants a name in the handshake.

: "${bin:?}"

# Both are files of this scenario's own mount namespace.
printf '%s\n' '127.0.0.1 localhost' '11.0.0.9 one.relay.test two.relay.test' >hosts
mount --bind hosts /etc/hosts
printf '%s\n' 'root:*:0:0::/:/bin/sh' 'sshd:*:65534:65534::/run/sshd:/bin/false' \
    'nobody:*:65534:65534::/:/bin/false' >passwd
mount --bind passwd /etc/passwd
mkdir /run/sshd

ssh-keygen -q -t ed25519 -N '' -f relay_key
ssh-keygen -q -t ed25519 -N '' -f home_key
echo "11.0.0.9 $(<relay_key.pub)" >known_hosts
ip netns exec internet "$(command -v sshd)" -D -e -f /dev/null -h "$PWD/relay_key" \
    -o "AuthorizedKeysFile $PWD/home_key.pub" -o 'StrictModes no' -o 'PidFile none' 2>sshd.log &
eventually is_open 11.0.0.9 22

# shellcheck disable=SC2034 # For the caller.
ssh_to_relay="ssh -F none -i home_key -o UserKnownHostsFile=known_hosts -o BatchMode=yes \
    -o ExitOnForwardFailure=yes -R 127.0.0.1:8080:127.0.0.1:{port} root@11.0.0.9"

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj '/CN=*.relay.test' \
    -keyout relay.key -out relay.crt 2>/dev/null

# start_proxy PORT TLS_VERSION
start_proxy() {
    cat >nginx.conf <<CONF
daemon off;
master_process off;
user root;
pid /run/nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path /run; proxy_temp_path /run; fastcgi_temp_path /run;
    uwsgi_temp_path /run; scgi_temp_path /run;
    ssl_protocols $2;
    ssl_certificate relay.crt;
    ssl_certificate_key relay.key;
    server {
        listen $1 ssl default_server;
        ssl_reject_handshake on;
    }
    server {
        listen $1 ssl http2;
        server_name *.relay.test;
        location / {
            proxy_pass http://127.0.0.1:8080;
            proxy_http_version 1.1;
            proxy_set_header Host \$http_host;
            proxy_set_header Upgrade \$http_upgrade;
            proxy_set_header Connection \$http_connection;
            proxy_set_header X-Forwarded-For \$proxy_add_x_forwarded_for;
        }
    }
}
CONF
    ip netns exec internet nginx -e stderr -c "$PWD/nginx.conf" 2>>nginx.log &
    proxy_pid=$!
    eventually is_open 11.0.0.9 "$1"
}

stop_proxy() {
    kill -KILL "$proxy_pid"
    wait "$proxy_pid" 2>/dev/null || true
}

tunnel_is_up() {
    [[ $(on internet ss -Htln 'sport = 8080') ]]
}

tunnel_is_down() {
    ! tunnel_is_up
}

# asks_scores HOST [ARGUMENT]...  Leaves what was printed in scores.out.
asks_scores() {
    HOME=$PWD/$1 on "$1" "$bin/mischief" scores "${@:2}" >scores.out 2>&1
}

# is_refused HOST ADDRESS  The proxy answers, but has nothing behind it.
is_refused() {
    ! asks_scores "$@" && grep -q 'no server is behind it' scores.out
}
