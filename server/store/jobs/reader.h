/* Read-only connections, and the threads that run read jobs on them. Private to the store. */
#pragma once

#include "server/store/database/db.h"
#include "server/store/status.h"

struct exchange;
struct store_reader;

/* It connects at its first read. */
struct store_reader *reader_create(struct exchange *exchange);
void reader_destroy(struct store_reader *reader);
/* The body of a reader thread. It takes the exchange. */
void reader_main(void *argument);

/* Begins a transaction, so that all of an answer is from one moment. */
struct db *reader_begin(struct store_reader *reader);
/* Ends it. Returns `status`, unless the database failed. */
struct store_status reader_end(struct store_reader *reader, struct store_status status);

__attribute__((format(printf, 2, 3))) struct store_status reader_error(const char *code,
                                                                       const char *format, ...);
