/* The state folder: locking it, and creating, checking and migrating its database. Private to the
 * store. */
#pragma once

#include "common/os/failure.h"
#include "server/store/database/db.h"

struct state_folder {
    int lock;       /* A descriptor of the folder itself. */
    char *database; /* The file's path. */
};

/* Opens the writing connection on an undamaged database of the latest version. */
bool state_folder_open(struct state_folder *folder, const char *path, struct db *db,
                       struct failure *failure);
/* `is_clean` marks the file, so that the next opening skips the check of all of it unless something
 * has changed it since. */
void state_folder_close(struct state_folder *folder, struct db *db, bool is_clean);
