/* Real servers on loopback: a league and its members. A member calls when it starts and when a run
 * ends, so the tests restart it rather than wait for its next call. */
#include <signal.h>
#include <time.h>

#include "common/base/str.h"
#include "server/league/wire.h"
#include "tests/league/recording.h"
#include "tests/support/peer.h"
#include "tests/support/suite.h"

struct pair {
    struct lab *league;
    struct lab *member;
    char invite[INVITE_TEXT_BYTES_MAX];
};

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static void read_invite(struct pair *pair)
{
    const char *text = strstr(buf_text(&pair->league->output), "mischief://");
    ck_assert_ptr_nonnull(text);
    STR_FORMAT(pair->invite, "%.*s", (int)strcspn(text, "\n"), text);
}

static struct pair open_league(void)
{
    struct pair pair = {.league = lab_open()};
    LAB_START(pair.league, "--name", "North", "--daily-turn", "04:00");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-invite"), 0);
    read_invite(&pair);
    return pair;
}

static struct pair open_pair(void)
{
    struct pair pair = open_league();
    pair.member = lab_open();
    LAB_START(pair.member, "--name", "South", "--league", pair.invite);
    return pair;
}

static void close_pair(struct pair *pair)
{
    if (pair->member)
        lab_close(pair->member);
    lab_close(pair->league);
}

static void restart(struct lab *lab, int signal)
{
    lab_stop(lab, signal);
    lab_restart(lab);
}

static void give_up(struct peer *player)
{
    peer_act(player, "'do':'giveUp'");
    peer_expect(player, REPLY_OVER);
    peer_close(player);
}

static void play(struct lab *lab, const char *name, const char *request)
{
    struct peer *player = peer_login(lab, name);
    peer_enter(player, request);
    give_up(player);
}

#define SOUTHS_KEY "SELECT hex(key_hash) FROM league_members WHERE name = 'South'"
#define TOWER "{'t':'new','campaign':'tower'}"

/* Until it is as in "Ada@South Bob@North". Check's time-out ends the wait. */
static void await_board(struct lab *lab, const char *expected)
{
    struct buf found = {0};
    for (;; pause_briefly()) {
        struct peer *peer = peer_connect(lab);
        peer_send(peer, "{'t':'scores','board':'league'}");
        buf_free(&found);
        const struct reply *reply = peer_expect(peer, REPLY_SCORES);
        VEC_EACH (const struct score, row, &reply->scores.rows)
            buf_format(&found, "%s%s@%s", found.size ? " " : "", row->player, row->server);
        peer_close(peer);
        if (str_equal(buf_text(&found), expected))
            break;
    }
    buf_free(&found);
}

static void await_status(struct lab *lab, const char *part)
{
    while (LAB_ADMIN(lab, "league-status") != 0 || !strstr(buf_text(&lab->output), part))
        pause_briefly();
}

START_TEST(scores_cross_once_whichever_end_is_killed)
{
    struct pair pair = open_pair();
    play(pair.member, "Ada", TOWER);
    await_board(pair.member, "Ada@South");
    play(pair.league, "Ada", TOWER);
    await_board(pair.league, "Ada@South Ada@North");

    lab_stop(pair.league, SIGKILL);
    play(pair.member, "Bob", TOWER);
    restart(pair.member, SIGKILL);
    await_status(pair.member, "cannot be reached");
    ASSERT_HOLDS(buf_text(&pair.member->output), "1 run waiting");
    await_board(pair.member, "Ada@South");

    /* As if the member had died between the league's commit and its own. */
    lab_stop(pair.member, SIGKILL);
    lab_query(pair.member, "INSERT INTO league_outbox (run) VALUES (1)");
    lab_restart(pair.league);
    lab_restart(pair.member);
    await_status(pair.member, "0 runs waiting, and 0 refused");
    await_board(pair.member, "Ada@South Ada@North Bob@South");
    await_board(pair.league, "Ada@South Ada@North Bob@South");
    close_pair(&pair);
}

START_TEST(private_runs_and_those_who_opt_out_stay_out)
{
    struct pair pair = open_pair();
    play(pair.member, "Pam", "{'t':'new','campaign':'tower','private':true}");
    play(pair.member, "Sid", "{'t':'new','campaign':'tower','seed':'5'}");
    struct peer *shy = peer_login(pair.member, "Shy");
    ck_assert(!peer_expect(shy, REPLY_LEAGUE)->league.opts_out);
    peer_send(shy, "{'t':'league','optOut':true}");
    ck_assert(peer_expect(shy, REPLY_LEAGUE)->league.opts_out);
    peer_enter(shy, TOWER);
    give_up(shy);

    shy = peer_login(pair.member, "Shy");
    peer_enter(shy, TOWER);
    struct peer *ada = peer_login(pair.member, "Ada");
    peer_enter(ada, "{'t':'join','player':'Shy'}");
    give_up(shy);
    give_up(ada);
    await_board(pair.league, "Ada@South");
    await_status(pair.member, "0 runs waiting, and 0 refused");

    ck_assert_int_eq(LAB_ADMIN(pair.member, "export-run", "5", "ada.run"), 0);
    ck_assert_int_eq(LAB_RUN(pair.member, "verify", "ada.run"), 0);
    ASSERT_HOLDS(buf_text(&pair.member->output), "(not named): 0 XP");
    ASSERT_HOLDS(buf_text(&pair.member->output), "Ada: 0 XP");
    lab_stop(pair.league, SIGTERM);
    ck_assert_str_eq(lab_query(pair.league, "SELECT count(DISTINCT seed) FROM league_runs"), "1");
    close_pair(&pair);
}

START_TEST(members_play_the_leagues_daily_on_its_day)
{
    struct pair pair = open_pair();
    play(pair.member, "Ada", "{'t':'new','daily':true}");
    await_board(pair.league, "Ada@South");
    struct peer *bob = peer_login(pair.league, "Bob");
    peer_enter(bob, "{'t':'new','daily':true}");
    peer_act(bob, "'do':'wait'");
    give_up(bob);
    await_board(pair.league, "Ada@South Bob@North");

    lab_stop(pair.league, SIGTERM);
    lab_stop(pair.member, SIGTERM);
    const char *tower = "SELECT seed || ' ' || daily_day || ' ' || value FROM input_logs"
                        " JOIN scores USING (run), settings WHERE key = 'dailyTurn'";
    ck_assert_str_eq(lab_query(pair.member, tower), lab_query(pair.league, tower));
    ASSERT_HOLDS(buf_text(&pair.member->output), " 14400");
    ck_assert_str_eq(
        lab_query(pair.league, "SELECT count(*) FROM scores WHERE server != '' AND daily_day"),
        "2");
    close_pair(&pair);
}

START_TEST(copies_follow_a_new_name_and_the_removal_of_scores_and_members)
{
    struct pair pair = open_pair();
    play(pair.member, "Ada", TOWER);
    play(pair.member, "Bob", TOWER);
    await_board(pair.member, "Ada@South Bob@South");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-scores", "south", "--json"), 0);
    ASSERT_HOLDS(buf_text(&pair.league->output), "{\"total\":2,\"rows\":[{\"id\":2,");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "export-run", "1", "ada.run"), 1);
    ASSERT_HOLDS(buf_text(&pair.league->output), "on the server where it was played");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "remove-score", "1"), 0);
    lab_stop(pair.member, SIGTERM);
    LAB_START(pair.member, "--name", "north", "--league", pair.invite);
    await_board(pair.member, "Bob@north 2");

    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-close"), 1);
    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-remove", "North"), 1);
    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-remove", "North 2"), 0);
    await_board(pair.league, "");
    play(pair.member, "Cy", TOWER);
    await_status(pair.member, "has removed this server");

    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-invite", "--rotate"), 0);
    read_invite(&pair);
    restart(pair.member, SIGTERM);
    await_status(pair.member, "it has been replaced");
    lab_stop(pair.member, SIGTERM);
    LAB_START(pair.member, "--name", "South", "--league", pair.invite);
    await_board(pair.member, "Cy@South");
    close_pair(&pair);
}

START_TEST(the_members_host_sees_why_a_run_was_refused_or_stays_local)
{
    struct pair pair = open_pair();
    lab_stop(pair.league, SIGTERM);
    play(pair.member, "Ada", TOWER);
    play(pair.member, "Bob", TOWER);
    play(pair.member, "Cy", TOWER);
    lab_stop(pair.member, SIGTERM);
    lab_query(pair.member, "UPDATE input_logs SET rules_version = 99 WHERE run = 1;"
                           "UPDATE input_logs SET abandoned = 1 WHERE run = 2;"
                           "DELETE FROM input_logs WHERE run = 3");
    ck_assert_int_eq(LAB_ADMIN(pair.member, "export-run", "2", "bob.run"), 1);
    ASSERT_HOLDS(buf_text(&pair.member->output), "two versions of the rules");
    lab_restart(pair.league);
    lab_restart(pair.member);
    await_status(pair.member, "0 runs waiting, and 3 refused");
    ASSERT_HOLDS(buf_text(&pair.member->output), "score 1: it was played under version 99");
    ASSERT_HOLDS(buf_text(&pair.member->output), "began under version 1");

    lab_stop(pair.member, SIGTERM);
    char mend[LINE_BYTES];
    STR_FORMAT(mend, "UPDATE input_logs SET rules_version = %d", SIM_RULES_VERSION);
    lab_query(pair.member, mend);
    lab_restart(pair.member);
    ck_assert_int_eq(LAB_ADMIN(pair.member, "league-retry"), 0);
    await_board(pair.league, "Ada@South");
    close_pair(&pair);
}

/* A member that speaks by hand. */
static struct peer *call(const struct pair *pair, const char *name)
{
    struct wire_hello hello = {.key = crypto_digest(name, strlen(name))};
    STR_COPY(hello.name, name);
    STR_COPY(hello.invite, strrchr(pair->invite, '/') + 1);
    struct peer *peer = peer_connect(pair->league);
    struct buf lines = {0};
    wire_write_hello(&lines, &hello);
    peer_write(peer, lines.bytes, lines.size);
    buf_free(&lines);
    peer_expect(peer, REPLY_WELCOME);
    return peer;
}

static const char *send_bytes(struct peer *peer, struct buf *bytes)
{
    struct buf lines = {0};
    wire_write_run(&lines, bytes);
    peer_write(peer, lines.bytes, lines.size);
    buf_free(&lines);
    buf_free(bytes);
    return peer_next(peer) ? buf_text(&peer->line) : "closed";
}

static void assert_verdict(struct peer *peer, const struct run_file *file, const char *part)
{
    struct buf bytes = {0};
    ck_assert(run_file_write(file, &bytes));
    const char *answer = send_bytes(peer, &bytes);
    ASSERT_HOLDS(answer, part);
}

START_TEST(a_copy_from_another_member_counts_for_nothing)
{
    struct pair pair = open_league();
    struct peer *honest = call(&pair, "South");
    struct peer *copier = call(&pair, "West");
    struct recording_plan plan = {{.seed = 9}, BRAIN_CAREFUL, 1, .rounds_max = 20};
    struct run_file file = {0};
    recording_make(&plan, &file);
    assert_verdict(honest, &file, "counted");
    assert_verdict(copier, &file, "known");
    run_file_free(&file);

    plan.rounds_max++;
    recording_make(&plan, &file);
    STR_COPY(file.players.at[0].name, "Mallory");
    assert_verdict(copier, &file, "known");
    file.daily_day = 20000;
    assert_verdict(copier, &file, "known");
    run_file_free(&file);

    plan.setup = (struct world_setup){.seed = 10, .casual = true};
    recording_make(&plan, &file);
    assert_verdict(copier, &file, "no ranked score");
    buf_resize(&file.entries, 0);
    assert_verdict(copier, &file, "has not ended");
    run_file_free(&file);

    struct buf bytes = {0};
    buf_add_text(&bytes, "Not a run at all.");
    const char *answer = send_bytes(copier, &bytes);
    ASSERT_HOLDS(answer, "no run file");
    memset(buf_reserve(&bytes, WIRE_RUN_BYTES_MAX + 1), 0, WIRE_RUN_BYTES_MAX + 1);
    buf_resize(&bytes, WIRE_RUN_BYTES_MAX + 1);
    answer = send_bytes(copier, &bytes);
    ASSERT_HOLDS(answer, "larger than a league takes");
    peer_close(honest);
    peer_close(copier);
    await_board(pair.league, "Bot 1@South");
    close_pair(&pair);
}

START_TEST(either_end_replaces_its_keys_and_the_member_keeps_its_place)
{
    struct pair pair = open_pair();
    play(pair.member, "Ada", TOWER);
    await_board(pair.member, "Ada@South");
    char before[2 * DIGEST_HEX_BYTES];
    STR_COPY(before, lab_query(pair.league, SOUTHS_KEY));
    ck_assert_int_eq(LAB_ADMIN(pair.member, "replace-keys"), 0);
    while (str_equal(lab_query(pair.league, SOUTHS_KEY), before))
        pause_briefly();

    ck_assert_int_eq(LAB_ADMIN(pair.league, "replace-keys"), 0);
    ck_assert_str_eq(lab_query(pair.league, "SELECT revoked FROM league_members"
                                            " WHERE name = 'South'"),
                     "1");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "league-invite"), 0);
    read_invite(&pair);
    lab_stop(pair.member, SIGTERM);
    LAB_START(pair.member, "--name", "South", "--league", pair.invite);
    play(pair.member, "Bob", TOWER);
    await_board(pair.league, "Ada@South Bob@South");
    ck_assert_int_eq(LAB_ADMIN(pair.league, "remove-scores", "Ada", "south"), 0);
    await_board(pair.league, "Bob@South");
    close_pair(&pair);
}

TEST_MAIN(either_end_replaces_its_keys_and_the_member_keeps_its_place,
          scores_cross_once_whichever_end_is_killed, private_runs_and_those_who_opt_out_stay_out,
          members_play_the_leagues_daily_on_its_day,
          copies_follow_a_new_name_and_the_removal_of_scores_and_members,
          the_members_host_sees_why_a_run_was_refused_or_stays_local,
          a_copy_from_another_member_counts_for_nothing)
