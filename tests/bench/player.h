/* The client's own ui, in this process and in real time, in a new run on a real server. It notes
 * what the screen showed of each action beside what the server then made of it. */
#pragma once

#include "client/link/link.h"
#include "client/ui/draw/canvas.h"
#include "client/ui/state/context.h"
#include "tests/bench/rig.h"
#include "tests/bot/brain.h"

struct player_tally {
    int plain_steps; /* With no enemy in sight, that ended on the cell that they aimed at. */
    int plain_steps_shown;
    int predictions; /* Steps that moved the @ in their key's own frame. */
    int wrong_predictions;
    int attacks;
    int swings_shown; /* In their key's own frame. */
    sample_list attack_answer_ms;
};

struct noted_action {
    struct command command;
    uint64_t sent_ms;
    bool in_danger;
    struct display shown; /* Of it at once, or zeroed. */
};

struct player {
    struct ui *ui;
    struct brain *brain;
    struct player_tally *tally;
    /* Of each frame that moved the @: when, and by how many cells. */
    sample_list move_ms;
    sample_list move_cells;

    uv_loop_t *loop;
    uv_timer_t tick;
    struct net *net;
    struct link *link;
    struct ui_port port;
    struct settings settings;
    struct canvas canvas;
    uint64_t opened_ms;
    struct pos drawn_at;
    VEC(struct noted_action) unanswered;
};

/* Returns once the run is on the screen. */
void player_open(struct player *player, const char *invite, const char *name, int seed,
                 struct player_tally *tally);
void player_close(struct player *player);

/* Since it was opened. */
int player_now_ms(const struct player *player);
void player_wait(struct player *player, int wait_ms);
/* Waits until no chore goes on, and every action that counts is answered and shown. */
void player_settle(struct player *player);
/* What the bot would do now. False once the character has ended. */
bool player_decide(struct player *player, struct command *command);
/* As the command's key would. */
void player_order(struct player *player, struct command command);
