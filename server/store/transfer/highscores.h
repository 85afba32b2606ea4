/* The rows that store_read_highscores() hands to store_import(): a line for each score, with its
 * won, xp, kills, floor, datetime and killedBy between spaces. Private to the store. */
#pragma once

#include "common/model/score.h"

/* Reads the row at `*text`, and moves past it. False where it is malformed. */
bool highscores_next_row(const char **text, struct score *score);
