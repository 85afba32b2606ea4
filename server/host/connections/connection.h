/* One client, from its first byte to its last.
 *
 * Its requests are handled one at a time, which is what keeps the answers in order. One that needs
 * the store calls connection_wait(), and no further line is read until connection_resume(). */
#pragma once

#include "common/net/stream.h"
#include "common/proto/request.h"
#include "server/host/state.h"
#include "server/store/accounts.h"

/* The held output up to `end` may leave once `ticket` has committed. */
struct hold {
    uint64_t ticket;
    size_t end;
};

struct connection {
    struct host *host;
    struct stream *stream; /* Null once it is gone. */
    struct address_usage *usage;
    struct address peer;
    bool turned_away; /* It is accepted only to be told that there is no room. */
    bool closed;      /* It is out of the game, and lasts only for its held output and its waits. */
    int wait_count;
    TAILQ_ENTRY(connection) link;

    /* dispatch.c */
    struct request request; /* The one being handled. */
    bool stalled;           /* That request waits for writes to work again. */
    struct token_bucket actions, requests, chat_lines, refusals;

    /* output.c */
    struct buf held;
    VEC(struct hold) holds;
    bool throttled;  /* So much is held that its requests wait. */
    bool overflowed; /* Output was lost, so it must close. */
    TAILQ_ENTRY(connection) holding_link;

    /* login.c */
    struct store_account account; /* Its id is 0 until the login. */
    uint64_t hello_due_ms;
    int failed_hellos;
    TAILQ_ENTRY(connection) login_link;
    struct subscriber announcements_place;

    /* seat.c: both are null outside a run. */
    struct run *run;
    struct member *member;
    bool watching;
    int64_t told_score; /* The last that `over` told of. */

    /* lookup.c */
    void (*after_lookup)(struct connection *connection);
    struct store_account named; /* The player whom the request names, or zeroed. */
    VEC(struct lobby_run) unfinished;
    int64_t again_run;

    /* boards.c */
    struct fair_place query_place;

    /* lobby.c */
    bool is_outside;
    TAILQ_ENTRY(connection) outside_link;
    struct subscriber lobby_place;
};

/* For the listener's callback. Null if the peer has already gone. */
struct connection *connection_accept(struct host *host);

/* Waits are counted, and keep the connection in memory. */
void connection_wait(struct connection *connection);
/* Ends one wait. False where the connection has closed meanwhile. */
bool connection_resume(struct connection *connection);

/* Takes it out of the game now, and closes it once its held output has left. */
void connection_close(struct connection *connection);
/* The same, after a `bye`. */
void connection_dismiss(struct connection *connection, const char *reason, bool retry,
                        const char *text);
/* The same at once, without another byte. */
void connection_abort(struct connection *connection);
/* For output.c: nothing is held any more. */
void connection_drained(struct connection *connection);

/* Frees those that are finished. */
void connection_sweep(struct host *host);
