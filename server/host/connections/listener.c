#include "server/host/connections/listener.h"

#include "common/base/mem.h"
#include "common/net/socket.h"
#include "common/net/tls.h"
#include "common/os/log.h"

enum { BACKLOG = 4096, WARN_EVERY_MS = 10000 };

struct listener {
    struct listener_options options;
    uv_tcp_t socket;
    uint64_t next_warning_at_ms;
};

static void on_connection(uv_stream_t *socket, int status)
{
    struct listener *listener = socket->data;
    const struct listener_options *options = &listener->options;
    if (status < 0) {
        if (uv_now(socket->loop) >= listener->next_warning_at_ms) {
            listener->next_warning_at_ms = uv_now(socket->loop) + WARN_EVERY_MS;
            log_warning("cannot accept a connection: %s", uv_strerror(status));
        }
        return;
    }
    struct peer_identity peer = {.way_in = WAY_IN_TCP};
    struct transport *accepted = socket_accept(options->net, socket, &peer.address);
    if (accepted)
        options->on_accepted(options->context, tls_wrap(options->net, accepted), &peer);
}

static int bind_to(struct listener *listener, const char *number)
{
    struct sockaddr_storage address;
    int port = listener->options.port;
    if (uv_ip4_addr(number, port, (struct sockaddr_in *)&address) != 0 &&
        uv_ip6_addr(number, port, (struct sockaddr_in6 *)&address) != 0)
        return UV_EINVAL;
    return uv_tcp_bind(&listener->socket, (const struct sockaddr *)&address, 0);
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

struct listener *listener_open(const struct listener_options *options, struct failure *failure)
{
    struct listener *listener = mem_alloc(1, sizeof *listener);
    listener->options = *options;
    uv_tcp_init(net_loop(options->net), &listener->socket);
    listener->socket.data = listener;

    const char *number = options->number;
    /* An IPv6 socket takes IPv4 too, where the system has IPv6 at all. */
    int status = bind_to(listener, number ? number : "::");
    if (!number && status == UV_EAFNOSUPPORT)
        status = bind_to(listener, "0.0.0.0");
    if (status == 0)
        status = uv_listen((uv_stream_t *)&listener->socket, BACKLOG, on_connection);
    if (status == 0)
        return listener;
    failure_set(failure, "cannot listen on port %d of %s: %s; %s", options->port,
                number ? number : "this machine", uv_strerror(status), cure(status));
    listener_close(listener);
    return NULL;
}

static void on_closed(uv_handle_t *socket)
{
    free(socket->data);
}

void listener_close(struct listener *listener)
{
    uv_close((uv_handle_t *)&listener->socket, on_closed);
}

struct address listener_address(const struct listener *listener)
{
    struct sockaddr_storage bound;
    uv_tcp_getsockname(&listener->socket, (struct sockaddr *)&bound, &(int){sizeof bound});
    return address_from_socket((const struct sockaddr *)&bound);
}
