#include "server/web/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/hash.h"
#include "common/base/str.h"
#include "common/os/http_date.h"

enum {
    PEER_CONNECTIONS_MAX = 64,
    REQUEST_COST_MS = 20, /* 50 a second. */
    REQUEST_BURST = 200,
    STARVED_PAUSE_MS = 100,
    IPV6_NETWORK_BYTES = 8,
};

union address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

static bool prepare(int descriptor)
{
    return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0;
}

/* Leaves the cause in errno. */
static bool listen_on(struct web_listener *listener, const char *text, int port)
{
    union address address;
    if (uv_ip4_addr(text, port, &address.v4) != 0 && uv_ip6_addr(text, port, &address.v6) != 0) {
        errno = EADDRNOTAVAIL;
        return false;
    }
    bool v6 = address.any.sa_family == AF_INET6;
    socklen_t size = v6 ? sizeof address.v6 : sizeof address.v4;
    listener->socket = socket(address.any.sa_family, SOCK_STREAM, 0);
    if (listener->socket < 0)
        return false;
    setsockopt(listener->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (v6)
        setsockopt(listener->socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (prepare(listener->socket) && bind(listener->socket, &address.any, size) == 0 &&
        listen(listener->socket, SOMAXCONN) == 0 &&
        getsockname(listener->socket, &address.any, &size) == 0) {
        listener->port = ntohs(v6 ? address.v6.sin6_port : address.v4.sin_port);
        return true;
    }
    int cause = errno;
    close(listener->socket);
    errno = cause;
    return false;
}

bool web_listener_open(struct web_listener *listener, const char *address, int port,
                       struct failure *failure)
{
    if (listen_on(listener, address ? address : "::", port))
        return true;
    /* The machine may have no IPv6. */
    if (!address && errno != EADDRINUSE && listen_on(listener, "0.0.0.0", port))
        return true;
    if (errno == EADDRINUSE)
        return FAIL(failure,
                    "the web port %d is already in use; stop what uses it, or choose another with "
                    "--web-port",
                    port);
    return FAIL(failure, "cannot serve the web on %s, port %d: %s; check --listen and --web-port",
                address ? address : "all addresses", port, strerror(errno));
}

/* One household has a whole IPv6 network, so that counts as one address. */
static struct peer_limits *limits_of(struct web_listener *listener, const union address *peer)
{
    const void *bytes = &peer->v4.sin_addr;
    size_t size = sizeof peer->v4.sin_addr;
    if (peer->any.sa_family == AF_INET6) {
        bytes = &peer->v6.sin6_addr;
        size = IN6_IS_ADDR_V4MAPPED(&peer->v6.sin6_addr) ? sizeof peer->v6.sin6_addr
                                                         : IPV6_NETWORK_BYTES;
    }
    return &listener->peers[hash_bytes(listener->salt, bytes, size) % WEB_PEER_SLOTS];
}

static int admit(struct web_listener *listener, int accepted, const union address *peer,
                 struct peer_limits **limits)
{
    *limits = limits_of(listener, peer);
    if (listener->connections >= WEB_CONNECTIONS_MAX ||
        (listener->rate_limits && (*limits)->connections >= PEER_CONNECTIONS_MAX) ||
        !prepare(accepted)) {
        struct buf head = {0};
        buf_add_text(&head, "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n");
        http_date_add(&head);
        buf_add_text(&head, "retry-after: 10\r\ncontent-length: 0\r\n\r\n");
        send(accepted, head.bytes, head.size, MSG_DONTWAIT | MSG_NOSIGNAL);
        buf_free(&head);
        close(accepted);
        return -1;
    }
    listener->connections++;
    (*limits)->connections++;
    return accepted;
}

int web_listener_accept(struct web_listener *listener, struct peer_limits **limits)
{
    union address peer = {0};
    int accepted = accept(listener->socket, &peer.any, &(socklen_t){sizeof peer});
    if (accepted >= 0)
        return admit(listener, accepted, &peer, limits);
    /* Without descriptors the socket stays ready, and the thread would spin. */
    if (errno == EMFILE || errno == ENFILE)
        uv_sleep(STARVED_PAUSE_MS);
    return -1;
}

int web_listener_adopt(struct web_listener *listener, int descriptor, const char *number,
                       struct peer_limits **limits)
{
    union address peer;
    if (uv_ip4_addr(number, 0, &peer.v4) != 0)
        uv_ip6_addr(number, 0, &peer.v6);
    return admit(listener, descriptor, &peer, limits);
}

void web_listener_release(struct web_listener *listener, struct peer_limits *limits)
{
    listener->connections--;
    limits->connections--;
}

bool web_listener_allow_request(const struct web_listener *listener, struct peer_limits *limits)
{
    uint64_t now_ms = uv_hrtime() / 1000000;
    if (limits->busy_until_ms < now_ms)
        limits->busy_until_ms = now_ms;
    if (limits->busy_until_ms - now_ms >= (uint64_t)REQUEST_BURST * REQUEST_COST_MS)
        return !listener->rate_limits;
    limits->busy_until_ms += REQUEST_COST_MS;
    return true;
}
