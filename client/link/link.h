/* A client's connection to one server. It logs in, numbers actions, notices silence, reconnects
 * with backoff, and resumes with no action lost or doubled. It touches no file, so a process may
 * hold thousands. Handlers are called from the loop, never from inside one of these functions, and
 * may call any of them. */
#pragma once

#include "common/net/invite.h"
#include "common/net/net.h"
#include "common/proto/reply.h"
#include "common/proto/request.h"

struct link;

/* What a link asks of whoever keeps the pins and keys. Any function may be null. */
struct link_keystore {
    void *context;
    /* Whether to talk to the server that first answered, once it has matched any invite. */
    bool (*trust)(void *context, const struct digest *fingerprint, struct failure *failure);
    /* Completes a hello that has its name, and whatever the options gave. */
    bool (*sign)(void *context, struct request_hello *hello, struct failure *failure);
    void (*welcomed)(void *context, const char *name);
    /* The server knows the player by another name. True if `sign` now has the key under it too. */
    bool (*renamed)(void *context, const char *old_name, const char *new_name);
    /* Before each reconnection, for a server that may have moved. */
    void (*relocate)(void *context, struct address *address);
};

struct link_options {
    struct net *net;
    struct address address;
    /* With one, no other server than the invite's is accepted. */
    bool has_invite;
    struct invite_code invite;
    char key[KEY_HEX_BYTES]; /* For a keystore that does not sign. */
    struct link_keystore keystore;

    bool no_reconnect;
    /* The login asks only for a `link`, so that it does not take over from an open game. */
    bool link_only;
    /* Silence is checked at this pace: one silent beat sends a ping, and four end the connection.
     * 0 is LINK_BEAT_MS. A negative one turns the check off, for load. */
    int beat_ms;
};

enum { LINK_BEAT_MS = 1500, LINK_ACTS_MAX = 128 };

enum link_state {
    /* The first time: TLS is up, and nothing has been sent. Later: play has resumed. */
    LINK_ONLINE,
    LINK_RECONNECTING,
    /* For good, and it has only to be closed. A link that was never online does not retry. */
    LINK_CLOSED,
};

/* They outlive the link, as a `static const` does. */
struct link_handlers {
    /* `reason` is "" when online, and otherwise names the cause and any cure. */
    void (*state)(void *owner, enum link_state state, const char *reason);
    /* Every reply of a known type but `bye`, which changes the state instead. It is freed after
     * the call, so to keep it, copy and zero it. After a reconnection the welcome comes again. */
    void (*reply)(void *owner, struct reply *reply);
    void (*round_trip)(void *owner, int round_trip_ms); /* May be null. */
};

/* Copies the options, and starts to connect. */
struct link *link_open(const struct link_options *options, const struct link_handlers *handlers,
                       void *owner);
/* What has been sent still leaves. No handler is called afterwards. Run the loop to finish. */
void link_close(struct link *link);

/* The answer is a welcome, or an error whose `re` is "hello", after which it may be called again.
 * It may come before the link is online, or long after. */
void link_log_in(struct link *link, const char *name);

/* For any request but `hello` and `act`. One made while the link is down waits for it. One that
 * was under way when it went down is not repeated. */
void link_send(struct link *link, const struct request *request);

/* Numbers the action and sends it, again after a reconnection if need be. False, and nothing is
 * sent, with LINK_ACTS_MAX unanswered. An `error` to one action drops those sent behind it. */
bool link_act(struct link *link, const struct command *command);
/* Up to date by the time that the reply handler sees an answer. */
int link_acts_unanswered(const struct link *link);
