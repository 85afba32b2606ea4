/* A finished replay's rows. Private to the store. */
#pragma once

#include "server/store/database/db.h"
#include "server/store/scores/scores.h"

/* Gives a score the chunks that its character recorded. False where there are none. */
bool replays_attach(struct db *db, int64_t score);

/* How many replays are kept: of each contest's best scores, and of the latest. */
struct replay_quota {
    int best;
    int latest;
};

struct replay_loss {
    int64_t score;
    char player[NAME_BYTES];
};

typedef VEC(struct replay_loss) replay_losses;

/* Deletes the replays past the quota, and appends each to `losses`, to be logged once committed. */
void replays_trim(struct db *db, struct replay_quota quota, replay_losses *losses);
void replays_log_losses(struct replay_quota quota, const replay_losses *losses);

/* Fills in all of `chunk` but its score, from two rows however long the replay is. `floors` stays
 * empty where the score has no replay, and `deflated` where that has no such chunk. */
void replays_load_chunk(struct db *db, int64_t score, int number, struct store_replay_chunk *chunk);
