/* A screenful of text that scrolls. */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/state/screen.h"

struct pager_text {
    const char *title;
    void (*write)(struct ui *ui, struct pen *pen);
    enum action toggle; /* The key that opened it closes it too. */
    bool from_end;
};

struct pager {
    const struct pager_text *text;
    const struct screen *back;
    int scroll; /* Rows from the start, or with `from_end` from the end. */
    int page_rows;
};

void pager_open(struct ui *ui, const struct pager_text *text);
