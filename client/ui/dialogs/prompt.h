/* A line of text asked for at the foot of any screen, such as chat. It is not a screen: it stays
 * open, with what was typed, while screens come and go beneath it. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/input/key.h"

struct ui;

/* `submit` is not called with a blank line. */
void prompt_open(struct ui *ui, const char *label, void (*submit)(struct ui *ui, const char *text));
void prompt_open_chat(struct ui *ui);
void prompt_close(struct ui *ui);

/* These two are for while one is open. */
void prompt_key(struct ui *ui, const struct key *key);
void prompt_paint(const struct ui *ui, struct canvas *canvas);
