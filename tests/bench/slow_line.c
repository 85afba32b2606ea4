#include "tests/bench/slow_line.h"

#include "common/base/mem.h"

static void on_closing(uv_async_t *closing)
{
    proxy_stop(&CONTAINER_OF(closing, struct slow_line, closing)->proxy);
    uv_close((uv_handle_t *)closing, NULL);
}

static void run(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

void slow_line_open(struct slow_line *line, const struct rig *rig)
{
    struct failure failure;
    struct invite invite;
    if (!invite_parse(rig->invite, &invite, &failure))
        bench_abort("%s", failure.text);
    uv_loop_init(&line->loop);
    uv_async_init(&line->loop, &line->closing, on_closing);
    proxy_start(&line->proxy, &line->loop, invite.address.port);
    line->proxy.delay_ms = SLOW_LINE_DELAY_MS;
    line->proxy.jitter_ms = SLOW_LINE_JITTER_MS;
    invite.address.port = line->proxy.port;
    invite_format(&invite, line->invite);
    if (uv_thread_create(&line->thread, run, &line->loop) != 0)
        bench_abort("cannot start a thread for the slow line");
}

void slow_line_close(struct slow_line *line)
{
    uv_async_send(&line->closing);
    uv_thread_join(&line->thread);
    uv_loop_close(&line->loop);
}
