#include "common/net/transports/websocket_frames.h"

#include <string.h>

#include "common/net/crypto.h"

enum {
    /* The first byte of a header. */
    BIT_FINAL = 0x80,
    BITS_RESERVED = 0x70,
    BITS_OPCODE = 0x0f,
    BIT_CONTROL = 0x08,
    /* The second. */
    BIT_MASKED = 0x80,
    BITS_LENGTH = 0x7f,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,

    MASK_BYTES = 4,
    STATUS_NORMAL = 1000,
};

static size_t length_width(unsigned length)
{
    if (length < LENGTH_IN_2_BYTES)
        return 0;
    return length == LENGTH_IN_2_BYTES ? 2 : 8;
}

static void apply_mask(char *bytes, size_t size, const uint8_t *mask, uint64_t offset)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(bytes[i] ^ mask[(offset + i) % MASK_BYTES]);
}

void websocket_write(struct buf *out, enum websocket_role role, enum websocket_opcode opcode,
                     const char *payload, size_t size)
{
    bool is_masked = role == WEBSOCKET_CLIENT;
    unsigned length = size > UINT16_MAX ? LENGTH_IN_8_BYTES : LENGTH_IN_2_BYTES;
    if (size < LENGTH_IN_2_BYTES)
        length = (unsigned)size;
    buf_reserve(out, WEBSOCKET_HEADER_BYTES_MAX + size);
    buf_add_char(out, (char)(BIT_FINAL | opcode));
    buf_add_char(out, (char)(length | (is_masked ? BIT_MASKED : 0)));
    for (size_t i = length_width(length); i-- > 0;)
        buf_add_char(out, (char)((uint64_t)size >> 8 * i));

    uint8_t mask[MASK_BYTES];
    if (is_masked) {
        crypto_random(mask, sizeof mask);
        buf_add(out, mask, sizeof mask);
    }
    buf_add(out, payload, size);
    if (is_masked)
        apply_mask(out->bytes + out->size - size, size, mask, 0);
}

void websocket_write_close(struct buf *out, enum websocket_role role)
{
    static const uint8_t status[] = {STATUS_NORMAL >> 8, STATUS_NORMAL & 0xff};
    websocket_write(out, role, WEBSOCKET_CLOSE, (const char *)status, sizeof status);
}

static bool has_whole_header(const struct websocket_reader *reader)
{
    unsigned second = reader->header[1];
    return reader->header_size >= 2 &&
           reader->header_size ==
               2 + length_width(second & BITS_LENGTH) + (second & BIT_MASKED ? MASK_BYTES : 0);
}

/* Returns what is wrong with the header, or null. */
static const char *begin_frame(struct websocket_reader *reader)
{
    const uint8_t *header = reader->header;
    unsigned opcode = header[0] & BITS_OPCODE;
    bool is_final = header[0] & BIT_FINAL;
    size_t width = length_width(header[1] & BITS_LENGTH);
    reader->payload_read = 0;
    reader->payload_size = width ? 0 : header[1] & BITS_LENGTH;
    for (size_t i = 0; i < width; i++)
        reader->payload_size = reader->payload_size << 8 | header[2 + i];

    if (header[0] & BITS_RESERVED || (opcode & ~(unsigned)BIT_CONTROL) > WEBSOCKET_BINARY)
        return "a WebSocket frame of an unknown kind";
    if ((bool)(header[1] & BIT_MASKED) != (reader->role == WEBSOCKET_SERVER))
        return "a wrongly masked WebSocket frame";
    if (opcode & BIT_CONTROL)
        return is_final && !width ? NULL : "a WebSocket control frame that is too long";
    if ((opcode == WEBSOCKET_CONTINUATION) != reader->is_fragmented)
        return "a WebSocket frame out of order";
    reader->is_fragmented = !is_final;
    return NULL;
}

/* Returns how many of the bytes were the frame's. */
static size_t read_payload(struct websocket_reader *reader, const char *bytes, size_t size,
                           struct websocket_input *input)
{
    unsigned opcode = reader->header[0] & BITS_OPCODE;
    if (size > reader->payload_size - reader->payload_read)
        size = (size_t)(reader->payload_size - reader->payload_read);
    char *copy = opcode & BIT_CONTROL ? reader->ping + reader->payload_read
                                      : buf_reserve(&input->data, size);
    memcpy(copy, bytes, size);
    if (reader->role == WEBSOCKET_SERVER)
        apply_mask(copy, size, reader->header + reader->header_size - MASK_BYTES,
                   reader->payload_read);
    if (!(opcode & BIT_CONTROL))
        buf_resize(&input->data, input->data.size + size);
    reader->payload_read += size;
    return size;
}

static void end_frame(struct websocket_reader *reader, struct websocket_input *input)
{
    unsigned opcode = reader->header[0] & BITS_OPCODE;
    reader->header_size = 0;
    input->is_closed = opcode == WEBSOCKET_CLOSE;
    if (opcode == WEBSOCKET_PING) {
        buf_resize(&input->pong, 0);
        websocket_write(&input->pong, reader->role, WEBSOCKET_PONG, reader->ping,
                        (size_t)reader->payload_size);
    }
}

void websocket_read(struct websocket_reader *reader, const char *bytes, size_t size,
                    struct websocket_input *input)
{
    for (size_t at = 0; at < size && !input->is_closed;) {
        if (has_whole_header(reader)) {
            at += read_payload(reader, bytes + at, size - at, input);
        } else {
            reader->header[reader->header_size++] = (uint8_t)bytes[at++];
            if (!has_whole_header(reader))
                continue;
            if ((input->fault = begin_frame(reader)))
                return;
        }
        if (reader->payload_read == reader->payload_size)
            end_frame(reader, input);
    }
}

void websocket_input_free(struct websocket_input *input)
{
    buf_free(&input->data);
    buf_free(&input->pong);
}
