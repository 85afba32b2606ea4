/* Between a session and its driver, which has the network, the clock and the player's keys.
 * client/link is the driver for libuv and TLS. */
#pragma once

#include "common/proto/request.h"

struct session;

#define SESSION_NO_DEADLINE UINT64_MAX

/* What a session asks of its driver. Each function is passed `context`, and must not call the
 * session before it returns. */
struct session_driver {
    void *context;
    uint64_t (*now_ms)(void *context); /* Monotonic, and never 0. */
    /* Call session_wake() at that time, instead of any time asked for before. */
    void (*set_deadline)(void *context, uint64_t at_ms);

    /* Answer with session_connected(), session_lost() or session_fail(). The session waits for as
     * long as it takes, so the time-outs of an attempt are the driver's. */
    void (*connect)(void *context);
    /* Ends any connection or attempt, and says no more of it. What was sent should still leave. */
    void (*hang_up)(void *context);
    /* Whole lines, with their line feeds. They may wait until the driver next sleeps. */
    void (*send)(void *context, const char *lines, size_t size);

    /* Adds the key and any invite to a hello that has its name. */
    bool (*sign)(void *context, struct request_hello *hello, struct failure *failure);
    /* The server has accepted this name, so offer it next time. */
    void (*remember_name)(void *context, const char *name);
    /* The server knows the player by another name. True if `sign` has the key under that too. */
    bool (*copy_key)(void *context, const char *old_name, const char *new_name);

    /* The pass that this device made for the name. Either may be null, where nothing can be kept.
     * The first leaves "" where there is none. */
    void (*recall_pass)(void *context, const char *name, char pass[static PASS_BYTES]);
    void (*remember_pass)(void *context, const char *name, const char *pass);

    /* The code that `sign` gave, if any, is the current invite, and so may replace a saved one.
     * It comes before `remember_name`, and may be null. */
    void (*remember_invite)(void *context);
};

void session_connected(struct session *session);
/* The attempt failed or the connection ended, and another might work. */
void session_lost(struct session *session, const char *reason);
/* No other attempt could work, as when the wrong server answers. */
void session_fail(struct session *session, const char *reason);

/* `line` has no line feed. */
void session_receive(struct session *session, const char *line, size_t size);
/* Bytes have come since the last wake, so a long line on a slow network is not taken for silence.
 * A driver that sees only whole lines need not call it. */
void session_note_traffic(struct session *session);

/* Does what is due. To call it early is harmless. */
void session_wake(struct session *session);
