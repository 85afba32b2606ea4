/* The files of the browser client, made ready to serve: each with its type, its tag for caches, and
 * a gzipped copy. */
#pragma once

#include "common/base/buf.h"
#include "common/base/embedded.h"

enum { ASSET_TAG_BYTES = 32 };

struct asset {
    const struct embedded_file *file;
    const char *type;
    char tag[ASSET_TAG_BYTES]; /* Its ETag, as that is sent. */
    struct buf gzipped;
};

struct assets;

/* A thread compresses them meanwhile, so that the server starts no later for it. */
struct assets *assets_new(const struct embedded_file *files);
void assets_free(struct assets *assets);
size_t assets_count(const struct assets *assets);
/* Null where there is none. In the server's first moments, it may wait for that thread. */
const struct asset *assets_find(struct assets *assets, const char *name);
