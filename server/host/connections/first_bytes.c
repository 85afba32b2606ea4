/* The game and HTTPS both open with a TLS ClientHello (RFC 8446, section 4.1.2). A browser's names
 * a version of HTTP in its ALPN extension, and the game's has none. Nothing else in it is judged
 * here: OpenSSL does that afterwards. */
#include "server/host/connections/first_bytes.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SSH_PREFIX "SSH-"

enum {
    RECORD_HANDSHAKE = 22,
    RECORD_HEADER_BYTES = 5,
    CLIENT_HELLO = 1,
    VERSION_AND_RANDOM_BYTES = 2 + 32,
    EXTENSION_ALPN = 16,
};

/* Bytes that have yet to be read. Reading past their end leaves none, and sets `is_short`. */
struct span {
    const uint8_t *at;
    size_t size;
    bool is_short;
};

static struct span take(struct span *span, size_t size)
{
    span->is_short |= size > span->size;
    struct span taken = {.at = span->at, .size = size > span->size ? span->size : size};
    span->at += taken.size;
    span->size -= taken.size;
    return taken;
}

static size_t take_number(struct span *span, size_t width)
{
    struct span digits = take(span, width);
    size_t number = 0;
    for (size_t i = 0; i < digits.size; i++)
        number = number << 8 | digits.at[i];
    return number;
}

/* Takes a length of `width` bytes, and then that many. */
static struct span take_vector(struct span *span, size_t width)
{
    return take(span, take_number(span, width));
}

static bool span_equals(struct span span, const char *text)
{
    return span.size == strlen(text) && memcmp(span.at, text, span.size) == 0;
}

static bool offers_http(struct span hello)
{
    take(&hello, VERSION_AND_RANDOM_BYTES);
    take_vector(&hello, 1); /* The session. */
    take_vector(&hello, 2); /* Ciphers. */
    take_vector(&hello, 1); /* Compression. */
    for (struct span extensions = take_vector(&hello, 2); extensions.size;) {
        size_t type = take_number(&extensions, 2);
        struct span extension = take_vector(&extensions, 2);
        if (type != EXTENSION_ALPN)
            continue;
        for (struct span names = take_vector(&extension, 2); names.size;) {
            struct span name = take_vector(&names, 1);
            if (span_equals(name, "http/1.1") || span_equals(name, "http/1.0") ||
                span_equals(name, "h2"))
                return true;
        }
    }
    return false;
}

/* A ClientHello may be cut into several records, as well as into several packets. */
static enum protocol judge_tls(struct span records)
{
    uint8_t joined[FIRST_BYTES_MAX];
    size_t size = 0;
    while (records.size >= RECORD_HEADER_BYTES) {
        if (take_number(&records, 1) != RECORD_HANDSHAKE)
            return PROTOCOL_GAME;
        take(&records, 2); /* The version. */
        struct span fragment = take_vector(&records, 2);
        memcpy(joined + size, fragment.at, fragment.size);
        size += fragment.size;

        struct span message = {.at = joined, .size = size};
        size_t type = take_number(&message, 1);
        struct span hello = take_vector(&message, 3);
        if (!message.is_short)
            return type == CLIENT_HELLO && offers_http(hello) ? PROTOCOL_HTTPS : PROTOCOL_GAME;
    }
    return PROTOCOL_UNDECIDED;
}

enum protocol first_bytes_protocol(const void *bytes, size_t size)
{
    struct span first = {.at = bytes, .size = size < FIRST_BYTES_MAX ? size : FIRST_BYTES_MAX};
    if (!size)
        return PROTOCOL_UNDECIDED;
    if (first.at[0] == RECORD_HANDSHAKE) {
        enum protocol protocol = judge_tls(first);
        return protocol == PROTOCOL_UNDECIDED && size >= FIRST_BYTES_MAX ? PROTOCOL_GAME : protocol;
    }
    size_t prefix_size = strlen(SSH_PREFIX);
    if (memcmp(bytes, SSH_PREFIX, size < prefix_size ? size : prefix_size) == 0)
        return size < prefix_size ? PROTOCOL_UNDECIDED : PROTOCOL_SSH;
    return first.at[0] >= 'A' && first.at[0] <= 'Z' ? PROTOCOL_HTTP : PROTOCOL_GAME;
}
