/* Bytes to and from zlib streams, whose checksum also shows damage. Private to the store. */
#pragma once

#include "server/store/database/db.h"

/* Bytes that the loop hands over as they are, for the writer to compress. */
struct compressible {
    struct buf bytes;
    bool is_compressed;
};

/* Takes the bytes, and leaves `from` empty. */
struct compressible compress_take(struct buf *from);
/* Compresses in place the first time, so that a retry costs nothing. `level` is zlib's. */
struct db_value compress_value(struct compressible *compressible, int level);
/* Replaces `bytes` with what a column expands to. False where it is damaged. */
bool decompress_column(sqlite3_stmt *rows, int column, struct buf *bytes);

enum { COMPRESS_FAST = 1, COMPRESS_SMALL = 6 };
