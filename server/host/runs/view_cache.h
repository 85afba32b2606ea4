/* The views of the one run that was last asked about. A view is a function of the world, so any
 * other run's are worked out again when they are wanted. That trades a little of the server's
 * time for much of its memory: docs/developers/performance.md has the figures. */
#pragma once

#include "common/model/view.h"

struct run;

/* A zeroed one is empty. */
struct view_cache {
    int64_t run;
    VEC(struct cached_view) views;
};

/* The view that was last put or got for the account, or else the one that the world gives now. So
 * get it before an input, and it is still there to compare with afterwards. The pointer holds until
 * the next call. */
const struct view *view_cache_get(struct view_cache *cache, const struct run *run, int64_t account);
/* Takes `view`, and leaves the room of an old one in its place. */
void view_cache_put(struct view_cache *cache, const struct run *run, int64_t account,
                    struct view *view);
void view_cache_forget(struct view_cache *cache, const struct run *run, int64_t account);
void view_cache_free(struct view_cache *cache);
