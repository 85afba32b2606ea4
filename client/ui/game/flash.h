/* Brief marks on the map for blows and missiles. They only colour what is painted anyway, and so
 * never hold anything up. */
#pragma once

#include "common/model/event.h"
#include "common/model/view.h"

enum { FLASHES_MAX = 64 };

struct flash {
    struct pos pos;
    unsigned style;
    char symbol; /* Drawn where there is nobody and no danger, or 0. */
    int64_t from_ms;
    int64_t until_ms;
};

/* A ring, in which the newest replaces the oldest. */
struct flashes {
    struct flash at[FLASHES_MAX];
    size_t next;
};

/* `view` has yet to forget whoever the event killed. */
void flashes_add(struct flashes *flashes, const struct view *view, const struct event *event,
                 int64_t now_ms);
/* When one next appears or ends; 0 for never. */
int64_t flashes_next_change_ms(const struct flashes *flashes, int64_t now_ms);
