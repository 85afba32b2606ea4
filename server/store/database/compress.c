#include "server/store/database/compress.h"

#include <zlib.h>

#include "common/text/native/inflate.h"

enum { EXPANDED_BYTES_MAX = 512 * 1024 * 1024 };

struct compressible compress_take(struct buf *from)
{
    struct compressible taken = {.bytes = *from};
    *from = (struct buf){0};
    return taken;
}

struct db_value compress_value(struct compressible *compressible, int level)
{
    struct buf *bytes = &compressible->bytes;
    if (!compressible->is_compressed) {
        struct buf small = {0};
        uLongf size = compressBound(bytes->size);
        Bytef *room = (Bytef *)buf_reserve(&small, size);
        /* With that much room, it fails only for want of memory. */
        if (compress2(room, &size, (const Bytef *)buf_text(bytes), bytes->size, level) != Z_OK)
            abort();
        buf_resize(&small, size);
        buf_free(bytes);
        *compressible = (struct compressible){.bytes = small, .is_compressed = true};
    }
    return db_blob(bytes->bytes, bytes->size);
}

bool decompress_column(sqlite3_stmt *rows, int column, struct buf *bytes)
{
    struct buf deflated = {.bytes = (char *)sqlite3_column_blob(rows, column)};
    deflated.size = (size_t)sqlite3_column_bytes(rows, column);
    buf_free(bytes);
    return inflate_bytes(&deflated, EXPANDED_BYTES_MAX, bytes);
}
