#include "tests/link/proxy.h"

#include <assert.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "common/base/mem.h"

enum { PACKET_BYTES = 16 << 10 };

void proxy_cut(struct proxy *proxy)
{
    for (int side = PROXY_CLIENT; side <= PROXY_SERVER; side++) {
        if (proxy->sockets[side] >= 0)
            close(proxy->sockets[side]);
        proxy->sockets[side] = -1;
    }
    VEC_EACH (struct proxy_packet, packet, &proxy->under_way)
        buf_free(&packet->bytes);
    VEC_FREE(&proxy->under_way);
}

/* An empty packet stands for the end of the stream. */
static void pick_up(struct proxy *proxy, int from)
{
    char bytes[PACKET_BYTES];
    ssize_t size = recv(proxy->sockets[from], bytes, sizeof bytes, MSG_DONTWAIT);
    if (proxy->swallowing || (size < 0 && errno == EAGAIN))
        return;
    struct proxy_packet *packet = VEC_PUSH(&proxy->under_way);
    int jitter_ms = rng_below(&proxy->rng, 2 * proxy->jitter_ms + 1) - proxy->jitter_ms;
    packet->due_at_ms = uv_now(proxy->timer.loop) + (uint64_t)(proxy->delay_ms + jitter_ms);
    packet->to = from == PROXY_CLIENT ? PROXY_SERVER : PROXY_CLIENT;
    buf_add(&packet->bytes, bytes, size > 0 ? (size_t)size : 0);
}

static void on_tick(uv_timer_t *timer)
{
    struct proxy *proxy = CONTAINER_OF(timer, struct proxy, timer);
    if (proxy->sockets[PROXY_CLIENT] < 0)
        return;
    pick_up(proxy, PROXY_CLIENT);
    pick_up(proxy, PROXY_SERVER);
    while (proxy->under_way.count && proxy->under_way.at[0].due_at_ms <= uv_now(timer->loop)) {
        struct proxy_packet packet = proxy->under_way.at[0];
        VEC_REMOVE(&proxy->under_way, 0);
        if (send(proxy->sockets[packet.to], packet.bytes.bytes, packet.bytes.size, 0) <= 0)
            proxy_cut(proxy);
        buf_free(&packet.bytes);
    }
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void on_connection(uv_stream_t *listener, int status)
{
    assert(status == 0);
    struct proxy *proxy = CONTAINER_OF(listener, struct proxy, listener);
    proxy_cut(proxy);
    proxy->swallowing = false;

    uv_tcp_t *accepted = mem_alloc(1, sizeof *accepted);
    uv_os_fd_t descriptor = -1;
    uv_tcp_init(listener->loop, accepted);
    uv_accept(listener, (uv_stream_t *)accepted);
    uv_fileno((uv_handle_t *)accepted, &descriptor);
    proxy->sockets[PROXY_CLIENT] = dup(descriptor);
    uv_close((uv_handle_t *)accepted, free_handle);

    proxy->sockets[PROXY_SERVER] = socket(AF_INET, SOCK_STREAM, 0);
    for (int side = PROXY_CLIENT; side <= PROXY_SERVER; side++)
        setsockopt(proxy->sockets[side], IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(proxy->sockets[PROXY_SERVER], (struct sockaddr *)&proxy->server,
                sizeof proxy->server) != 0)
        proxy_cut(proxy);
}

void proxy_start(struct proxy *proxy, uv_loop_t *loop, int server_port)
{
    *proxy = (struct proxy){.rng = rng_stream(1, 0), .sockets = {-1, -1}};
    uv_ip4_addr("127.0.0.1", server_port, &proxy->server);
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(loop, &proxy->listener);
    uv_tcp_bind(&proxy->listener, (struct sockaddr *)&address, 0);
    if (uv_listen((uv_stream_t *)&proxy->listener, 1, on_connection) != 0)
        abort();
    uv_tcp_getsockname(&proxy->listener, (struct sockaddr *)&address, &(int){sizeof address});
    proxy->port = ntohs(address.sin_port);
    uv_timer_init(loop, &proxy->timer);
    uv_timer_start(&proxy->timer, on_tick, 1, 1);
}

void proxy_stop(struct proxy *proxy)
{
    proxy_cut(proxy);
    uv_close((uv_handle_t *)&proxy->listener, NULL);
    uv_close((uv_handle_t *)&proxy->timer, NULL);
}
