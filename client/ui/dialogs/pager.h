/* A screenful of text that scrolls. */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/input/bindings.h"

struct ui;

struct pager_text {
    const char *title;
    void (*write)(struct ui *ui, struct pen *pen);
    enum action toggle; /* The key that opened it closes it too. */
    bool from_end;
};

void pager_open(struct ui *ui, const struct pager_text *text);
