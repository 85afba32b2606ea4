/* The room that unfinished runs and replays may take on the disk. Near the budget, the host and the
 * players are warned. Past it, and no sooner than a day after that warning, new runs are refused.
 * Nothing is deleted for it. */
#pragma once

#include "server/host/sessions/session.h"
#include "server/store/upkeep/usage.h"

enum { DISK_WARNING_PERCENT = 80, DISK_GRACE_S = 24 * 60 * 60 };

#define DISK_CURE                                                                                  \
    "`admin runs` lists the runs and `admin end-run` ends one; or lower --replays-best and "       \
    "--replays-latest and run `admin trim-replays`; or raise --disk-budget"

enum disk_state { DISK_HAS_ROOM, DISK_IS_WARNED, DISK_IS_SPENT };

struct disk_standing {
    enum disk_state state;
    int64_t used_bytes;   /* When last measured. */
    int64_t budget_bytes; /* 0 for none. */
    int64_t grace_ends;   /* Unix seconds, or 0 while there is room. */
};

struct disk_budget *disk_budget_new(const struct services *services);
/* Once the store is closed. */
void disk_budget_free(struct disk_budget *budget);

/* The usage may have changed. It is measured soon, but not for every change. */
void disk_budget_review(struct disk_budget *budget);
/* For whoever has measured it already. */
void disk_budget_take(struct disk_budget *budget, const struct store_usage *usage);
struct disk_standing disk_budget_standing(const struct disk_budget *budget);

/* After `welcome`: passes on any warning. */
void disk_budget_greet(struct session *session);
/* False having refused the session's request. */
bool disk_budget_allows_run(struct session *session);
