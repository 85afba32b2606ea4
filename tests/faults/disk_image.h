/* A disk, as it follows a trace: what has been synced, and what has only been written.
 *
 * It promises no more than POSIX and SQLite's "powersafe overwrite" do. What was synced stays. Any
 * byte that has been written since may be old, new or rubbish, and any name that has changed since
 * its folder was synced may stand for any file that it has stood for. */
#pragma once

#include "common/base/rng.h"
#include "tests/faults/disk_trace.h"

/* What a power cut does to all that is unsynced. */
enum disk_loss {
    DISK_LOSES_ALL,
    DISK_LOSES_THE_END, /* Each file keeps its writes in order, up to one that is torn. */
    DISK_LOSES_SECTORS, /* Some sectors of each write are kept, and some are rubbish. */
    DISK_LOSS_COUNT
};

struct disk_file {
    struct buf synced;
    VEC(const struct disk_event *) unsynced;
};

/* A zeroed one has no folder. */
struct disk_image {
    VEC(struct disk_file) files;
    struct disk_name {
        VEC(int) files; /* The synced one, and each since. */
    } names[DISK_NAME_COUNT];
    bool is_folder_synced;
};

/* The event must outlive the image. */
void disk_image_apply(struct disk_image *image, const struct disk_event *event);
/* Puts in `folder` what a power cut at this moment leaves, in place of what was there. */
void disk_image_cut(const struct disk_image *image, enum disk_loss loss, struct rng *rng,
                    const char *folder);
void disk_image_free(struct disk_image *image);
