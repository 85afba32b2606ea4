#include "tests/faults/disk_trace.h"

#include <check.h>
#include <pthread.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "server/store/options.h"

enum { DATABASE, DRAFT, JOURNAL, LOG };

const char *const disk_names[DISK_NAME_COUNT] = {
    [DATABASE] = STORE_FILE_NAME,
    [DRAFT] = STORE_FILE_NAME ".new",
    [JOURNAL] = STORE_FILE_NAME "-journal",
    [LOG] = STORE_FILE_NAME "-wal",
};

/* Neither SQLite's callbacks nor fsync() carry a context of ours. */
/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static struct {
    sqlite3_vfs *real;
    sqlite3_vfs vfs;
    pthread_mutex_t mutex;
    struct disk_trace *trace; /* Null between traces. */
    char *folder;
    char *parent;
    char *paths[DISK_NAME_COUNT];
    int files[DISK_NAME_COUNT];
    int file_count;
} disk = {.mutex = PTHREAD_MUTEX_INITIALIZER};

/* It lies behind the real VFS's own part of an open file. */
struct wrapping {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
    int file;
};

static void note(struct disk_event event)
{
    event.done_ns = uv_hrtime();
    pthread_mutex_lock(&disk.mutex);
    *VEC_PUSH(&disk.trace->events) = event;
    pthread_mutex_unlock(&disk.mutex);
}

static void note_name(int name, int file)
{
    disk.files[name] = file;
    note((struct disk_event){DISK_NAMED, .name = name, .file = file});
}

/* The store gives a new database its name with rename(), which is no call of a VFS. */
static void notice_rename(void)
{
    if (disk.files[DRAFT] == DISK_NO_FILE || file_exists(disk.paths[DRAFT]))
        return;
    note_name(DATABASE, disk.files[DRAFT]);
    note_name(DRAFT, DISK_NO_FILE);
}

static bool is_at(const struct stat *file, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static int sync_and_note(int descriptor)
{
    struct stat file;
    if (!disk.trace)
        return 0;
    if (syscall(SYS_fsync, descriptor) != 0 || fstat(descriptor, &file) != 0)
        return -1;
    notice_rename();
    if (is_at(&file, disk.folder))
        note((struct disk_event){.kind = DISK_SYNCED_FOLDER});
    if (is_at(&file, disk.parent))
        note((struct disk_event){.kind = DISK_SYNCED_PARENT});
    for (int name = 0; name < DISK_NAME_COUNT; name++)
        if (is_at(&file, disk.paths[name]))
            note((struct disk_event){DISK_SYNCED_FILE, .file = disk.files[name]});
    return 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
 */
int fsync(int descriptor)
{
    return sync_and_note(descriptor);
}

int fdatasync(int descriptor)
{
    return sync_and_note(descriptor);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static int write_file(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    const struct wrapping *wrapping = (const struct wrapping *)file->pMethods;
    struct disk_event event = {DISK_WRITTEN, .file = wrapping->file, .offset = (size_t)offset};
    buf_add(&event.bytes, bytes, (size_t)size);
    note(event);
    return wrapping->real->xWrite(file, bytes, size, offset);
}

static int truncate_file(sqlite3_file *file, sqlite3_int64 size)
{
    const struct wrapping *wrapping = (const struct wrapping *)file->pMethods;
    note((struct disk_event){DISK_TRUNCATED, .file = wrapping->file, .offset = (size_t)size});
    return wrapping->real->xTruncate(file, size);
}

static int find_name(const char *path)
{
    const char *slash = disk.trace && path ? strrchr(path, '/') : NULL;
    return slash ? str_find(disk_names, DISK_NAME_COUNT, slash + 1) : -1;
}

static int open_file(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got)
{
    (void)vfs;
    int name = find_name(path);
    int result = disk.real->xOpen(disk.real, path, file, flags, got);
    if (result != SQLITE_OK || name < 0)
        return result;
    notice_rename();
    if (disk.files[name] == DISK_NO_FILE)
        note_name(name, disk.file_count++);
    struct wrapping *wrapping = (struct wrapping *)((char *)file + disk.real->szOsFile);
    *wrapping = (struct wrapping){*file->pMethods, file->pMethods, disk.files[name]};
    wrapping->methods.xWrite = write_file;
    wrapping->methods.xTruncate = truncate_file;
    file->pMethods = &wrapping->methods;
    return result;
}

static int delete_file(sqlite3_vfs *vfs, const char *path, int syncs_folder)
{
    (void)vfs;
    int name = find_name(path);
    if (name >= 0)
        note_name(name, DISK_NO_FILE);
    return disk.real->xDelete(disk.real, path, syncs_folder);
}

static void install(void)
{
    disk.real = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real;
    disk.vfs.zName = "tracing";
    disk.vfs.szOsFile += (int)sizeof(struct wrapping);
    disk.vfs.xOpen = open_file;
    disk.vfs.xDelete = delete_file;
    ck_assert_int_eq(sqlite3_vfs_register(&disk.vfs, true), SQLITE_OK);
}

static void note_existing(int name)
{
    struct disk_event content = {DISK_WRITTEN, .file = disk.file_count};
    if (!file_read(disk.paths[name], SIZE_MAX / 2, &content.bytes, NULL))
        return;
    note_name(name, disk.file_count++);
    note(content);
    if (name != LOG)
        note((struct disk_event){DISK_SYNCED_FILE, .file = content.file});
}

void disk_trace_start(struct disk_trace *trace, const char *folder)
{
    if (!disk.real)
        install();
    disk.trace = trace;
    disk.folder = str_clone(folder);
    disk.parent = path_parent(folder);
    disk.file_count = 0;
    for (int name = 0; name < DISK_NAME_COUNT; name++) {
        disk.paths[name] = path_join(folder, disk_names[name]);
        disk.files[name] = DISK_NO_FILE;
        note_existing(name);
    }
    if (file_exists(folder)) {
        note((struct disk_event){.kind = DISK_SYNCED_FOLDER});
        note((struct disk_event){.kind = DISK_SYNCED_PARENT});
    }
}

size_t disk_trace_length(void)
{
    pthread_mutex_lock(&disk.mutex);
    size_t length = disk.trace->events.count;
    pthread_mutex_unlock(&disk.mutex);
    return length;
}

void disk_trace_stop(void)
{
    disk.trace = NULL;
    free(disk.folder);
    free(disk.parent);
    for (int name = 0; name < DISK_NAME_COUNT; name++)
        free(disk.paths[name]);
}

void disk_trace_free(struct disk_trace *trace)
{
    VEC_EACH (struct disk_event, event, &trace->events)
        buf_free(&event->bytes);
    VEC_FREE(&trace->events);
}
