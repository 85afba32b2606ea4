/* Whole files, read within a limit and written all or nothing. Failures name the path. */
#pragma once

#include <sys/types.h>

#include "common/base/buf.h"
#include "common/model/limits.h"
#include "common/os/failure.h"

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Appends the file to `bytes`, which a failure leaves as it was. Pipes are read too. */
bool file_read(const char *path, size_t bytes_max, struct buf *bytes, struct failure *failure);

/* Waits until the file, or the names in a folder, are on the disk. Where the file system cannot do
 * that, there is nothing better to be done, so it never fails. */
void file_sync(const char *path);

/* Replaces the file in one step, and returns once the new one is on the disk. */
bool file_write(const char *path, const void *bytes, size_t size, mode_t mode,
                struct failure *failure);
/* The same, but it fails if the file exists, even one made a moment ago by another process. */
bool file_create(const char *path, const void *bytes, size_t size, mode_t mode,
                 struct failure *failure);
/* Ends as file_create() does, for a file that the caller has written: `draft`, which is open as
 * `descriptor`, becomes `path` in the same folder. A failure leaves the draft. */
bool file_publish(int descriptor, const char *draft, const char *path, struct failure *failure);
