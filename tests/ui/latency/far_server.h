/* A rig that is far from its server, and a server to answer it in made-up time. */
#pragma once

#include "common/base/rng.h"
#include "tests/ui/rig.h"

enum { ROUND_TRIP_MS = 150, CODE_FLOOR = 1, CODE_DOOR = 3, ORIGIN_X = 5, ORIGIN_Y = 5 };

/* Ada is at the origin, and her steps may be predicted. */
struct rig *far_rig(void);
/* Inside the room. */
struct pos far_rig_random_cell(struct rng *rng);
/* Answers the oldest action, which has left Ada there. */
void far_rig_answer_at(struct rig *rig, int x, int y);

/* A server at the end of a line with jitter, which keeps the promises of
 * docs/developers/protocol/actions.md. Its chores go east and west along a row. */
struct far_server {
    struct rig *rig;
    struct rng rng;
    int round_trip_ms;
    int jitter_ms;
    int mishap_percent; /* Of actions that do not end as they seemed to. */
    int chore_steps;    /* Until one stops. */

    VEC(int64_t) due_ms; /* Of the answer to each of the rig's acts. */
    size_t answered;
    bool chore_may_continue;
    bool was_skipped;
    int applied;
    int steps_taken;
};

struct far_server far_server_new(uint64_t seed, int round_trip_ms, int jitter_ms);
void far_server_free(struct far_server *server);
void far_server_press(struct far_server *server, int code);
/* One millisecond passes. */
void far_server_tick(struct far_server *server);
/* Time passes until every action is answered, and no more come. */
void far_server_settle(struct far_server *server);
