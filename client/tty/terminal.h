/* The real screen, through ncurses. There can be one at a time. Start any handlers for SIGINT,
 * SIGTERM, SIGTSTP and SIGWINCH first, or ncurses installs its own. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/settings.h"
#include "common/os/failure.h"

struct terminal;

/* Whether terminal_open() can work. It leaves the screen alone. */
bool terminal_check(struct failure *failure);

struct terminal *terminal_open(const struct settings *settings, struct failure *failure);
/* Leaves the terminal as it was found. */
void terminal_close(struct terminal *terminal);

/* To paint on. It is the terminal's, and has its size. */
struct canvas *terminal_canvas(struct terminal *terminal);
/* Sends whatever has changed on the canvas. */
void terminal_show(struct terminal *terminal);
void terminal_bell(struct terminal *terminal);
/* Asks the terminal to put the text on the clipboard. It does not say whether it did. */
void terminal_copy(struct terminal *terminal, const char *text);

/* Asks for the size again, and has the next terminal_show() send everything. */
void terminal_refresh(struct terminal *terminal);
/* Around a stop by Ctrl-Z. */
void terminal_suspend(struct terminal *terminal);
void terminal_resume(struct terminal *terminal);
