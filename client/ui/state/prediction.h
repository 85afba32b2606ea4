/* The actions that are on their way, and what the screen shows of them before their answers.
 *
 * The view says when steps are predictable and which cells are plain, so no rule is known here.
 * The view itself is never changed, since the next diff builds on it. After every change, the
 * unanswered steps are walked again from where the server last put the player, and the result is
 * the game's `display`. A zeroed prediction is empty. */
#pragma once

#include "client/ui/game/game.h"
#include "client/ui/game/trail.h"
#include "common/model/command.h"

enum expectation {
    EXPECT_ANYTHING,
    EXPECT_POSITION, /* It has been shown to end at `to`. */
    EXPECT_SKIP,     /* Its precondition is known to fail. */
};

struct sent_action {
    struct command command;
    int64_t sent_ms;
    enum expectation expect;
    struct pos to;
    bool opens; /* And to open the cell ahead. */
};

struct prediction {
    VEC(struct sent_action) sent; /* The oldest first. */
    int64_t suspended_until_ms;   /* After a wrong one, unless a step ends where it aimed. */
    struct trail trail;
};

/* Notes an action that is about to be sent. A step behind predicted ones gets the precondition
 * that they were right. */
void prediction_add(struct prediction *prediction, const struct view *view, struct command *command,
                    int64_t now_ms);
/* Forgets the oldest actions until so many are left. Returns whether there were any to forget,
 * with the last of them in `answered`. */
bool prediction_retire(struct prediction *prediction, int unanswered, struct sent_action *answered);
/* For an answered action, once the view has its answer. Returns false if it was shown wrongly. */
bool prediction_verify(struct prediction *prediction, const struct sent_action *answered,
                       const struct view *view, struct game_changes changes, int64_t now_ms);
/* The chore that was answered last has stopped, so its further steps will be skipped. */
void prediction_note_stop(struct prediction *prediction);
/* The unanswered actions, without those that will be skipped. */
int prediction_count_pending(const struct prediction *prediction);

struct display prediction_display(struct prediction *prediction, const struct view *view,
                                  int64_t now_ms);
/* When the display next changes by itself; 0 for never. */
int64_t prediction_next_change_ms(const struct prediction *prediction);
