/* The selection and scrolling of a list of one-line rows. A zeroed list is at its top. */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/input/bindings.h"

struct list {
    int selected;
    int top;          /* The first row shown. */
    struct rect area; /* Where it was last painted, for clicks. */
};

/* Moves the selection, and returns whether the player chose the selected row. */
bool list_key(struct list *list, int count, const struct key *key, enum action action);

/* Returns a pen for the first row, which may be scrolled out of sight. */
struct pen list_begin(struct list *list, int count, struct canvas *canvas, struct rect area);
/* Marks the row if it is the selected one. Its text starts two columns in. */
void list_begin_row(const struct list *list, struct pen *pen, int index);
