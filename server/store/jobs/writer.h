/* The one thread that writes. It commits whatever has gathered while it was busy as one
 * transaction, and checkpoints the write-ahead log (WAL). Private to the jobs. */
#pragma once

#include "server/store/jobs/exchange.h"

struct writer;

/* The thread has `db` to itself until it is joined. Null where no thread can be started. */
struct writer *writer_start(struct exchange *exchange, struct db *db);
/* Call it once the exchange is stopping. Frees the writer, and returns whether any of its
 * transactions met a damaged page. */
bool writer_join(struct writer *writer);
