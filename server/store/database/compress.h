/* Bytes to and from zlib streams, whose checksum also shows damage. Private to the store. */
#pragma once

#include "server/store/database/db.h"

/* Bytes on their way to the database. */
struct squeezable {
    struct buf bytes;
    bool squeezed;
};

/* Takes the bytes, and leaves `from` empty. */
struct squeezable squeeze_take(struct buf *from);
/* Compresses in place the first time, so that a retry costs nothing. `level` is zlib's. */
struct db_value squeeze_value(struct squeezable *squeezable, int level);
/* Appends what a column expands to. False where it is damaged. */
bool squeeze_expand(sqlite3_stmt *rows, int column, struct buf *bytes);

enum { SQUEEZE_QUICKLY = 1, SQUEEZE_WELL = 6 };
