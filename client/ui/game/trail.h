/* A jitter buffer for the steps of a chore. They are sent evenly, but their answers come bunched,
 * so the @ is held back by up to a few cells and moved on at the pace of the sending. A zeroed
 * trail is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/geom.h"

enum { TRAIL_STEPS_MAX = 3 };

struct trail_step {
    struct pos from;
    int64_t until_ms; /* When the @ leaves that cell. */
};

struct trail {
    struct trail_step steps[TRAIL_STEPS_MAX]; /* Those not yet shown, the oldest first. */
    size_t count;
    int64_t delay_ms; /* From sending a step to showing it. */
};

/* Adds a step that has just been answered. */
void trail_add(struct trail *trail, struct pos from, int64_t sent_ms, int64_t now_ms);
/* Drops the steps whose time has come, and returns the oldest that is left, or null. */
const struct trail_step *trail_advance(struct trail *trail, int64_t now_ms);
