/* The brackets around every question that a reader answers. Private to the store. */
#pragma once

#include "server/store/database/db.h"
#include "server/store/scores/read.h"

/* Begins a transaction, so that all of an answer is from one moment. */
struct db *reader_begin(struct store_reader *reader);
/* Returns `status`, unless the database failed. */
struct store_status reader_end(struct store_reader *reader, struct store_status status);

__attribute__((format(printf, 2, 3))) struct store_status reader_error(const char *code,
                                                                       const char *format, ...);
