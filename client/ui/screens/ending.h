/* The end of a character: the fade to red, or the victory, and then the leaderboard. */
#pragma once

#include "client/ui/state/screen.h"
#include "common/model/score.h"

struct ending {
    bool scored; /* This character has ended. */
    struct score score;
    int64_t began_ms;
};

void ending_open(struct ui *ui, const struct score *score);
