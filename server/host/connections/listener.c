#include "server/host/connections/listener.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/connections/connection.h"

enum {
    BACKLOG = 4096,
    /* Past a limit, so many more connections are told why. The rest are not worth a handshake. */
    TURNED_AWAY_MAX = 4,
    /* Kept for the database, the web and the admin socket. */
    DESCRIPTORS_RESERVED = 12,
    WARN_EVERY_MS = 10000,
};

/* libuv drops connections without a word once descriptors run out, so we stop short of that. The
 * lowest free descriptor tells how near it is. */
static int descriptors_left(const struct host *host)
{
    struct rlimit limit;
    uv_os_fd_t listener;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT32_MAX ||
        uv_fileno((const uv_handle_t *)&host->listener, &listener) != 0)
        return INT32_MAX;
    int lowest_free = fcntl(listener, F_DUPFD_CLOEXEC, 0);
    if (lowest_free < 0)
        return 0;
    close(lowest_free);
    return (int)limit.rlim_cur - lowest_free;
}

static bool may_warn(struct host *host)
{
    if (uv_now(host->loop) < host->next_warning_at_ms)
        return false;
    host->next_warning_at_ms = uv_now(host->loop) + WARN_EVERY_MS;
    return true;
}

/* By how many connections the newest is over a limit. */
static int excess(struct host *host, const struct connection *connection)
{
    int over = DESCRIPTORS_RESERVED + TURNED_AWAY_MAX - descriptors_left(host);
    if (over > 0) {
        if (may_warn(host))
            log_warning("out of file descriptors with %zu connections, so new ones are refused; "
                        "raise the limit with ulimit -n or LimitNOFILE",
                        host->connection_count);
        return over;
    }
    int most = host->options.limits.connections_per_address;
    over = most ? connection->usage->connection_count - most : 0;
    if (over > 0 && may_warn(host))
        log_warning("%s has more than %d connections, so its new ones are refused",
                    connection->peer.host, most);
    return over;
}

static void on_connection(uv_stream_t *listener, int status)
{
    struct host *host = CONTAINER_OF(listener, struct host, listener);
    if (status < 0) {
        if (may_warn(host))
            log_warning("cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct connection *connection = connection_accept(host);
    if (!connection)
        return;
    int over = excess(host, connection);
    connection->turned_away = over > 0;
    if (over > TURNED_AWAY_MAX)
        connection_abort(connection);
}

static int bind_to(struct host *host, const char *number)
{
    struct sockaddr_storage address;
    int port = host->options.port;
    if (uv_ip4_addr(number, port, (struct sockaddr_in *)&address) != 0 &&
        uv_ip6_addr(number, port, (struct sockaddr_in6 *)&address) != 0)
        return UV_EINVAL;
    return uv_tcp_bind(&host->listener, (const struct sockaddr *)&address, 0);
}

static const char *cure(int status)
{
    switch (status) {
    case UV_EADDRINUSE:
        return "stop the program that has it, or choose another with --port";
    case UV_EACCES:
        return "choose a port above 1023 with --port";
    default:
        return "give --listen one of this machine's addresses, or leave it out";
    }
}

bool listener_open(struct host *host, struct failure *failure)
{
    const char *number = host->options.listen;
    /* An IPv6 socket takes IPv4 too, where the system has IPv6 at all. */
    int status = bind_to(host, number ? number : "::");
    if (!number && status == UV_EAFNOSUPPORT)
        status = bind_to(host, "0.0.0.0");
    if (status == 0)
        status = uv_listen((uv_stream_t *)&host->listener, BACKLOG, on_connection);
    if (status < 0)
        return FAIL(failure, "cannot listen on port %d of %s: %s; %s", host->options.port,
                    number ? number : "this machine", uv_strerror(status), cure(status));

    struct sockaddr_storage bound;
    uv_tcp_getsockname(&host->listener, (struct sockaddr *)&bound, &(int){sizeof bound});
    host->address = address_from_socket((const struct sockaddr *)&bound);
    return true;
}
