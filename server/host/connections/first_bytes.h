/* Which protocol a connection speaks, from the first bytes that it sends. */
#pragma once

#include <stddef.h>

enum protocol {
    PROTOCOL_UNDECIDED, /* More bytes are needed. */
    PROTOCOL_GAME,      /* The game's TLS. It also gets whatever is none of these, to refuse it. */
    PROTOCOL_HTTP,
    PROTOCOL_HTTPS,
    PROTOCOL_SSH,
    PROTOCOL_COUNT,
};

/* So many bytes always decide. A browser's ClientHello has about 2 KiB. */
enum { FIRST_BYTES_MAX = 16 << 10 };

enum protocol first_bytes_protocol(const void *bytes, size_t size);
