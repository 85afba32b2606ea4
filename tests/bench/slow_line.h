/* The benchmark's long way to a server: a 150 ms round trip with jitter, through a proxy on a
 * thread of its own. It carries one connection at a time. */
#pragma once

#include "tests/bench/rig.h"
#include "tests/link/proxy.h"

enum { SLOW_LINE_DELAY_MS = 75, SLOW_LINE_JITTER_MS = 10 }; /* Each way. */

struct slow_line {
    char invite[INVITE_TEXT_BYTES_MAX]; /* The rig's, by this way. */
    struct proxy proxy;
    uv_loop_t loop;
    uv_async_t closing;
    uv_thread_t thread;
};

void slow_line_open(struct slow_line *line, const struct rig *rig);
void slow_line_close(struct slow_line *line);
