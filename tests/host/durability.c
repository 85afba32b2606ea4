/* What survives a crash, a full disk, damage and an upgrade. tests/faults crashes at random. */
#define _GNU_SOURCE /* NOLINT: for prlimit(). */

#include <sys/resource.h>

#include "common/base/str.h"
#include "server/save/save.h"
#include "tests/host/arena.h"

/* A limit on the size of files fails every write, as a full disk does. */
static void set_disk_full(const struct lab *lab, bool is_full)
{
    struct rlimit limit;
    ck_assert_int_eq(prlimit(lab->server, RLIMIT_FSIZE, NULL, &limit), 0);
    limit.rlim_cur = is_full ? 0 : limit.rlim_max;
    ck_assert_int_eq(prlimit(lab->server, RLIMIT_FSIZE, &limit, NULL), 0);
}

static void expect_only_the_warning(struct peer *peer)
{
    const struct reply *reply;
    while ((reply = peer_next(peer)) && reply->type == REPLY_NOTICE &&
           !strstr(reply->notice, "cannot write"))
        continue;
    ck_assert_msg(reply && reply->type == REPLY_NOTICE, "it showed: %s", peer->line.bytes);
}

START_TEST(a_crash_keeps_the_journal_and_the_snapshots)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    for (int steps = 3; steps < 1000; steps *= 13) {
        for (int step = 0; step < steps; step++)
            peer_act(ada, step / 3 % 2 ? WEST : EAST);
        peer_enter(ada, "{'t':'sync'}");
        arena_crash(lab);
        struct peer *again = peer_login(lab, "Ada");
        ck_assert_str_eq(again->line.bytes, ada->line.bytes);
        peer_close(ada);
        ada = again;
    }
    peer_close(ada);
    lab_close(lab);
}

START_TEST(each_kind_of_write_waits_out_a_full_disk)
{
    static const struct {
        const char *request;
        enum reply_type answer;
    } steps[] = {
        {NEW_ARENA, REPLY_VIEW},        {"{'t':'act','seq':1," EAST "}", REPLY_VIEW},
        {"{'t':'link'}", REPLY_LINK},   {"{'t':'act','seq':2," GIVE_UP "}", REPLY_OVER},
        {"{'t':'leave'}", REPLY_LOBBY},
    };
    struct lab *lab = arena_open();
    struct peer *ada = peer_login(lab, "Ada");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        set_disk_full(lab, true);
        peer_send(ada, "%s", steps[i].request);
        expect_only_the_warning(ada);
        set_disk_full(lab, false);
        peer_expect(ada, steps[i].answer);
    }
    peer_send(ada, "{'t':'scores','board':'custom'}");
    ck_assert_int_eq(peer_expect(ada, REPLY_SCORES)->scores.total, 1);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(nothing_more_is_applied_while_writes_fail)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *bob = arena_enter(lab, "Bob", NEW_ARENA);
    set_disk_full(lab, true);
    peer_send(ada, "{'t':'act','seq':1," EAST "}");
    expect_only_the_warning(ada);
    expect_only_the_warning(bob);
    peer_send(bob, "{'t':'act','seq':1," EAST "}\n{'t':'act','seq':2," EAST "}\n{'t':'ping'}");
    ck_assert_int_eq(LAB_ADMIN(lab, "status", "--json"), 0);
    ASSERT_HOLDS(lab->output.bytes, "\"actions\":1,\"writesWorking\":false");

    set_disk_full(lab, false);
    peer_expect(bob, REPLY_PONG);
    ck_assert(bob->ack == 2 && bob->view.you.x == 3);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(a_death_that_was_never_written_never_happened)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    set_disk_full(lab, true);
    peer_send(ada, "{'t':'act','seq':1," GIVE_UP "}");
    expect_only_the_warning(ada);
    ck_assert_int_eq(lab_stop(lab, SIGTERM), 1);
    ck_assert_str_eq(peer_expect(ada, REPLY_BYE)->bye.reason, "shutdown");
    ck_assert_int_eq(ada->ack, 0);
    peer_close(ada);

    lab_restart(lab);
    ada = peer_login(lab, "Ada");
    ck_assert_str_eq(ada->view.you.state, "up");
    peer_send(ada, "{'t':'scores','board':'custom'}");
    ck_assert_int_eq(peer_expect(ada, REPLY_SCORES)->scores.total, 0);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_signal_says_goodbye_and_saves)
{
    const int signals[] = {SIGTERM, SIGINT};
    struct lab *lab = arena_prepare();
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        LAB_START(lab, "--campaign", "arena");
        struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
        peer_act(ada, EAST);
        kill(lab->server, signals[i]);
        const struct reply_bye *bye = &peer_expect(ada, REPLY_BYE)->bye;
        ck_assert(str_equal(bye->reason, "shutdown") && bye->retry);
        peer_close(ada);
        ck_assert_int_eq(lab_stop(lab, 0), 0);
        ck_assert_str_eq(lab_query(lab, "SELECT count(*) FROM journal"), "0");
    }
    lab_close(lab);
}

START_TEST(a_damaged_run_is_set_aside_alone)
{
    static const char *const damage[] = {
        "UPDATE snapshots SET deflated = x'0102' WHERE run = 1",
        "UPDATE snapshots SET deflated = x'789c4b040000620062' WHERE run = 1", /* Sound zlib. */
        "UPDATE journal SET entry = x'ff' WHERE run = 1",
        "UPDATE runs SET content = 'lost' WHERE id = 1",
    };
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        struct lab *lab = arena_open();
        struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
        struct peer *bob = arena_enter(lab, "Bob", NEW_ARENA);
        peer_act(ada, EAST);
        peer_act(bob, EAST);
        lab_stop(lab, SIGKILL);
        peer_close(ada);
        peer_close(bob);
        lab_query(lab, damage[i]);

        lab_restart(lab);
        ada = peer_login(lab, "Ada");
        peer_expect_notice(ada, "set aside");
        peer_enter(ada, NEW_ARENA);
        bob = peer_login(lab, "Bob");
        ck_assert_int_eq(bob->view.you.x, 2);
        peer_close(ada);
        peer_close(bob);
        ck_assert_int_eq(lab_stop(lab, SIGTERM), 0);
        ASSERT_HOLDS(lab_log(lab), "aside");
        ck_assert_str_eq(lab_query(lab, "SELECT id FROM runs WHERE set_aside IS NOT NULL"), "1");
        lab_close(lab);
    }
}

START_TEST(a_run_resumes_before_an_entry_that_the_rules_dispute)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    for (int step = 0; step < 4; step++)
        peer_act(ada, EAST);
    lab_stop(lab, SIGKILL);
    peer_close(ada);

    struct buf entry = {0};
    struct input step = {.kind = INPUT_ACT,
                         .account = 1,
                         .command = {.kind = COMMAND_MOVE, .has_dir = true, .dir = DIR_E}};
    save_entry(&step, 12345, &entry);
    char hex[LINE_BYTES], sql[2 * LINE_BYTES];
    crypto_to_hex(entry.bytes, entry.size, hex);
    buf_free(&entry);
    STR_FORMAT(sql,
               "UPDATE journal SET entry = x'%s' WHERE position ="
               " (SELECT position FROM journal ORDER BY position DESC LIMIT 1 OFFSET 1)",
               hex);
    lab_query(lab, sql);

    lab_restart(lab);
    ada = peer_login(lab, "Ada");
    ck_assert(ada->ack == 2 && ada->view.you.x == 3);
    peer_expect_notice(ada, "resumes from just before");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_run_keeps_the_content_that_it_began_with)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    lab_write_level(lab, "arena", "###\n#.#\n#s#\n###\n", "[]");
    ck_assert_int_eq(LAB_ADMIN(lab, "load", "arena"), 0);
    ck_assert_str_eq(lab->output.bytes, "arena\n");
    struct peer *bob = arena_enter(lab, "Bob", NEW_ARENA);
    ck_assert_int_eq(bob->view.size.width, 3);
    peer_act(ada, EAST);
    peer_close(ada);
    peer_close(bob);

    lab_stop(lab, SIGKILL);
    LAB_START(lab, "--open");
    ada = peer_login(lab, "Ada");
    ck_assert(ada->view.size.width == 9 && ada->view.you.x == 2);
    peer_close(ada);
    lab_close(lab);
}

TEST_MAIN(a_crash_keeps_the_journal_and_the_snapshots, each_kind_of_write_waits_out_a_full_disk,
          nothing_more_is_applied_while_writes_fail, a_death_that_was_never_written_never_happened,
          a_signal_says_goodbye_and_saves, a_damaged_run_is_set_aside_alone,
          a_run_resumes_before_an_entry_that_the_rules_dispute,
          a_run_keeps_the_content_that_it_began_with)
