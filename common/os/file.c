#include "common/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/os/path.h"

enum { READ_CHUNK_BYTES = 64 << 10, KIB = 1 << 10, MIB = 1 << 20 };

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool fail_on(struct failure *failure, const char *verb, const char *path, int error)
{
    const char *cure = "check the path";
    if (error == EACCES || error == EPERM || error == EROFS)
        cure = "check who owns it and its folder";
    else if (error == ENOSPC || error == EDQUOT || error == EFBIG)
        cure = "free some room on that disk";
    else if (error == EISDIR)
        cure = "name a file";
    else if (error == EEXIST)
        cure = "choose another name, or move that file away";
    return FAIL(failure, "cannot %s %s: %s; %s", verb, path, strerror(error), cure);
}

/* Stops soon after `size_max`. Returns an errno, or 0. */
static int read_all(int descriptor, size_t size_max, struct buf *bytes)
{
    while (bytes->size <= size_max) {
        ssize_t got = read(descriptor, buf_reserve(bytes, READ_CHUNK_BYTES), READ_CHUNK_BYTES);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return got < 0 ? errno : 0;
        buf_resize(bytes, bytes->size + (size_t)got);
    }
    return 0;
}

bool file_read(const char *path, size_t bytes_max, struct buf *bytes, struct failure *failure)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_on(failure, "read", path, errno);
    size_t start = bytes->size;
    int error = read_all(descriptor, start + bytes_max, bytes);
    close(descriptor);

    bool fits = bytes->size - start <= bytes_max;
    buf_resize(bytes, fits && !error ? bytes->size : start);
    if (error)
        return fail_on(failure, "read", path, error);
    bool large = bytes_max >= MIB;
    return fits || FAIL(failure, "%s is too large: the limit is %zu %s", path,
                        bytes_max / (large ? MIB : KIB), large ? "MiB" : "KiB");
}

/* Each of the functions up to write_aside() returns an errno, or 0. */
static int write_all(int descriptor, const char *bytes, size_t size)
{
    while (size) {
        ssize_t put = write(descriptor, bytes, size);
        if (put < 0 && errno == EINTR)
            continue;
        if (put < 0)
            return errno;
        bytes += put;
        size -= (size_t)put;
    }
    return 0;
}

static int sync_to_disk(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS a plain fsync() leaves the data in the drive's cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    return fsync(descriptor) == 0 ? 0 : errno;
}

void file_sync(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    sync_to_disk(descriptor);
    close(descriptor);
}

/* link() refuses a name that is taken, but FAT, exFAT and many shared folders have no links. There
 * a lock on the folder keeps our other processes out between the look and the rename. */
static int move_unless_taken(const char *draft, const char *path, int folder)
{
    if (link(draft, path) == 0) {
        unlink(draft);
        return 0;
    }
    if (folder >= 0)
        flock(folder, LOCK_EX);
    struct stat status;
    if (lstat(path, &status) == 0)
        return EEXIST;
    return errno == ENOENT && rename(draft, path) == 0 ? 0 : errno;
}

static int publish(int descriptor, const char *draft, const char *path, bool replace)
{
    int error = sync_to_disk(descriptor);
    if (error)
        return error;
    char *parent = path_parent(path);
    int folder = open(parent, O_RDONLY | O_CLOEXEC);
    free(parent);
    if (replace)
        error = rename(draft, path) == 0 ? 0 : errno;
    else
        error = move_unless_taken(draft, path, folder);
    /* A new name is durable only once its folder is. Some file systems cannot sync a folder, and
     * there is nothing better to do on those. */
    if (folder >= 0) {
        sync_to_disk(folder);
        close(folder);
    }
    return error;
}

/* Writes a draft beside `path`, and then gives it that name. */
static bool write_aside(const char *path, const void *bytes, size_t size, mode_t mode, bool replace,
                        struct failure *failure)
{
    struct buf draft = {0};
    buf_format(&draft, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft.bytes);
    int error = descriptor < 0 ? errno : write_all(descriptor, bytes, size);
    if (descriptor >= 0) {
        /* A file system without modes refuses this. The draft is as private as it allows. */
        fchmod(descriptor, mode);
        if (!error)
            error = publish(descriptor, draft.bytes, path, replace);
        close(descriptor);
        if (error)
            unlink(draft.bytes);
    }
    buf_free(&draft);
    return !error || fail_on(failure, "write", path, error);
}

bool file_write(const char *path, const void *bytes, size_t size, mode_t mode,
                struct failure *failure)
{
    return write_aside(path, bytes, size, mode, true, failure);
}

bool file_create(const char *path, const void *bytes, size_t size, mode_t mode,
                 struct failure *failure)
{
    return write_aside(path, bytes, size, mode, false, failure);
}

bool file_publish(int descriptor, const char *draft, const char *path, struct failure *failure)
{
    int error = publish(descriptor, draft, path, false);
    return !error || fail_on(failure, "write", path, error);
}
