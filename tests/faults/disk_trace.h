/* A record of all that the store does to its folder, from which disk_image.h works out what a power
 * cut could leave. An SQLite VFS around the default one notes the writes. Syncs are noted in
 * fsync() itself, because SQLite also syncs folders, and so does the store, where no VFS can see
 * it. */
#pragma once

#include "common/base/buf.h"
#include "common/base/vec.h"

enum { DISK_NAME_COUNT = 4, DISK_NO_FILE = -1 };

/* The files in a state folder. The one of shared memory is left out: SQLite makes it afresh. */
extern const char *const disk_names[DISK_NAME_COUNT];

enum disk_event_kind {
    DISK_NAMED, /* `name` now stands for `file`, or for DISK_NO_FILE. */
    DISK_WRITTEN,
    DISK_TRUNCATED,
    DISK_SYNCED_FILE,
    DISK_SYNCED_FOLDER, /* Which makes the names in it durable. */
    DISK_SYNCED_PARENT, /* Which makes the folder's own name durable. */
};

struct disk_event {
    enum disk_event_kind kind;
    int name;
    int file; /* Files count from 0, as they appear. */
    size_t offset;
    struct buf bytes;
    uint64_t done_ns; /* By uv_hrtime(). */
};

struct disk_trace {
    VEC(struct disk_event) events;
};

/* What is in the folder counts as synced, except a write-ahead log: that is what kill -9 leaves.
 * The folder need not exist. Only one trace runs at a time, and outside one, nothing is synced. */
void disk_trace_start(struct disk_trace *trace, const char *folder);
/* How many events there are so far. Any thread may be adding to them. */
size_t disk_trace_length(void);
void disk_trace_stop(void);
void disk_trace_free(struct disk_trace *trace);
