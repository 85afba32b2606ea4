/* write_snapshots FILE  Plays a run file of the stock tower again, and writes the whole state to
 * standard output after every so many inputs, and after the last. It fails where an input's
 * checksum is not the recorded one. */
#include <stdio.h>

#include "common/os/file.h"
#include "server/content/content.h"
#include "server/league/runs/run_file.h"
#include "server/save/save.h"

enum { INPUTS_PER_SNAPSHOT = 50 };

static bool write_snapshot(const struct world *world, struct failure *failure)
{
    struct buf bytes = {0};
    bool is_written = save_world(world, &bytes) && fwrite(bytes.bytes, bytes.size, 1, stdout) == 1;
    buf_free(&bytes);
    return is_written || FAIL(failure, "a snapshot cannot be written");
}

static bool play(struct world *world, const struct run_file *file, struct failure *failure)
{
    size_t offset = 0;
    for (int count = 1; offset < file->entries.size; count++) {
        struct input input;
        uint32_t checksum;
        if (!run_file_next(file, &offset, &input, &checksum) ||
            sim_apply(world, &input).checksum != checksum)
            return FAIL(failure, "input %d does not do what it did when it was recorded", count);
        if (count % INPUTS_PER_SNAPSHOT == 0 && !write_snapshot(world, failure))
            return false;
    }
    return write_snapshot(world, failure);
}

static bool play_in_tower(const struct run_file *file, struct failure *failure)
{
    struct buf bundle = {0};
    struct content_report report = {0};
    content_bundle(&bundle, &(struct content_source){.stock_id = CONTENT_TOWER}, &report);
    struct campaign *tower = content_load(bundle.bytes, bundle.size, &report);
    struct world *world = sim_create(tower, &file->setup);
    bool is_played = play(world, file, failure);
    sim_destroy(world);
    content_free(tower);
    content_report_free(&report);
    buf_free(&bundle);
    return is_played;
}

int main(int count, char **words)
{
    if (count != 2)
        return EXIT_USAGE;
    struct buf bytes = {0};
    struct run_file file = {0};
    struct failure failure;
    bool is_played = file_read(words[1], RUN_FILE_BYTES_MAX, &bytes, &failure) &&
                     run_file_read(&bytes, &file, &failure) && play_in_tower(&file, &failure);
    run_file_free(&file);
    buf_free(&bytes);
    return is_played ? EXIT_SUCCESS : failure_report(words[1], &failure);
}
