/* Brief marks on the map for blows, missiles, noises and arcs, and the beat to which the terrain
 * moves. They only colour what is painted anyway, and so never hold anything up. All of it stops
 * soon after the last view, so that an idle client sleeps. */
#pragma once

#include "common/model/event.h"
#include "common/model/view.h"

enum { FLASHES_MAX = 64, WAVES_MAX = 2, WAVE_CELLS_MAX = 160 };

struct flash {
    struct pos pos;
    unsigned style;
    char symbol; /* Drawn where there is nobody and no danger, or 0. */
    int64_t from_ms;
    int64_t until_ms;
};

/* The edge of a noise, or the pool that an arc has crossed. */
struct wave {
    struct pos cells[WAVE_CELLS_MAX];
    int count;
    unsigned wash;
    int64_t until_ms;
};

/* A ring, in which the newest replaces the oldest. */
struct flashes {
    struct flash at[FLASHES_MAX];
    size_t next;
    struct wave waves[WAVES_MAX]; /* The latest noise, and the latest arc. */
    unsigned beat;                /* Of the terrain. */
    int64_t flicker_from_ms;      /* 0 while nothing in sight flickers. */
};

/* `view` has yet to forget whoever the event killed. */
void flashes_add(struct flashes *flashes, const struct view *view, const struct event *event,
                 int64_t now_ms);
/* Moves the terrain on by a beat. */
void flashes_beat(struct flashes *flashes, const struct view *view, int64_t now_ms);
/* A number that changes with each beat, and a few times more just after it. */
unsigned flashes_flicker_frame(const struct flashes *flashes, int64_t now_ms);
/* When one next appears or ends; 0 for never. */
int64_t flashes_next_change_ms(const struct flashes *flashes, int64_t now_ms);
