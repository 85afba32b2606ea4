/* bad_network SERVER_PORT DELAY_MS: the tests' proxy as a program, on loopback. It prints its own
 * port. SIGUSR1 cuts the connection, and SIGUSR2 makes it fall silent. */
#include <signal.h>
#include <stdio.h>

#include "common/base/str.h"
#include "tests/link/proxy.h"

static void on_signal(uv_signal_t *handle, int number)
{
    struct proxy *proxy = handle->data;
    if (number == SIGUSR1)
        proxy_cut(proxy);
    else
        proxy->swallowing = true;
}

int main(int argc, char **argv)
{
    uint64_t port;
    uint64_t delay_ms;
    if (argc != 3 || !str_to_u64(argv[1], &port) || !str_to_u64(argv[2], &delay_ms)) {
        fprintf(stderr, "usage: bad_network SERVER_PORT DELAY_MS\n");
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_IGN);
    uv_loop_t *loop = uv_default_loop();
    struct proxy proxy = {0};
    proxy_start(&proxy, loop, (int)port);
    proxy.delay_ms = (int)delay_ms;

    uv_signal_t signals[2];
    for (int i = 0; i < 2; i++) {
        uv_signal_init(loop, &signals[i]);
        signals[i].data = &proxy;
        uv_signal_start(&signals[i], on_signal, i == 0 ? SIGUSR1 : SIGUSR2);
    }
    printf("%d\n", proxy.port);
    fflush(stdout);
    return uv_run(loop, UV_RUN_DEFAULT);
}
