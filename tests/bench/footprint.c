/* Rows about what a server holds on to: memory and stored state. */
#include "tests/bench/rows.h"

#include <sqlite3.h>
#include <sys/stat.h>

#include "common/base/str.h"
#include "common/os/path.h"

/* The server's growth from empty, shared among the players, so that it counts caches too. */
static void add_memory(struct bench *bench, int players, int floor)
{
    struct rig rig = rig_open(RIG_SERVER, bench->memory_folder);
    int64_t empty_kib = process_resident_kib(rig.server);
    /* Bots in casual runs all get there in the end, with every floor below explored. */
    struct swarm_options bots = bench_bots(players, 4);
    STR_COPY(bots.run.mode, "casual");
    rig_populate(&rig, bots, floor, 16);
    double kib = (double)(process_resident_kib(rig.server) - empty_kib) / players;
    char name[LINE_BYTES];
    STR_FORMAT(name, "Memory for each of %d players in parties of 4, on floor %d", players, floor);
    verdicts_add(&bench->verdicts, name, "At most 80 KiB", kib <= 80, "%.0f KiB", kib);
    rig_close(&rig);
}

void row_memory(struct bench *bench)
{
    add_memory(bench, bench_players(bench, 1000), 1);
    add_memory(bench, bench_players(bench, 400), 12);
}

void row_start_up(struct bench *bench)
{
    enum { STARTS = 9 };
    int runs = bench_players(bench, 10000);
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    rig_populate(&rig, bench_bots(runs, 1), 1, 0);
    sample_list times_us = {0};
    for (int i = 0; i < STARTS; i++) {
        rig_stop(&rig);
        rig_start(&rig);
        *VEC_PUSH(&times_us) = rig.start_up_us;
    }
    char name[LINE_BYTES];
    STR_FORMAT(name, "Start-up to listening, with %d stored runs", runs);
    double median_ms = samples_percentile(&times_us, 50) / 1e3;
    verdicts_add(&bench->verdicts, name, "Under 40 ms", median_ms < 40,
                 "median %.1f ms, worst of %d %.1f ms", median_ms, STARTS,
                 samples_percentile(&times_us, 100) / 1e3);
    VEC_FREE(&times_us);
    rig_close(&rig);
}

/* The most that was seen of each, in one third of the soak. */
struct peaks {
    int resident_kib;
    int journal_rows;
    int wal_kib;
};

static int count_journal_rows(const char *path)
{
    sqlite3 *database = NULL;
    sqlite3_stmt *count = NULL;
    if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK ||
        sqlite3_busy_timeout(database, 1000) != SQLITE_OK ||
        sqlite3_prepare_v2(database, "SELECT count(*) FROM journal", -1, &count, NULL) ||
        sqlite3_step(count) != SQLITE_ROW)
        bench_abort("%s: %s", path, sqlite3_errmsg(database));
    int rows = sqlite3_column_int(count, 0);
    sqlite3_finalize(count);
    sqlite3_close(database);
    return rows;
}

static void raise_peaks(struct peaks *peaks, const struct rig *rig)
{
    char *database = path_join(rig->folder, "mischief.db");
    char *wal = path_join(rig->folder, "mischief.db-wal");
    struct stat status;
    if (stat(wal, &status) == 0)
        peaks->wal_kib = int_max(peaks->wal_kib, (int)(status.st_size / 1024));
    peaks->journal_rows = int_max(peaks->journal_rows, count_journal_rows(database));
    peaks->resident_kib = int_max(peaks->resident_kib, (int)process_resident_kib(rig->server));
    free(database);
    free(wal);
}

/* The first third is for the bots to spread over the tower. The last is then held against the
 * second, where steady growth would make it half as large again. */
void row_soak(struct bench *bench)
{
    enum { INTERVAL_MS = 50, SAMPLE_MS = 5000 };
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    rig_populate(&rig, bench_bots(100, 1), 1, 100);
    int64_t begun = rig_begin(&rig, INTERVAL_MS);
    struct peaks thirds[3] = {0};
    int samples = bench->soak_minutes * 60 * 1000 / SAMPLE_MS;
    for (int i = 0; i < samples; i++) {
        rig_run_for(&rig, SAMPLE_MS);
        raise_peaks(&thirds[3 * i / samples], &rig);
    }
    struct swarm_tally tally = rig_end(&rig, begun).tally;
    const struct peaks *before = &thirds[1];
    const struct peaks *after = &thirds[2];
    bool is_flat = after->resident_kib <= 1.05 * before->resident_kib &&
                   after->journal_rows <= 1.25 * before->journal_rows &&
                   after->wal_kib <= 1.25 * before->wal_kib;
    char name[LINE_BYTES];
    STR_FORMAT(
        name, "%d minutes of 100 bots dying and starting again: peaks of the middle and last third",
        bench->soak_minutes);
    verdicts_add(&bench->verdicts, name, "Memory flat; the journal and WAL bounded",
                 is_flat && tally.errors == 0,
                 "memory %d and %d KiB; journal %d and %d rows; WAL %d and %d KiB; %d actions, %d "
                 "deaths, %d errors",
                 before->resident_kib, after->resident_kib, before->journal_rows,
                 after->journal_rows, before->wal_kib, after->wal_kib, (int)tally.actions,
                 tally.ends, tally.errors);
    rig_close(&rig);
}
