/* The names that accounts had before the host renamed them. Devices go on logging in by those, and
 * stories go on telling of them. A former name is free for anyone to take. Private to the store. */
#pragma once

#include "server/store/database/db.h"

void former_names_add(struct db *db, int64_t account, const char *name);

/* Yields the hash of each key, and the present name, of every account that once had the name.
 * `folded` is its name_key(). */
sqlite3_stmt *former_names_keys(struct db *db, const char *folded);

/* Replaces a name, as it was when the score was made, with what its bearer is called today. With
 * INT64_MAX for the score, only a name that nobody has since taken is replaced. */
void former_names_update(struct db *db, int64_t score, char name[static NAME_BYTES]);
