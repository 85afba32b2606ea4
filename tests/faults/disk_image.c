#include "tests/faults/disk_image.h"

#include <check.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"

enum { SECTOR_BYTES = 512, RUBBISH_PERCENT = 20 };

static void set_size(struct buf *file, size_t size)
{
    if (size > file->size)
        memset(buf_reserve(file, size - file->size), 0, size - file->size);
    buf_resize(file, size);
}

/* Returns where that part of the write has gone. */
static char *write_part(struct buf *file, const struct disk_event *write, size_t from, size_t size)
{
    if (file->size < write->offset + from + size)
        set_size(file, write->offset + from + size);
    return memcpy(file->bytes + write->offset + from, write->bytes.bytes + from, size);
}

static void change(struct buf *file, const struct disk_event *event)
{
    if (event->kind == DISK_TRUNCATED)
        set_size(file, event->offset);
    else if (event->bytes.size)
        write_part(file, event, 0, event->bytes.size);
}

static void sync_file(struct disk_file *file)
{
    for (size_t i = 0; i < file->unsynced.count; i++)
        change(&file->synced, file->unsynced.at[i]);
    file->unsynced.count = 0;
}

static void rename_file(struct disk_image *image, const struct disk_event *event)
{
    struct disk_name *name = &image->names[event->name];
    if (!name->files.count)
        *VEC_PUSH(&name->files) = DISK_NO_FILE;
    *VEC_PUSH(&name->files) = event->file;
    if (event->file == (int)image->files.count)
        *VEC_PUSH(&image->files) = (struct disk_file){0};
}

void disk_image_apply(struct disk_image *image, const struct disk_event *event)
{
    switch (event->kind) {
    case DISK_NAMED:
        rename_file(image, event);
        break;
    case DISK_WRITTEN:
    case DISK_TRUNCATED:
        *VEC_PUSH(&image->files.at[event->file].unsynced) = event;
        break;
    case DISK_SYNCED_FILE:
        sync_file(&image->files.at[event->file]);
        break;
    case DISK_SYNCED_FOLDER:
        for (struct disk_name *name = image->names; name < image->names + DISK_NAME_COUNT; name++)
            while (name->files.count > 1)
                VEC_REMOVE(&name->files, 0);
        break;
    case DISK_SYNCED_PARENT:
        image->is_folder_synced = true;
        break;
    }
}

static void keep_the_start(struct buf *bytes, const struct disk_file *file, struct rng *rng)
{
    size_t whole = (size_t)rng_range(rng, 0, (int)file->unsynced.count);
    for (size_t i = 0; i < whole; i++)
        change(bytes, file->unsynced.at[i]);
    const struct disk_event *torn = whole < file->unsynced.count ? file->unsynced.at[whole] : NULL;
    if (torn && torn->bytes.size)
        write_part(bytes, torn, 0, (size_t)rng_range(rng, 1, (int)torn->bytes.size));
}

static void keep_sectors(struct buf *bytes, const struct disk_file *file, struct rng *rng)
{
    /* With few losses, a log is whole for a good way, and whole again past the gap. */
    int lost_one_in = 2 << rng_below(rng, 10);
    for (size_t i = 0; i < file->unsynced.count; i++) {
        const struct disk_event *event = file->unsynced.at[i];
        if (event->kind == DISK_TRUNCATED && rng_percent(rng, 50))
            change(bytes, event);
        for (size_t from = 0, size; from < event->bytes.size; from += size) {
            size = SECTOR_BYTES - (event->offset + from) % SECTOR_BYTES;
            size = size < event->bytes.size - from ? size : event->bytes.size - from;
            if (rng_below(rng, lost_one_in) > 0)
                write_part(bytes, event, from, size);
            else if (rng_percent(rng, RUBBISH_PERCENT))
                memset(write_part(bytes, event, from, size), rng_below(rng, 256), size);
        }
    }
}

static void write_file(const struct disk_file *file, enum disk_loss loss, struct rng *rng,
                       const char *path)
{
    struct buf bytes = {0};
    buf_add(&bytes, buf_text(&file->synced), file->synced.size);
    if (loss == DISK_LOSES_THE_END)
        keep_the_start(&bytes, file, rng);
    else if (loss == DISK_LOSES_SECTORS)
        keep_sectors(&bytes, file, rng);
    ck_assert(file_write(path, bytes.bytes, bytes.size, 0600, NULL));
    buf_free(&bytes);
}

void disk_image_cut(const struct disk_image *image, enum disk_loss loss, struct rng *rng,
                    const char *folder)
{
    bool has_folder = image->is_folder_synced || loss != DISK_LOSES_ALL;
    for (int i = 0; i < DISK_NAME_COUNT; i++) {
        const struct disk_name *name = &image->names[i];
        char *path = path_join(folder, disk_names[i]);
        unlink(path);
        if (has_folder && name->files.count) {
            int choice = loss == DISK_LOSES_ALL ? 0 : rng_below(rng, (int)name->files.count);
            if (name->files.at[choice] != DISK_NO_FILE)
                write_file(&image->files.at[name->files.at[choice]], loss, rng, path);
        }
        free(path);
    }
}

void disk_image_free(struct disk_image *image)
{
    VEC_EACH (struct disk_file, file, &image->files) {
        buf_free(&file->synced);
        VEC_FREE(&file->unsynced);
    }
    VEC_FREE(&image->files);
    for (int name = 0; name < DISK_NAME_COUNT; name++)
        VEC_FREE(&image->names[name].files);
}
