/* Runs a ui on the real terminal, on a libuv loop: keys, signals and timers in, frames out. */
#pragma once

#include <uv.h>

#include "client/ui/settings.h"
#include "client/ui/ui.h"

struct console;

/* The ui must outlive it. */
struct console *console_open(uv_loop_t *loop, struct ui *ui, const struct settings *settings,
                             struct failure *failure);
/* Restores the terminal at once, and frees itself as the loop runs. Not from inside the ui. */
void console_close(struct console *console);

/* Has the loop turn once more if it is about to sleep, so that what the ui has just sent leaves. */
void console_stay_awake(struct console *console);
