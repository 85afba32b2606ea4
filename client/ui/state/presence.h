/* Who the player is on the server, and the requests that move them between the lobby and runs. */
#pragma once

#include "common/model/lobby.h"
#include "common/model/score.h"

struct ui;

struct presence {
    bool logged_in;
    char name[NAME_BYTES];
    char server[NAME_BYTES];
    char motd[CHAT_BYTES];
    char league[NAME_BYTES]; /* That the server's ranked runs go to, or "". */
    bool opts_out;           /* The player keeps their scores out of it. */
    struct lobby lobby;      /* As last listed. */
    bool can_abandon;        /* The server takes that request. */

    char watched[NAME_BYTES];
    bool skip_a_view; /* The next full view is of the run that the request leaves. */

    struct run_options options; /* The last choices made. */
    bool was_suggested; /* Their campaign was the server's choice, and is for this run alone. */
    bool founded;       /* They began this run. */

    bool ended;         /* This character has died or won. */
    struct score score; /* Of that ending. */
};

/* These do nothing while another is under way. */
void presence_new_run(struct ui *ui, const struct run_options *options);
void presence_join(struct ui *ui, const char *player, int64_t run);
void presence_watch(struct ui *ui, const char *player);
void presence_leave(struct ui *ui);

/* After a death or a win: a new run with the same choices and friends. */
void presence_play_again(struct ui *ui);
/* Once dead: back to living friends, as a recruit if that is allowed; else a new run. */
void presence_play_on(struct ui *ui);

/* Forgets the run and shows the lobby, without a word to the server. */
void presence_enter_lobby(struct ui *ui);
/* Sends what was typed, then asks the port to quit. */
void presence_quit(struct ui *ui);
