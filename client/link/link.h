/* Drives a session (client/session) on a libuv loop, over TLS: it finds the server, checks who
 * answered, carries the lines and keeps the time. It touches no file, so a process may hold
 * thousands. */
#pragma once

#include "client/session/session.h"
#include "common/net/invite.h"
#include "common/net/net.h"

struct link;
struct transport;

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
    /* As in `struct session_driver`. */
    void (*recall_pass)(void *context, const char *name, char pass[static PASS_BYTES]);
    void (*remember_pass)(void *context, const char *name, const char *pass);
    void (*remember_invite)(void *context);
    /* Before each reconnection, for a server that may have moved. */
    void (*relocate)(void *context, struct address *address);
};

struct link_options {
    struct net *net;
    struct address address;
    bool is_https; /* It came from an https:// link, so a tunnel or a proxy may stand there. */
    /* With one, no other server than the invite's is accepted. */
    bool has_invite;
    struct invite_code invite;
    char key[KEY_HEX_BYTES]; /* For a keystore that does not sign. */
    struct link_keystore keystore;
    /* Or null. In place of the address and TLS, for a client that its server runs: returns a new
     * connection that needs no check. It is passed the keystore's context. */
    struct transport *(*open_transport)(void *context);

    /* As in `struct session_options`, for link_open(). The beat also paces a dial's time-outs. */
    bool no_reconnect;
    bool link_only;
    bool aside;
    int beat_ms;
};

/* Copies the options, and starts to connect, with a session of its own. */
struct link *link_open(const struct link_options *options, const struct session_handlers *handlers,
                       void *owner);
/* Stops the session. What has been sent still leaves. Run the loop to finish. A handler may call
 * it. */
void link_close(struct link *link);

/* These pass on to the session: see session.h. */
void link_log_in(struct link *link, const char *name);
void link_send(struct link *link, const struct request *request);
bool link_act(struct link *link, const struct command *command);
int link_acts_unanswered(const struct link *link);

/* For a session that another owns, such as the client core. Make the link, make the session with
 * its driver, and call link_drive() before the loop runs. Close the link before freeing the
 * session. */
struct link *link_new(const struct link_options *options);
struct session_driver link_driver(struct link *link);
void link_drive(struct link *link, struct session *session);
