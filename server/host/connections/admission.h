/* Whether there is room for a new connection: among the process's descriptors, and among those
 * that its address may have. */
#pragma once

#include <uv.h>

#include "server/host/limits/address_usage.h"

enum admission_verdict {
    ADMISSION_GRANTED,
    ADMISSION_TURNED_AWAY, /* It is let in only to be told that there is no room. */
    ADMISSION_DROPPED,     /* So many are being told that it is not worth a handshake. */
};

struct admission {
    uv_loop_t *loop;
    int per_address_max; /* 0 is no limit. */
    uint64_t next_warning_at_ms;
};

/* `usage` and `connection_count` both count the new connection. With a null `usage`,
 * only the descriptors are judged. */
enum admission_verdict admission_judge(struct admission *admission, const struct address *peer,
                                       const struct address_usage *usage, size_t connection_count);
