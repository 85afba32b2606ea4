/* A finished replay's rows. Private to the store. */
#pragma once

#include "server/store/database/db.h"
#include "server/store/scores/scores.h"

/* Gives a score the chunks that its character recorded. False where there are none. */
bool replays_attach(struct db *db, int64_t score);
/* Fills in all of `chunk` but its score, from two rows however long the replay is. `floors` stays
 * empty where the score has no replay, and `deflated` where that has no such chunk. */
void replays_load_chunk(struct db *db, int64_t score, int number, struct store_replay_chunk *chunk);
