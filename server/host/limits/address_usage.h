/* What is counted for each address that connects. An IPv6 network of 64 bits is one address, since
 * one household has all of it. */
#pragma once

#include <sys/queue.h>

#include "common/base/id_map.h"
#include "common/net/address.h"
#include "server/host/limits/rate_limit.h"

struct visitor {
    int64_t key;
    int connection_count;
    struct bucket new_names;
    struct bucket new_characters;
    TAILQ_ENTRY(visitor) absent_link;
};

struct visitors {
    struct table by_key;
    uint64_t salt;
    /* Those with no connection, in the order of leaving. Each stays until its buckets are full. */
    TAILQ_HEAD(, visitor) absent;
};

void visitors_init(struct visitors *visitors);
/* Once every visitor has left. */
void visitors_free(struct visitors *visitors);

/* These two count one connection more, and one fewer. */
struct visitor *visitor_arrive(struct visitors *visitors, const struct address *peer,
                               uint64_t now_ms);
void visitor_leave(struct visitors *visitors, struct visitor *visitor);
