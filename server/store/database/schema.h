/* The tables. Each file in migrations/ makes one version, in name order, and never changes once it
 * has been released. Private to the store. */
#pragma once

#include "server/store/database/db.h"

/* "MSCF", in the file's header. */
enum { SCHEMA_APPLICATION_ID = 0x4D534346 };

int schema_latest_version(void);
/* Brings the database up to `version`, in one transaction. */
bool schema_migrate(struct db *db, int version);
/* Whether a table, index or trigger of that version is missing. Its name goes to `name`. */
bool schema_find_missing(struct db *db, int version, char name[NAME_BYTES]);
