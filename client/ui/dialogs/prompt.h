/* A line of text asked for at the foot of any screen, such as chat. */
#pragma once

#include "client/ui/widgets/line_edit.h"

struct ui;

struct prompt {
    /* Null while nothing is asked. It is not called with a blank line. */
    void (*submit)(struct ui *ui, const char *text);
    const char *label;
    struct line_edit edit;
};

void prompt_open(struct ui *ui, const char *label, void (*submit)(struct ui *ui, const char *text));
void prompt_open_chat(struct ui *ui);
void prompt_key(struct ui *ui, const struct key *key);
void prompt_paint(const struct ui *ui, struct canvas *canvas);
