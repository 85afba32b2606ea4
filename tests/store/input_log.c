/* A run's input log: what it holds, how long it lasts, and why a score may have none. */
#include "server/store/runs/input_log.h"
#include "common/base/str.h"
#include "tests/store/archive.h"
#include "tests/store/disk.h"
#include "tests/support/suite.h"

enum { ADA = 1, BOB = 2, CUTS = 3, RULES = 7 };
#define SEED 0xFEDCBA9876543210

static void append(struct archive *archive, int64_t run, const char *entry)
{
    store_append(archive->store, run, entry, strlen(entry));
}

static void snapshot(struct archive *archive, int64_t run)
{
    struct buf bytes = archive_bytes("world");
    store_snapshot(archive->store, run, 1, &bytes);
}

/* Ada has played "a" and ended with score 1, and Bob plays on. */
static int64_t start(struct archive *archive)
{
    archive_account(archive, "Ada");
    archive_account(archive, "Bob");
    struct buf content = archive_bytes("content");
    store_put_content(archive->store, "hash", &content);
    int64_t run =
        archive_start(archive, (struct store_run){.founder = ADA, .content_hash = "hash"});
    store_begin_input_log(archive->store, &(struct store_run_setup){run, SEED, true, CUTS, RULES});
    append(archive, run, "a");
    archive_end(archive, run, ADA, (struct score){0});
    snapshot(archive, run);
    archive_flush(archive);
    return run;
}

/* The inputs run together, or the error's text. */
static struct store_status describe(struct archive *archive, int64_t score)
{
    archive_flush(archive);
    struct store_input_log log = {0};
    struct store_status status = store_read_input_log(archive->reader, score, &log);
    for (size_t i = 0; !status.code && i < log.inputs.count; i++)
        strncat(status.text, log.inputs.at[i].bytes, sizeof status.text - strlen(status.text) - 1);
    store_input_log_free(&log);
    return status;
}

static void check_inputs(struct archive *archive, int64_t score, const char *expected)
{
    struct store_status status = describe(archive, score);
    ck_assert_str_eq(status.text, expected);
}

static void check_uncheckable(struct archive *archive, int64_t score, const char *reason)
{
    struct store_status status = describe(archive, score);
    ck_assert_pstr_eq(status.code, "uncheckable");
    ASSERT_HOLDS(status.text, reason);
}

static void check_rows(const struct archive *archive, const char *table, int expected)
{
    char sql[LINE_BYTES];
    STR_FORMAT(sql, "SELECT count(*) FROM %s", table);
    ck_assert_int_eq(archive_sql(archive, sql), expected);
}

static void expect_found(void *context, int64_t found)
{
    (void)context;
    ck_assert(found);
}

static void remove_score(struct archive *archive, int64_t score)
{
    store_remove_score(archive->store, score, expect_found, NULL);
    archive_reopen(archive);
}

START_TEST(a_log_is_the_setup_and_every_input_up_to_the_end)
{
    struct archive *archive = archive_create();
    int64_t run = start(archive);
    char large[300] = "";
    memset(large, 'b', sizeof large - 1);
    append(archive, run, large);
    snapshot(archive, run);
    snapshot(archive, run);
    append(archive, run, "c");
    archive_flush(archive);
    store_finish_run(archive->store, run);
    store_finish_run(archive->store, run);
    append(archive, run, "late");
    snapshot(archive, run);
    append(archive, run, "later");
    store_resume_input_log(archive->store, run, RULES + 1);
    archive_reopen(archive);

    struct store_input_log log = {0};
    ck_assert_ptr_null(store_read_input_log(archive->reader, 1, &log).code);
    ck_assert(log.setup.run == run && log.setup.seed == SEED && log.setup.casual);
    ck_assert_int_eq(log.setup.cuts, CUTS);
    ck_assert(log.setup.rules_version == RULES && log.character == ADA && log.is_finished);
    ck_assert_str_eq(log.content_hash, "hash");
    ck_assert_uint_eq(log.inputs.count, 3);
    ck_assert_str_eq(log.inputs.at[1].bytes, large);
    ck_assert_str_eq(log.inputs.at[2].bytes, "c");
    store_input_log_free(&log);
    archive_destroy(archive);
}

START_TEST(a_failure_at_each_write_loses_and_doubles_nothing)
{
    disk_install();
    struct archive *live = archive_create();
    struct archive *crashed = archive_create();
    int64_t run = start(live);
    struct buf expected = archive_bytes("a");
    int step = 0;
    for (bool failed = true; failed; step++) {
        char entry[] = {(char)('a' + step % 26), 0};
        buf_add_text(&expected, entry);
        append(live, run, entry);
        archive_flush(live);
        archive_close(crashed);

        disk_fail_after(step, DISK_BROKEN);
        snapshot(live, run);
        store_flush(live->store, NULL);
        archive_copy(crashed, live);
        failed = disk_mend();
        store_flush(live->store, NULL);

        archive_reopen(crashed);
        check_inputs(crashed, 1, expected.bytes);
        check_inputs(live, 1, expected.bytes);
    }
    ck_assert_int_gt(step, 5);
    buf_free(&expected);
    archive_destroy(live);
    archive_destroy(crashed);
}

START_TEST(the_log_and_the_content_last_as_long_as_any_score)
{
    struct archive *archive = archive_create();
    int64_t run = start(archive);
    remove_score(archive, 1);
    append(archive, run, "b");
    archive_end(archive, run, BOB, (struct score){0});
    archive_end(archive, run, ADA, (struct score){0});
    store_finish_run(archive->store, run);
    store_set_last_run(archive->store, ADA, 0);
    remove_score(archive, 2);
    check_rows(archive, "runs", 0);
    check_rows(archive, "contents", 1);
    check_inputs(archive, 3, "ab");

    remove_score(archive, 3);
    check_rows(archive, "input_logs", 0);
    check_rows(archive, "input_chunks", 0);
    check_rows(archive, "contents", 0);
    ck_assert_pstr_eq(describe(archive, 3).code, "not_found");
    archive_destroy(archive);
}

START_TEST(a_run_that_leaves_no_score_leaves_no_log)
{
    struct archive *archive = archive_create();
    int64_t run = start(archive);
    remove_score(archive, 1);
    store_finish_run(archive->store, run);
    store_set_last_run(archive->store, ADA, 0);
    archive_flush(archive);
    check_rows(archive, "input_logs", 0);
    check_rows(archive, "input_chunks", 0);
    archive_destroy(archive);
}

START_TEST(an_abandoned_log_keeps_only_its_first_reason)
{
    struct archive *archive = archive_create();
    int64_t run = start(archive);
    store_resume_input_log(archive->store, run, RULES);
    check_inputs(archive, 1, "a");
    store_resume_input_log(archive->store, run, RULES + 1);
    store_cut_journal(archive->store, run, 0);
    append(archive, run, "b");
    snapshot(archive, run);
    check_uncheckable(archive, 1, "two versions of the rules");
    check_rows(archive, "input_chunks", 0);

    store_finish_run(archive->store, run);
    store_set_last_run(archive->store, ADA, 0);
    archive_reopen(archive);
    check_rows(archive, "contents", 0);
    check_uncheckable(archive, 1, "two versions of the rules");

    store_cut_journal(archive->store, start(archive), 0);
    check_uncheckable(archive, 2, "rewound");
    archive_destroy(archive);
}

START_TEST(a_run_that_outgrows_its_log_goes_on)
{
    enum { PARTS = 8, PART_BYTES = STORE_INPUT_LOG_BYTES_MAX / PARTS };
    struct archive *archive = archive_create();
    int64_t run = start(archive);
    char *entry = mem_alloc(1, PART_BYTES);
    for (int i = 0; i < PARTS; i++) {
        ck_assert_ptr_null(describe(archive, 1).code);
        store_append(archive->store, run, entry, PART_BYTES);
        snapshot(archive, run);
    }
    free(entry);
    check_uncheckable(archive, 1, "more inputs than");
    check_rows(archive, "input_chunks", 0);

    append(archive, run, "b");
    struct store_loaded_run loaded = archive_load(archive, run);
    ck_assert(loaded.state == STORE_RUN_LOADED && loaded.journal.count == 1);
    store_loaded_run_free(&loaded);
    archive_destroy(archive);
}

START_TEST(a_log_that_is_not_whole_says_why)
{
    static const struct {
        const char *sql;
        const char *reason;
    } cases[] = {
        {"UPDATE input_chunks SET deflated = substr(deflated, 1, 5)", "damaged"},
        /* These inflate to 05 61, an entry that is cut short, and to 80, a size that is. */
        {"UPDATE input_chunks SET deflated = x'789c634d0400006d0067'", "damaged"},
        {"UPDATE input_chunks SET deflated = x'789c6b000000810081'", "damaged"},
        {"UPDATE input_chunks SET version = 2", "newer release"},
        {"DELETE FROM input_chunks", "damaged"},
        {"DELETE FROM input_logs", "version 1"},
        {"UPDATE scores SET run = NULL", "imported"},
    };
    struct archive *archive = archive_create();
    start(archive);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        archive_sql(archive, cases[i].sql);
        check_uncheckable(archive, 1, cases[i].reason);
    }
    archive_destroy(archive);
}

TEST_MAIN(a_log_is_the_setup_and_every_input_up_to_the_end,
          a_failure_at_each_write_loses_and_doubles_nothing,
          the_log_and_the_content_last_as_long_as_any_score,
          a_run_that_leaves_no_score_leaves_no_log, an_abandoned_log_keeps_only_its_first_reason,
          a_run_that_outgrows_its_log_goes_on, a_log_that_is_not_whole_says_why)
