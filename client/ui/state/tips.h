/* Hints for a newcomer, each given once, when it first applies, in the keys that are in force. */
#pragma once

struct ui;

struct tips {
    unsigned given; /* A bit for each. */
    int last_turn;
};

void tips_offer(struct ui *ui);
