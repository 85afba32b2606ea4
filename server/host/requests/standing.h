/* What claim a peer has to play, for a way in that must know before it spends a process on them.
 * It grants nothing: the login decides. */
#pragma once

#include <stdbool.h>

struct peer_identity;
struct services;

struct standing {
    bool is_invited; /* The code is the invite's, or the server is open. */
    bool has_link;   /* It is a name's latest link, which may be used or expired. */
    bool is_known;   /* The peer's key is one of a name's. */
};

typedef void standing_fn(void *context, struct standing standing);

/* `code` is an invite's, or "". `done` may be called before this returns. */
void standing_find(const struct services *services, const char *code,
                   const struct peer_identity *peer, standing_fn *done, void *context);
