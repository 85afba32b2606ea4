/* Run files, playing them again, and the process that does so for a league. */
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "server/league/hub/allowance.h"
#include "server/league/hub/checker.h"
#include "server/league/runs/verify.h"
#include "tests/league/recording.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static struct run_file record(int bots, int rounds)
{
    struct run_file file = {0};
    recording_make(
        &(struct recording_plan){{.seed = 7, .cuts = 1}, BRAIN_CAREFUL, bots, .rounds_max = rounds},
        &file);
    return file;
}

/* Frees the file. */
static bool verify(struct run_file *file, struct findings *findings, struct failure *failure)
{
    struct buf bytes = {0};
    ck_assert(run_file_write(file, &bytes));
    bool is_sound = verify_bytes(&bytes, NULL, findings, failure);
    buf_free(&bytes);
    run_file_free(file);
    return is_sound;
}

static void assert_refused(struct run_file *file, const char *reason)
{
    struct findings findings = {0};
    struct failure failure;
    ck_assert(!verify(file, &findings, &failure));
    ASSERT_HOLDS(failure.text, reason);
    findings_free(&findings);
}

static uint64_t mark_of(struct run_file *file)
{
    struct findings findings = {0};
    struct failure failure;
    ck_assert_msg(verify(file, &findings, &failure), "%s", failure.text);
    findings_free(&findings);
    return findings.mark;
}

START_TEST(a_run_plays_again_to_its_scores_and_a_nameless_player_stays_so)
{
    struct run_file file = record(2, 120);
    file.players.at[0].name[0] = '\0';
    struct findings findings = {0};
    ck_assert(verify(&file, &findings, NULL));
    ck_assert(findings.is_finished);
    ck_assert_uint_eq(findings.scores.count, 2);
    ck_assert_str_eq(findings.scores.at[0].player, "");
    const struct score *score = &findings.scores.at[1];
    ck_assert_str_eq(score->player, "Bot 2");
    ck_assert_str_eq(score->board, "global");
    ck_assert_int_eq(score->party_size, 2);
    ck_assert_int_eq(score->cuts, 1);
    ck_assert_int_gt(score->turns, 0);
    findings_free(&findings);
}

START_TEST(a_file_has_no_name_or_account_from_the_journal)
{
    struct run_file file = {0};
    struct input join = {INPUT_JOIN, .account = 4711, .name = "Secret", .beside = 815};
    ck_assert(run_file_add(&file, &join, 0));
    for (size_t at = 0; at < file.entries.size; at++)
        ck_assert_int_ne(strncmp(file.entries.bytes + at, "Secret", 6), 0);
    ck_assert(run_file_next(&file, &(size_t){0}, &join, &(uint32_t){0}));
    ck_assert_int_eq(join.account, 1);
    ck_assert_int_eq(join.beside, 0);
    run_file_free(&file);
}

START_TEST(any_changed_byte_and_any_cut_is_noticed)
{
    struct run_file file = record(1, 10);
    struct buf bytes = {0};
    ck_assert(run_file_write(&file, &bytes));
    run_file_free(&file);
    for (size_t at = 0; at < bytes.size; at++) {
        ck_assert(!run_file_read(&(struct buf){.bytes = bytes.bytes, .size = at}, &file, NULL));
        bytes.bytes[at] ^= 1;
        ck_assert(!run_file_read(&bytes, &file, NULL));
        bytes.bytes[at] ^= 1;
    }
    ck_assert(run_file_read(&bytes, &file, NULL));
    run_file_free(&file);
    buf_free(&bytes);
}

START_TEST(a_refusal_gives_its_reason)
{
    struct run_file file = record(1, 10);
    file.rules_version++;
    assert_refused(&file, "of the rules, and is being checked under");
    file = record(1, 10);
    file.content_hash[0] = 'x';
    assert_refused(&file, "other content");
    file = record(1, 300);
    file.setup.seed++;
    assert_refused(&file, "does not do what the file says");
    file = record(1, 10);
    STR_COPY(file.players.at[0].name, "\033[2J");
    assert_refused(&file, "a name that no player could have");
    file = record(1, 10);
    run_file_add(&file, &(struct input){INPUT_ACT, .account = 1}, 0);
    assert_refused(&file, "comes after the end");
    file = record(1, 10);
    buf_resize(&file.entries, 0);
    run_file_add(&file, &(struct input){INPUT_JOIN, .rules = 1, .account = 1}, 0);
    assert_refused(&file, "input 1 was played under other rules");
}

/* The same play under another name, with an action that does nothing after each input but the last,
 * and with `waits` more turns before that. */
static struct run_file disguise(const struct run_file *file, int waits)
{
    struct buf bundle = {0};
    struct content_report report = {0};
    content_bundle(&bundle, &(struct content_source){.stock_id = CONTENT_TOWER}, &report);
    struct campaign *tower = content_load(bundle.bytes, bundle.size, &report);
    struct world *world = sim_create(tower, &file->setup);
    struct run_file copy = {.rules_version = file->rules_version, .setup = file->setup};
    STR_COPY(copy.content_hash, file->content_hash);
    const struct input idle = {INPUT_ACT, .account = 1, .skipped = true};
    const struct input wait = {INPUT_ACT, .account = 1, .command.kind = COMMAND_WAIT};
    for (size_t offset = 0; offset < file->entries.size;) {
        struct input input;
        ck_assert(run_file_next(file, &offset, &input, &(uint32_t){0}));
        bool is_last = offset == file->entries.size;
        for (int i = 0; is_last && i < waits; i++)
            run_file_add(&copy, &wait, sim_apply(world, &wait).checksum);
        run_file_add(&copy, &input, sim_apply(world, &input).checksum);
        if (!is_last)
            run_file_add(&copy, &idle, sim_apply(world, &idle).checksum);
    }
    STR_COPY(copy.players.at[0].name, "Mallory");
    sim_destroy(world);
    content_free(tower);
    content_report_free(&report);
    buf_free(&bundle);
    return copy;
}

START_TEST(a_disguised_copy_has_the_mark_of_its_original_and_other_play_has_not)
{
    struct run_file brief = record(1, 10);
    struct run_file copy = disguise(&brief, 0);
    struct run_file longer = record(1, 20);
    uint64_t mark = mark_of(&brief);
    ck_assert_uint_eq(mark_of(&copy), mark);
    ck_assert_uint_ne(mark_of(&longer), mark);

    /* Whatever the balance, some bot lives long enough to make many kills and then give up. */
    for (uint64_t seed = 1;; seed++) {
        ck_assert_uint_lt(seed, 20);
        struct run_file far = {0};
        struct findings findings = {0};
        recording_make(
            &(struct recording_plan){{.seed = seed}, BRAIN_CAREFUL, 1, .rounds_max = 1200}, &far);
        copy = disguise(&far, 1);
        ck_assert(verify(&far, &findings, NULL));
        struct score score = findings.scores.at[0];
        findings_free(&findings);
        if (score.kills >= 25 && str_equal(score.killed_by, SCORE_GAVE_UP)) {
            ck_assert_uint_eq(mark_of(&copy), findings.mark);
            break;
        }
        run_file_free(&copy);
    }
}

static void keep_result(void *context, struct check_result *result)
{
    struct check_result *kept = context;
    kept->outcome = result->outcome;
    kept->failure = result->failure;
}

/* `script` stands in for the server, or is null for a program that is missing. */
static void assert_check(const char *script, bool is_cut_short, enum check_outcome outcome,
                         const char *reason)
{
    char *folder = scratch_make();
    char *program = path_join(folder, "checker");
    if (script)
        ck_assert(file_write(program, script, strlen(script), 0700, NULL));
    signal(SIGPIPE, SIG_IGN);
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct checker *checker = checker_new(&loop, program);
    struct check_result results[2] = {0};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        struct buf file = {0};
        memset(buf_reserve(&file, WIRE_RUN_BYTES_MAX), 0, WIRE_RUN_BYTES_MAX);
        buf_resize(&file, WIRE_RUN_BYTES_MAX);
        checker_add(checker, &file, keep_result, &results[i]);
    }
    if (!is_cut_short)
        uv_run(&loop, UV_RUN_DEFAULT);
    checker_free(checker);
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        ck_assert_int_eq(results[i].outcome, outcome);
        ASSERT_HOLDS(results[i].failure.text, reason);
    }
    free(program);
    scratch_remove(folder);
}

START_TEST(the_league_outlives_whatever_becomes_of_its_checker)
{
    assert_check("#!/bin/sh\nulimit -c 0; kill -SEGV $$", false, CHECK_REFUSED, "crashed");
    assert_check("#!/bin/sh\nulimit -c 0; kill -XCPU $$", false, CHECK_REFUSED, "20 seconds");
    assert_check("#!/bin/sh\nexec yes 2>&-", false, CHECK_REFUSED, "crashed");
    assert_check("#!/bin/sh\nkill -KILL $$", false, CHECK_PUT_OFF, "was stopped");
    assert_check(NULL, false, CHECK_PUT_OFF, "cannot start");
    assert_check("#!/bin/sh\nexec sleep 60", true, CHECK_PUT_OFF, "is stopping");
}

START_TEST(a_member_that_sends_too_much_waits_and_still_gets_the_board)
{
    struct allowance allowance = {0};
    uint64_t now_ms = 1000000;
    int runs = 0;
    for (; allowance_may_check(&allowance, now_ms); runs++)
        allowance_charge(&allowance, 250, now_ms);
    ck_assert_int_eq(runs, 120);
    ck_assert(allowance_may_ask(&allowance, now_ms));
    ck_assert(allowance_may_check(&allowance, now_ms + 2500));
    allowance_charge(&allowance, 60000, now_ms);
    ck_assert(!allowance_may_ask(&allowance, now_ms));
}

TEST_MAIN(a_run_plays_again_to_its_scores_and_a_nameless_player_stays_so,
          a_file_has_no_name_or_account_from_the_journal, any_changed_byte_and_any_cut_is_noticed,
          a_refusal_gives_its_reason,
          a_disguised_copy_has_the_mark_of_its_original_and_other_play_has_not,
          the_league_outlives_whatever_becomes_of_its_checker,
          a_member_that_sends_too_much_waits_and_still_gets_the_board)
