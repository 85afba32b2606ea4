#include "tests/store/disk.h"

#include <limits.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stddef.h>

/* SQLite's callbacks carry no context of ours. */
/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static struct {
    sqlite3_vfs *real;
    sqlite3_vfs vfs;
    struct wrapping {
        sqlite3_io_methods methods;
        const sqlite3_io_methods *real;
    } database, log;
    atomic_int allowance;
    atomic_int fault;
    atomic_int failures;
    atomic_bool unsynced_log;
} disk;

static const struct wrapping *wrapping_of(const sqlite3_file *file)
{
    return (const struct wrapping *)file->pMethods;
}

static bool fails(void)
{
    if (disk.allowance-- > 0 || (disk.fault == DISK_GLITCH && disk.failures > 0))
        return false;
    disk.failures++;
    return true;
}

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    const struct wrapping *wrapping = wrapping_of(file);
    if (wrapping == &disk.log)
        disk.unsynced_log = true;
    if (!fails())
        return wrapping->real->xWrite(file, bytes, size, offset);
    if (disk.fault == DISK_BROKEN && disk.failures == 1)
        wrapping->real->xWrite(file, bytes, size / 2, offset);
    return disk.fault == DISK_FULL ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

/* It only keeps the books, since no test cuts the power. */
static int sync_file(sqlite3_file *file, int flags)
{
    (void)flags;
    if (disk.fault != DISK_FULL && fails())
        return SQLITE_IOERR_FSYNC;
    if (wrapping_of(file) == &disk.log)
        disk.unsynced_log = false;
    return SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got)
{
    (void)vfs;
    int result = disk.real->xOpen(disk.real, name, file, flags, got);
    if (result != SQLITE_OK || !(flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)))
        return result;
    struct wrapping *wrapping = flags & SQLITE_OPEN_WAL ? &disk.log : &disk.database;
    if (!wrapping->real) {
        *wrapping = (struct wrapping){*file->pMethods, file->pMethods};
        wrapping->methods.xWrite = write_file;
        wrapping->methods.xSync = sync_file;
    }
    file->pMethods = &wrapping->methods;
    return result;
}

void disk_install(void)
{
    disk_mend();
    if (disk.real)
        return;
    disk.real = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real;
    disk.vfs.zName = "failing";
    disk.vfs.xOpen = open_file;
    sqlite3_vfs_register(&disk.vfs, 1);
}

void disk_fail_after(int operations, enum disk_fault fault)
{
    disk.fault = (int)fault;
    disk.allowance = operations;
}

bool disk_mend(void)
{
    disk.allowance = INT_MAX;
    return atomic_exchange(&disk.failures, 0) > 0;
}

bool disk_has_unsynced_log(void)
{
    return disk.unsynced_log;
}
