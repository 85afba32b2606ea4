/* Runs the client core on the real terminal, on a libuv loop: keys, signals and timers in, frames
 * out. */
#pragma once

#include <uv.h>

#include "client/core/core.h"
#include "client/ui/settings.h"

struct console;

/* The core must outlive it. */
struct console *console_open(uv_loop_t *loop, struct core *core, const struct settings *settings,
                             struct failure *failure);
/* As terminal_copy(). */
void console_copy(struct console *console, const char *text);
/* Restores the terminal at once, and frees itself as the loop runs. Not from inside the core. */
void console_close(struct console *console);
