#include "server/web/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/hash.h"
#include "common/base/str.h"

enum {
    VISITORS_EACH_MAX = 64,
    REQUEST_COST_MS = 20, /* 50 a second, */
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
static bool listen_on(struct door *door, const char *text, int port)
{
    union address address;
    if (uv_ip4_addr(text, port, &address.v4) != 0 && uv_ip6_addr(text, port, &address.v6) != 0) {
        errno = EADDRNOTAVAIL;
        return false;
    }
    bool v6 = address.any.sa_family == AF_INET6;
    socklen_t size = v6 ? sizeof address.v6 : sizeof address.v4;
    door->socket = socket(address.any.sa_family, SOCK_STREAM, 0);
    if (door->socket < 0)
        return false;
    setsockopt(door->socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (v6)
        setsockopt(door->socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (prepare(door->socket) && bind(door->socket, &address.any, size) == 0 &&
        listen(door->socket, SOMAXCONN) == 0 &&
        getsockname(door->socket, &address.any, &size) == 0) {
        door->port = ntohs(v6 ? address.v6.sin6_port : address.v4.sin_port);
        return true;
    }
    int cause = errno;
    close(door->socket);
    errno = cause;
    return false;
}

bool door_open(struct door *door, const char *address, int port, struct failure *failure)
{
    door->salt = uv_hrtime();
    if (listen_on(door, address ? address : "::", port))
        return true;
    /* The machine may have no IPv6. */
    if (!address && errno != EADDRINUSE && listen_on(door, "0.0.0.0", port))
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
static struct door_bucket *bucket_of(struct door *door, const union address *peer)
{
    const void *bytes = &peer->v4.sin_addr;
    size_t size = sizeof peer->v4.sin_addr;
    if (peer->any.sa_family == AF_INET6) {
        bytes = &peer->v6.sin6_addr;
        size = IN6_IS_ADDR_V4MAPPED(&peer->v6.sin6_addr) ? sizeof peer->v6.sin6_addr
                                                         : IPV6_NETWORK_BYTES;
    }
    return &door->buckets[hash_bytes(door->salt, bytes, size) % DOOR_BUCKETS];
}

int door_admit(struct door *door, struct door_bucket **bucket)
{
    union address peer = {0};
    int visitor = accept(door->socket, &peer.any, &(socklen_t){sizeof peer});
    if (visitor < 0) {
        /* Without descriptors the socket stays ready, and the thread would spin. */
        if (errno == EMFILE || errno == ENFILE)
            uv_sleep(STARVED_PAUSE_MS);
        return -1;
    }
    *bucket = bucket_of(door, &peer);
    if (door->visitors >= DOOR_VISITORS_MAX ||
        (door->rate_limits && (*bucket)->visitors >= VISITORS_EACH_MAX) || !prepare(visitor)) {
        static const char busy[] = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n"
                                   "retry-after: 10\r\ncontent-length: 0\r\n\r\n";
        send(visitor, busy, sizeof busy - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
        close(visitor);
        return -1;
    }
    door->visitors++;
    (*bucket)->visitors++;
    return visitor;
}

void door_leave(struct door *door, struct door_bucket *bucket)
{
    door->visitors--;
    bucket->visitors--;
}

bool door_may_ask(const struct door *door, struct door_bucket *bucket)
{
    uint64_t now_ms = uv_hrtime() / 1000000;
    if (bucket->busy_until_ms < now_ms)
        bucket->busy_until_ms = now_ms;
    if (bucket->busy_until_ms - now_ms >= (uint64_t)REQUEST_BURST * REQUEST_COST_MS)
        return !door->rate_limits;
    bucket->busy_until_ms += REQUEST_COST_MS;
    return true;
}
