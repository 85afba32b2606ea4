/* SSH's user authentication: finding out who a guest is. It refuses nobody, since a client shows a
 * refusal here only as "Permission denied". One who may not play is told why on their terminal. */
#pragma once

#include <libssh/server.h>

#include "common/net/invite.h"
#include "server/host/connections/peer_identity.h"
#include "server/host/requests/standing.h"

struct auth {
    char code[INVITE_CODE_BYTES]; /* The user name where that is a well-formed code, else empty. */
    char key[PEER_KEY_BYTES_MAX]; /* The key's fingerprint, or empty for a guest without one. */
    struct standing standing;

    char first_key[PEER_KEY_BYTES_MAX]; /* The first that was offered. */
    bool has_seen_all_keys;
    int request_count;
};

enum auth_step {
    AUTH_GOES_ON,
    AUTH_NEEDS_STANDING, /* Of `code` and `key`. Set it, and call auth_answer() with the request. */
    AUTH_DONE,
    AUTH_TOO_LONG,
};

enum auth_step auth_take(struct auth *auth, ssh_message request);
enum auth_step auth_answer(struct auth *auth, ssh_session session, ssh_message request);
