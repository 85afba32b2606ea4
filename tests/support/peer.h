/* A client that speaks the protocol by hand, and blocks until it is answered. In the JSON that a
 * test gives it, single quotes become double ones. */
#pragma once

#include <openssl/types.h>

#include "common/net/transports/websocket_frames.h"
#include "common/proto/reply.h"
#include "tests/support/lab.h"

struct peer {
    const struct lab *lab;
    int socket;
    SSL *tls; /* Null for a WebSocket. */
    struct websocket_reader frames;
    struct buf unread;

    struct buf line;    /* The last one read, */
    struct reply reply; /* and what it says. */
    struct view view;   /* What all views so far add up to. */
    int64_t ack;
};

/* A bare TCP connection to the server, or -1. */
int peer_socket(const struct lab *lab);
/* Null where the server refuses the connection or the handshake. */
struct peer *peer_connect(const struct lab *lab);
/* The same, as the game's page does it: a WebSocket to /play, over plain HTTP. */
struct peer *peer_connect_as_browser(const struct lab *lab);
/* Accepts null. */
void peer_close(struct peer *peer);

/* Neither minds if the server has gone. The second adds the line feed. */
void peer_write(struct peer *peer, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void peer_send(struct peer *peer, const char *format, ...);

/* The next message, or null once the server has closed. It lasts until the one after. */
const struct reply *peer_next(struct peer *peer);
/* Passes over other messages, but fails on an error that was not asked for. */
const struct reply *peer_expect(struct peer *peer, enum reply_type type);
/* Passes over other notices. */
void peer_expect_notice(struct peer *peer, const char *part);
/* Reads up to the answer to a ping. */
void peer_catch_up(struct peer *peer);

/* Sends a request that must be refused, and returns the error's code. */
const char *peer_refusal(struct peer *peer, const char *request);
/* Sends a request that must be answered with a full view. */
void peer_enter(struct peer *peer, const char *request);
/* Sends the next action, such as "'do':'wait'", and waits for its view. */
const struct view_diff *peer_act(struct peer *peer, const char *members);

/* Sends `hello`, with the key that `device` always stands for. `invite` is whole, or null. */
void peer_send_hello(struct peer *peer, const char *name, const char *device, const char *invite);
/* On a connection of its own: returns "welcome", or the error's code. */
const char *peer_try_hello(struct lab *lab, const char *name, const char *device,
                           const char *invite);
/* Logs in, from the device of the same name, and reads the view of any run. */
struct peer *peer_login(const struct lab *lab, const char *name);
