/* The selection and scrolling of a list of one-line rows. A zeroed list is at its top. */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/input/bindings.h"

struct list {
    int selected;
    int top;        /* The first row shown. */
    bool is_spaced; /* For fingers: a blank line goes between the rows, if they all then fit. */

    /* As last painted. */
    struct rect area;
    int count;
};

/* Moves the selection, and returns whether the player chose the selected row. */
bool list_key(struct list *list, int count, const struct key *key, enum action action);

/* The lines that it would take, given no more than `lines_max`. */
int list_lines(const struct list *list, int count, int lines_max);
/* Returns a pen for the first row, which may be scrolled out of sight. */
struct pen list_begin(struct list *list, int count, struct canvas *canvas, struct rect area);
/* Moves the pen to the row, makes that clickable, and marks it if it is the selected one or the
 * list goes on past it. Its text starts two columns in. */
void list_begin_row(const struct list *list, struct pen *pen, int index);
