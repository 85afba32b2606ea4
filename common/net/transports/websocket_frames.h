/* The frames of a WebSocket (RFC 6455, section 5), with no I/O. What they carry is taken as one run
 * of bytes, wherever its messages end, so a frame of any length needs no buffer. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"

enum websocket_opcode {
    WEBSOCKET_CONTINUATION = 0,
    WEBSOCKET_TEXT = 1,
    WEBSOCKET_BINARY = 2,
    WEBSOCKET_CLOSE = 8,
    WEBSOCKET_PING = 9,
    WEBSOCKET_PONG = 10,
};

/* A client masks its frames, and a server does not. */
enum websocket_role { WEBSOCKET_SERVER, WEBSOCKET_CLIENT };

enum { WEBSOCKET_HEADER_BYTES_MAX = 14, WEBSOCKET_CONTROL_BYTES_MAX = 125 };

/* A zeroed one, with its role, is at the start of a frame. */
struct websocket_reader {
    enum websocket_role role;
    uint8_t header[WEBSOCKET_HEADER_BYTES_MAX];
    size_t header_size; /* So far. */
    uint64_t payload_size;
    uint64_t payload_read;
    bool is_fragmented; /* A message has begun, and its last frame has not. */
    char ping[WEBSOCKET_CONTROL_BYTES_MAX];
};

/* What some bytes held. */
struct websocket_input {
    struct buf data;
    struct buf pong; /* A whole frame that answers the last ping, or nothing. */
    /* After either of these, nothing more may be read. */
    bool is_closed;
    const char *fault;
};

void websocket_read(struct websocket_reader *reader, const char *bytes, size_t size,
                    struct websocket_input *input);
void websocket_input_free(struct websocket_input *input);

/* These two append one frame. */
void websocket_write(struct buf *out, enum websocket_role role, enum websocket_opcode opcode,
                     const char *payload, size_t size);
void websocket_write_close(struct buf *out, enum websocket_role role);
