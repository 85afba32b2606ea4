/* A client that speaks HTTP, HTTPS and WebSocket by hand, and blocks until it is answered. */
#pragma once

#include <openssl/ssl.h>

#include "common/net/transports/websocket_frames.h"
#include "tests/host/arena.h"

struct caller {
    BIO *bio;
    SSL *tls; /* Null for plain HTTP. */
    int socket;
    /* Of the last response. */
    int status;
    struct buf head;
    struct buf body;
    /* Once it is a WebSocket. */
    struct websocket_reader reader;
    struct websocket_input input;
    struct buf line;
};

struct caller *caller_connect(const struct lab *lab, bool https);
void caller_close(struct caller *caller);
void caller_write(struct caller *caller, const void *bytes, size_t size);
/* Whether the server has closed, with nothing more said. */
bool caller_is_hung_up_on(struct caller *caller);

/* Reads one response, and returns its status; 0 if there is none. */
int caller_read_response(struct caller *caller, bool has_body);
/* `fields` are further lines, each with its CR LF. The host is localhost unless they name one. */
int caller_get(struct caller *caller, const char *path, const char *fields);
int caller_upgrade(struct caller *caller, const char *path, const char *fields);
/* On a connection of its own: the head and the body, which last until the lab's next output. */
const char *caller_fetch(struct lab *lab, const char *path, const char *fields);

/* Sends a text frame, in which single quotes become double ones. */
void caller_send(struct caller *caller, const char *text);
/* Reads on, until `input` holds more data. False once it has closed. */
bool caller_receive(struct caller *caller);
/* Returns the first line that holds `part`, with single quotes for double ones. */
const char *caller_expect(struct caller *caller, const char *part);
/* Opens /play, sends `hello` with the code, and returns the first line that comes back. */
const char *caller_hello(struct caller *caller, const char *fields, const char *name,
                         const char *code);

/* The CODE of the lab's invite. */
static inline const char *code_of(const struct lab *lab)
{
    return strrchr(lab->invite, '/') + 1;
}
