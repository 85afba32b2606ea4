#include "server/store/database/compress.h"

#define ZLIB_CONST
#include <zlib.h>

enum { STEP_BYTES = 32 * 1024, EXPANDED_BYTES_MAX = 512 * 1024 * 1024 };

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
    z_stream stream = {.next_in = sqlite3_column_blob(rows, column)};
    stream.avail_in = (uInt)sqlite3_column_bytes(rows, column);
    if (inflateInit(&stream) != Z_OK)
        abort();
    int result = Z_OK;
    while (result == Z_OK && stream.total_out < EXPANDED_BYTES_MAX) {
        stream.next_out = (Bytef *)buf_reserve(bytes, STEP_BYTES);
        stream.avail_out = STEP_BYTES;
        result = inflate(&stream, Z_NO_FLUSH);
        buf_resize(bytes, bytes->size + STEP_BYTES - stream.avail_out);
    }
    inflateEnd(&stream);
    /* A lack of memory must not pass for damage. */
    if (result == Z_MEM_ERROR)
        abort();
    return result == Z_STREAM_END;
}
