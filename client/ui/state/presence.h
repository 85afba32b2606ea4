/* Where the player is on the server, and the requests that move them. presence.c also takes most
 * of what the server says. */
#pragma once

#include "common/model/lobby.h"

struct ui;

enum where { WHERE_LOBBY, WHERE_RUN, WHERE_WATCHING };

struct presence {
    bool logged_in;
    char name[NAME_BYTES];
    char server[NAME_BYTES];
    char motd[CHAT_BYTES];

    enum where where;
    char watched[NAME_BYTES];
    bool entering;    /* A request awaits its full view. */
    bool skip_a_view; /* The next full view is of the run that the request leaves. */

    struct run_options options; /* The last choices made. */
    bool founded;               /* They began this run. */
};

/* These do nothing while another is under way. */
void presence_new_run(struct ui *ui, const struct run_options *options);
void presence_join(struct ui *ui, const char *player, int64_t run);
void presence_watch(struct ui *ui, const char *player);
void presence_leave(struct ui *ui);

/* After a death or a win: a new run with the same choices and friends. */
void presence_play_again(struct ui *ui);
