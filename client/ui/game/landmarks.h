/* What a map of the whole floor points out: stairs, locks, chests, vendors and a ticket's things,
 * in sight or remembered. */
#pragma once

#include "common/model/view.h"

/* It points into the view, until its next diff. */
struct landmark {
    struct pos pos;
    const struct appearance *look;
    const char *name;
};

typedef VEC(struct landmark) landmark_list;

/* The caller frees the list. The stairs come last, so that they are drawn on top. */
landmark_list landmarks_list(const struct view *view);
