/* Servers of this user's own, reached by running mischief-server: the one beside this program, else
 * the one on PATH. Each call blocks for as long as that takes to start. */
#pragma once

#include "common/net/invite.h"

/* A campaign in a file or folder, with the options that say how to read its maps. */
struct draft {
    const char *path; /* Null for none. */
    const char *width;
    const char *walls;
    bool skip_unknown;
};

struct hosted_server {
    struct invite invite; /* With the address at which this machine reaches it. */
    char name[NAME_BYTES];
};

/* A server that this user is running, wherever its state is. Of several it takes the one with the
 * `preferred` fingerprint, which may be null, and else the latest to start. */
bool own_server_find_hosted(const struct digest *preferred, struct hosted_server *hosted);

/* Whether this user has ever played a local game. */
bool own_server_has_local(void);
/* The server of the local game, started unless it is running. It ends with its last client. It
 * is a member of the league in the player's settings, if they name one. */
bool own_server_start_local(struct invite *invite, struct failure *failure);
/* Has the local server read the draft afresh, and gives its id. Its mistakes are listed on standard
 * error, unless that is to stay `quiet`. */
bool own_server_load_draft(const struct draft *draft, bool quiet, char id[static NAME_BYTES],
                           struct failure *failure);
