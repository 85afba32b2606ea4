/* mischief-bench: picks the rows, and prints their table. */
#include <sys/resource.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/options.h"
#include "tests/bench/rows.h"

static const struct {
    const char *name;
    row *measure;
    bool on_request;
} rows[] = {
    {.name = "keys", .measure = row_keys},
    {.name = "round-trip", .measure = row_round_trip},
    {.name = "far-keys", .measure = row_far_keys},
    {.name = "browser-keys", .measure = row_browser_keys},
    {.name = "predictions", .measure = row_predictions},
    {.name = "exploring", .measure = row_exploring},
    {.name = "cpu", .measure = row_cpu},
    {.name = "fire", .measure = row_fire},
    {.name = "parties", .measure = row_parties},
    {.name = "crowd", .measure = row_crowd},
    {.name = "chores", .measure = row_chores},
    {.name = "busy", .measure = row_busy},
    {.name = "memory", .measure = row_memory},
    {.name = "bytes", .measure = row_bytes},
    {.name = "idle", .measure = row_idle},
    {.name = "start-up", .measure = row_start_up},
    {.name = "soak", .measure = row_soak, .on_request = true},
};

static size_t find_row(const char *name)
{
    size_t i = 0;
    while (i < COUNT_OF(rows) && !str_equal(rows[i].name, name))
        i++;
    return i;
}

/* Each bot takes a descriptor here, and another in the server. */
static void raise_descriptor_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

int main(int argc, char **argv)
{
    struct bench bench = {.memory_folder = "/dev/shm",
                          .disk_folder = "/var/tmp",
                          .seconds = 20,
                          .percent = 100,
                          .soak_minutes = 60};
    const struct option_def options[] = {
        {"seconds", "N", "how long each load is measured (20)", .number = &bench.seconds, .low = 1,
         .high = 3600},
        {"percent", "N", "a share of the load, for a quick look (100)", .number = &bench.percent,
         .low = 1, .high = 100},
        {"minutes", "N", "how long the soak lasts (60)", .number = &bench.soak_minutes, .low = 1,
         .high = 24 * 60},
        {"memory", "DIR", "memory-backed storage (/dev/shm)", .text = &bench.memory_folder},
        {"disk", "DIR", "storage on disk (/var/tmp)", .text = &bench.disk_folder},
        {0},
    };
    const struct usage usage = {
        "mischief-bench", "[ROW]... [OPTION]...",
        "Measures the server and the client against their targets, and exits with 1 if one is\n"
        "missed. Rows: keys, round-trip, far-keys, browser-keys, predictions, exploring, cpu,\n"
        "fire, parties, crowd, chores, busy, memory, bytes, idle, start-up and soak. Without any,\n"
        "it runs all but the soak.",
        .options = options, .operands_max = COUNT_OF(rows)};
    struct operands operands;
    int status = options_parse(&usage, argc, argv, &operands);
    if (status != OPTIONS_PARSED)
        return status;
    bool wanted[COUNT_OF(rows)] = {0};
    for (int i = 0; i < operands.count; i++) {
        size_t found = find_row(operands.at[i]);
        if (found == COUNT_OF(rows))
            return options_refuse(&usage, "there is no row \"%s\"", operands.at[i]);
        wanted[found] = true;
    }

    raise_descriptor_limit();
    bench.verdicts = verdicts_begin();
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (wanted[i] || (operands.count == 0 && !rows[i].on_request))
            rows[i].measure(&bench);
    return bench.verdicts.missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
