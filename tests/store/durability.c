/* What is durable when, and what happens when the disk or the file is bad. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/hash.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "server/store/settings.h"
#include "tests/store/archive.h"
#include "tests/store/disk.h"
#include "tests/support/suite.h"

enum { PAGE_BYTES = 4096, WHOLE_FILE = 64 << 20 };

static int64_t start_run(struct archive *archive, const char *name)
{
    int64_t run =
        archive_start(archive, (struct store_run){.founder = archive_account(archive, name)});
    archive_flush(archive);
    return run;
}

/* Bytes that no compression shrinks. */
static struct buf noise(size_t size)
{
    struct buf bytes = {0};
    for (uint64_t word = 1; bytes.size < size; word = hash_number(word, 1))
        buf_add(&bytes, &word, sizeof word);
    return bytes;
}

/* Ada, the first account, dies in a run. */
static void queue_death(struct archive *archive, int64_t run)
{
    store_append(archive->store, run, "last", 4);
    struct buf lines = archive_bytes("{}\n");
    store_add_replay_chunk(archive->store, run, 1, 0, &lines);
    archive_end(archive, run, 1, (struct score){.xp = 7});
    struct buf snapshot = archive_bytes("dead");
    store_snapshot(archive->store, run, 1, &snapshot);
    store_set_setting(archive->store, "invite", "new");
}

/* Whether all of queue_death() is there. Fails where only some is. */
static bool has_death(struct archive *archive, int64_t run)
{
    struct store_loaded_run loaded = archive_load(archive, run);
    ck_assert_int_eq(loaded.state, STORE_RUN_LOADED);
    bool dead = loaded.characters.at[0].ended;
    ck_assert_str_eq(loaded.snapshot.bytes, dead ? "dead" : "first");
    ck_assert_uint_eq(loaded.journal.count, dead ? 0 : 1);
    ck_assert((store_setting(archive->store, "invite") != NULL) == dead);
    store_loaded_run_free(&loaded);
    archive_check_board(archive, (struct score_query){0}, dead ? "1 Ada 7 of 1" : "of 0");
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM replay_chunks"), dead);
    ck_assert(archive_sql(archive, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"));
    return dead;
}

/* An attempt that began before the disk was mended may still fail. */
static void recover(struct archive *archive)
{
    if (!store_flush(archive->store, NULL))
        archive_flush(archive);
}

START_TEST(a_failure_at_each_write_leaves_the_old_state_or_the_new)
{
    disk_install();
    struct archive *before = archive_create();
    struct archive *live = archive_create();
    struct archive *crashed = archive_create();
    int64_t run = start_run(before, "Ada");
    archive_reopen(before);
    struct store_loaded_run loaded = archive_load(before, run);
    store_loaded_run_free(&loaded);
    store_append(before->store, run, "step", 4);
    archive_flush(before);

    for (int fault = 0; fault < DISK_FAULT_COUNT; fault++) {
        int step = 0;
        for (bool failed = true; failed; step++) {
            archive_close(crashed);
            archive_copy(live, before);
            archive_reopen(live);
            live->write_errors = live->recoveries = 0;
            disk_fail_after(step, (enum disk_fault)fault);
            queue_death(live, run);
            uint64_t sequence = store_last_write(live->store);
            bool settled = store_flush(live->store, NULL);
            bool told = store_committed(live->store) >= sequence;
            ck_assert(settled || (store_write_error(live->store) && live->write_errors == 1));
            archive_copy(crashed, live);
            failed = disk_mend();

            archive_reopen(crashed);
            ck_assert(has_death(crashed, run) || !told);
            recover(live);
            ck_assert(has_death(live, run));
            ck_assert_int_eq(live->recoveries, live->write_errors);
            ck_assert_int_eq(live->last_score.rank, 1);
        }
        ck_assert_int_gt(step, 20);
    }
    archive_destroy(before);
    archive_destroy(live);
    archive_destroy(crashed);
}

START_TEST(a_kept_batch_commits_by_itself_once_the_disk_has_room)
{
    disk_install();
    struct archive *archive = archive_create();
    int64_t run = start_run(archive, "Ada");
    disk_fail_after(0, DISK_FULL);
    store_append(archive->store, run, "step", 4);
    while (!archive->write_errors)
        uv_run(&archive->loop, UV_RUN_ONCE);
    ASSERT_HOLDS(store_write_error(archive->store), "full");
    ck_assert_uint_lt(store_committed(archive->store), store_last_write(archive->store));
    disk_mend();
    uv_run(&archive->loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(archive->recoveries, 1);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM journal"), 1);
    archive_destroy(archive);
}

START_TEST(closing_on_a_full_disk_says_so_and_keeps_the_old_state)
{
    disk_install();
    struct archive *archive = archive_create();
    int64_t run = start_run(archive, "Ada");
    store_append(archive->store, run, "step", 4);
    archive_flush(archive);
    disk_fail_after(0, DISK_FULL);
    queue_death(archive, run);
    store_reader_close(archive->reader);
    ck_assert(!store_close(archive->store));
    archive->store = NULL;
    disk_mend();
    archive_reopen(archive);
    ck_assert(!has_death(archive, run));
    archive_destroy(archive);
}

static void check_synced(void *context, const struct store_account_answer *answer)
{
    (void)context, (void)answer;
    ck_assert(!disk_has_unsynced_log());
}

static void doze(uv_idle_t *handle)
{
    (void)handle;
    uv_sleep(10);
}

START_TEST(accounts_and_scores_are_synced_at_once_and_actions_soon)
{
    disk_install();
    struct archive *archive = archive_create();
    archive_account(archive, "Ada");
    ck_assert(!disk_has_unsynced_log());
    int64_t run = start_run(archive, "Ada");
    ck_assert(disk_has_unsynced_log());
    archive_end(archive, run, 1, (struct score){0});
    /* This is answered at the commit, before anything else is written. */
    store_find_account(archive->store, "Ada", check_synced, NULL);
    archive_flush(archive);

    store_append(archive->store, run, "step", 4);
    archive_flush(archive);
    ck_assert(disk_has_unsynced_log());
    /* The timer of the sync does not keep a loop running. */
    uv_idle_t awake;
    uv_idle_init(&archive->loop, &awake);
    uv_idle_start(&awake, doze);
    while (disk_has_unsynced_log())
        uv_run(&archive->loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&awake, NULL);
    archive_destroy(archive);
}

static void check_refused_untouched(struct archive *archive, const char *words)
{
    struct buf before = {0};
    struct buf after = {0};
    struct failure failure;
    ck_assert(file_read(archive->database, WHOLE_FILE, &before, &failure));
    ck_assert(!archive_open(archive, &failure));
    ck_assert_msg(strstr(failure.text, words) && strstr(failure.text, archive->folder), "%s",
                  failure.text);
    ck_assert(file_read(archive->database, WHOLE_FILE, &after, &failure));
    ck_assert(before.size == after.size &&
              !memcmp(buf_text(&before), buf_text(&after), after.size));
    buf_free(&before);
    buf_free(&after);
}

static void scribble(const struct archive *archive, long offset)
{
    FILE *file = fopen(archive->database, "r+");
    ck_assert_ptr_nonnull(file);
    struct buf bytes = noise(PAGE_BYTES);
    ck_assert_int_eq(fseek(file, offset, SEEK_SET), 0);
    ck_assert_uint_eq(fwrite(bytes.bytes, 1, PAGE_BYTES, file), PAGE_BYTES);
    ck_assert_int_eq(fclose(file), 0);
    buf_free(&bytes);
}

static long page_of(const struct archive *archive, const char *table)
{
    char sql[LINE_BYTES];
    STR_FORMAT(sql, "SELECT rootpage - 1 FROM sqlite_schema WHERE name = '%s'", table);
    return (long)archive_sql(archive, sql) * PAGE_BYTES;
}

START_TEST(a_damaged_database_is_refused_and_left_untouched)
{
    disk_install();
    for (int damage = 0; damage < 7; damage++) {
        struct archive *archive = archive_create();
        int64_t run = start_run(archive, "Ada");
        struct buf snapshot = noise(damage == 6 ? 5 << 20 : 100);
        store_snapshot(archive->store, run, 0, &snapshot);
        archive_close(archive);
        if (damage == 0)
            scribble(archive, 0);
        else if (damage == 1 || damage == 2)
            ck_assert_int_eq(truncate(archive->database, damage == 1 ? 0 : 5 * PAGE_BYTES), 0);
        else if (damage == 3)
            archive_sql(archive, "DROP TABLE journal");
        else if (damage == 4)
            archive_sql(archive, "PRAGMA application_id = 0");
        else
            scribble(archive, page_of(archive, "keys"));
        check_refused_untouched(archive, damage == 4 ? "no Mischief database" : "damaged");
        archive_destroy(archive);
    }
}

START_TEST(a_newer_database_is_refused_with_its_log_unapplied)
{
    struct archive *live = archive_create();
    struct archive *crashed = archive_create();
    start_run(live, "Ada");
    archive_sql(live, "PRAGMA user_version = 999");
    archive_copy(crashed, live);
    check_refused_untouched(crashed, "newer release");
    archive_close(live);
    check_refused_untouched(live, "newer release");
    archive_destroy(live);
    archive_destroy(crashed);
}

START_TEST(a_second_server_is_refused)
{
    struct archive *archive = archive_create();
    struct failure failure;
    ck_assert_ptr_null(store_open(&archive->loop, &archive->options, &failure));
    ASSERT_HOLDS(failure.text, "another server");
    start_run(archive, "Ada");
    archive_destroy(archive);
}

static void check_private(const char *path, const char *ending)
{
    char name[LINE_BYTES];
    struct stat status;
    STR_FORMAT(name, "%s%s", path, ending);
    ck_assert_int_eq(stat(name, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}

START_TEST(files_are_private_even_if_they_were_not)
{
    umask(0);
    struct archive *archive = archive_create();
    for (int round = 0; round < 2; round++) {
        start_run(archive, "Ada");
        check_private(archive->database, "");
        check_private(archive->database, "-wal");
        check_private(archive->database, "-shm");
        archive_close(archive);
        ck_assert_int_eq(chmod(archive->database, 0644), 0);
        archive_reopen(archive);
    }
    archive_destroy(archive);
}

START_TEST(a_damaged_run_is_set_aside_alone)
{
    struct archive *archive = archive_create();
    int64_t damaged = start_run(archive, "Ada");
    int64_t sound = start_run(archive, "Bob");
    archive_sql(archive, "UPDATE snapshots SET deflated = substr(deflated, 1, 9) WHERE run = 1");
    const int64_t runs[] = {damaged, damaged, sound};
    const enum store_run_state states[] = {STORE_RUN_DAMAGED, STORE_RUN_MISSING, STORE_RUN_LOADED};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        struct store_loaded_run loaded = archive_load(archive, runs[i]);
        ck_assert_int_eq(loaded.state, states[i]);
        store_loaded_run_free(&loaded);
    }
    store_finish_run(archive->store, damaged);
    struct store_login ada = {.name = "Ada", .key = "Ada"};
    ck_assert_int_eq(archive_login(archive, ada).account.last_run, 0);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM snapshots"), 2);
    archive_destroy(archive);
}

START_TEST(a_page_that_goes_bad_under_a_run_does_not_stop_the_writer)
{
    struct archive *archive = archive_create();
    int64_t run = start_run(archive, "Ada");
    archive_reopen(archive);
    long page = page_of(archive, "admissions");
    /* This commit makes the writer forget the pages that it has read. */
    archive_sql(archive, "UPDATE counters SET syncs = 99");
    scribble(archive, page);
    struct store_loaded_run loaded = archive_load(archive, run);
    ck_assert_int_eq(loaded.state, STORE_RUN_DAMAGED);
    store_loaded_run_free(&loaded);
    archive_account(archive, "Bob");
    ck_assert_int_eq(archive->write_errors, 0);
    archive_destroy(archive);
}

START_TEST(a_backup_is_whole_private_and_never_overwrites)
{
    struct archive *live = archive_create();
    struct archive *restored = archive_create();
    int64_t run = start_run(live, "Ada");
    store_append(live->store, run, "step", 4);
    archive_flush(live);
    /* The backup takes the place of a database that crashed, and left its log. */
    archive_copy(restored, live);
    queue_death(live, run);
    archive_flush(live);

    struct failure failure;
    ck_assert(!store_backup(live->folder, restored->database, &failure));
    ASSERT_HOLDS(failure.text, "already exists");
    for (int round = 0; round < 2; round++) {
        archive_close(restored);
        ck_assert_int_eq(unlink(restored->database), 0);
        ck_assert_msg(store_backup(live->folder, restored->database, &failure), "%s", failure.text);
        check_private(restored->database, "");
        archive_reopen(restored);
        ck_assert(has_death(restored, run));
        archive_close(live);
    }
    archive_destroy(live);
    archive_destroy(restored);
}

static void ask_again(void *context, const struct store_status *status,
                      const struct score_page *page, uint64_t cost_ns)
{
    (void)page, (void)cost_ns;
    struct archive *archive = context;
    ck_assert_ptr_null(status->code);
    if (!archive->last_score.id)
        store_query_scores(archive->store, &(struct score_query){.best = true}, ask_again, archive);
}

START_TEST(the_log_stays_bounded_under_readers_that_overlap)
{
    disk_install();
    struct archive *archive = archive_create();
    int64_t run = start_run(archive, "Ada");
    archive_sql(archive, "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
                         " INSERT INTO scores (board, player, place, datetime, won, xp, kills,"
                         " floor, killed_by) SELECT 'global', 1, 0, i, 0, 0, 0, 0, '' FROM n");
    for (int i = 0; i < 8; i++)
        ask_again(archive, &(struct store_status){0}, NULL, 0);
    char log[LINE_BYTES];
    STR_FORMAT(log, "%s-wal", archive->database);
    for (int i = 0; i < 6000; i++) {
        store_append(archive->store, run, "step", 4);
        store_set_setting(archive->store, "parity", i % 2 ? "odd" : "even");
        for (uint64_t sequence = store_last_write(archive->store);
             store_committed(archive->store) < sequence;)
            uv_run(&archive->loop, UV_RUN_ONCE);
    }
    struct stat status;
    ck_assert_int_eq(stat(log, &status), 0);
    ck_assert_int_lt(status.st_size, 32 << 20);
    archive->last_score.id = 1;
    archive_destroy(archive);
}

TEST_MAIN(a_failure_at_each_write_leaves_the_old_state_or_the_new,
          a_kept_batch_commits_by_itself_once_the_disk_has_room,
          closing_on_a_full_disk_says_so_and_keeps_the_old_state,
          accounts_and_scores_are_synced_at_once_and_actions_soon,
          a_damaged_database_is_refused_and_left_untouched,
          a_newer_database_is_refused_with_its_log_unapplied, a_second_server_is_refused,
          files_are_private_even_if_they_were_not, a_damaged_run_is_set_aside_alone,
          a_page_that_goes_bad_under_a_run_does_not_stop_the_writer,
          a_backup_is_whole_private_and_never_overwrites,
          the_log_stays_bounded_under_readers_that_overlap)
