/* Inflating a zlib stream at once, in inflate_zlib.c. A browser's DecompressionStream can
 * only answer later, so the client core never calls this: it asks its driver (client/core/core.h),
 * and a native driver calls this. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"

/* Fills an empty buffer. Safe for any bytes: it fails, and leaves the buffer empty, if they are
 * damaged or would make more than `size_max`. */
bool inflate_bytes(const struct buf *deflated, size_t size_max, struct buf *bytes);
/* The same for a gzip stream. */
bool inflate_gzip(const struct buf *deflated, size_t size_max, struct buf *bytes);
