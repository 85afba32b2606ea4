/* The state folder: locking it, and making, vetting and sealing its database. Private to the store.
 */
#pragma once

#include "common/os/failure.h"
#include "server/store/database/db.h"

struct state_folder {
    int lock;       /* A descriptor of the folder itself. */
    char *database; /* The file's path. */
};

/* Opens the writing connection on a sound database of the latest version. */
bool state_folder_open(struct state_folder *folder, const char *path, struct db *db,
                       struct failure *failure);
/* `sound` spares the next opening a check of the whole file, unless something changes it. */
void state_folder_close(struct state_folder *folder, struct db *db, bool is_clean);
