/* record_runs FOLDER  Has bots play the tower, and writes each run there as a run file. */
#include "common/base/mem.h"
#include "common/os/file.h"
#include "tests/league/recording.h"

enum { WINNING_TRIES_MAX = 100, ROUNDS_MAX = 15000 };

static const struct recipe {
    const char *name;
    struct recording_plan plan;
    bool must_win; /* Seeds are tried in turn until it does. */
} recipes[] = {
    {"solo-win", {{.seed = 1}, BRAIN_TACTICIAN, .bots = 1}, true},
    {"solo-masher", {{.seed = 201}, BRAIN_MASHER, .bots = 1, .first_kit = 1}, false},
    {"solo-cuts", {{.seed = 202, .cuts = 3}, BRAIN_CAREFUL, .bots = 1, .first_kit = 2}, false},
    {"casual-pair",
     {{.seed = 203, .casual = true}, BRAIN_CAREFUL, .bots = 2, .first_kit = 4},
     false},
    {"party-of-four", {{.seed = 204}, BRAIN_TACTICIAN, .bots = 4}, false},
};

static bool record(const struct recipe *recipe, const char *folder, struct failure *failure)
{
    struct run_file file = {0};
    struct recording_plan plan = recipe->plan;
    plan.rounds_max = ROUNDS_MAX;
    while (!recording_make(&plan, &file) && recipe->must_win) {
        run_file_free(&file);
        if (++plan.setup.seed > recipe->plan.setup.seed + WINNING_TRIES_MAX)
            return FAIL(failure, "no bot won in %d tries", WINNING_TRIES_MAX);
    }
    struct buf bytes = {0};
    struct buf path = {0};
    buf_format(&path, "%s/%s.run", folder, recipe->name);
    bool is_written = (run_file_write(&file, &bytes) || FAIL(failure, "a run is out of range")) &&
                      file_write(path.bytes, bytes.bytes, bytes.size, 0644, failure);
    buf_free(&path);
    buf_free(&bytes);
    run_file_free(&file);
    return is_written;
}

int main(int count, char **words)
{
    if (count != 2)
        return EXIT_USAGE;
    struct failure failure;
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        if (!record(&recipes[i], words[1], &failure))
            return failure_report("record_runs", &failure);
    return EXIT_SUCCESS;
}
