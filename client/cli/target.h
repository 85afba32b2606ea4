/* From the server that a command line names to the options of a link to it, with the keyring as the
 * link's keystore. */
#pragma once

#include "client/cli/own_server.h"
#include "client/link/link.h"

struct target_wish {
    /* An invite or HOST[:PORT]. For null: the remembered server, else the one that this user is
     * hosting, else the local game. */
    const char *server;
    bool local;
    bool hosted;     /* The one that this user is hosting, whatever is remembered. */
    bool to_play;    /* Only then is a server remembered, or a first local game begun unasked. */
    bool needs_name; /* None was given, so `name` is wanted. */
    bool says_where; /* On standard error, before it connects, where no server was named. */
    struct draft draft;
};

/* The link refers to it, so it stays where it is until it is closed. */
struct target {
    uv_loop_t loop;
    struct link_options options;
    bool local;
    bool hosted;               /* Found, unnamed, running as this user. */
    bool linked;               /* The invite is a link, to `name`. */
    char name[NAME_BYTES];     /* The link's, else the one last used there, or "". */
    char draft_id[NAME_BYTES]; /* Of the wish's draft, or "". */
    char place[LINE_BYTES];    /* Where the wish named no server: which this is, as a sentence. */
    const char *advice;        /* And how to reach another that may have been meant, or null. */

    char *keyring;
    struct draft draft;
    bool to_remember;
    bool has_met;
    struct digest fingerprint;
};

/* After a failure there is nothing to close. */
bool target_open(struct target *target, const struct target_wish *wish, struct failure *failure);
/* Runs the loop until every link that was closed has gone. */
void target_close(struct target *target);
