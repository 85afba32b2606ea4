/* Kills the server at random moments while bots play the tower, and checks after each restart that
 * nothing they were shown is gone. MISCHIEF_SOAK_KILLS says how often; tests/host/soak sets it. */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/rng.h"
#include "common/base/str.h"
#include "common/proto/request.h"
#include "tests/bot/brain.h"
#include "tests/support/peer.h"
#include "tests/support/suite.h"

enum { BOTS = 6, KILLS_IN_SUITE = 3, LIFE_US_MAX = 600000, GIVE_UP_ONE_IN = 400 };

struct bot {
    char name[NAME_BYTES];
    struct peer *peer;
    struct brain *brain;

    /* What it was last shown. */
    int64_t run;
    int character;
    int64_t ack;
    int turn;
    int64_t score; /* Of this character, or 0. */

    bool is_acting; /* These two are requests that have no answer yet. */
    bool is_entering;
    bool was_refused; /* By the friend whom it tried to join. */
};

struct soak {
    struct lab *lab;
    struct rng rng;
    struct bot bots[BOTS];
    int64_t actions;
    int64_t deaths;
    int resumes;
};

static bool has_ended(const struct bot *bot)
{
    const char *state = bot->peer->view.you.state;
    return str_equal(state, "dead") || str_equal(state, "won");
}

static void note_view(struct soak *soak, struct bot *bot, const struct view_diff *diff)
{
    const struct view *view = &bot->peer->view;
    if (view->run != bot->run || view->you.id != bot->character) {
        if (!bot->is_entering)
            ck_abort_msg("%s lost its character", bot->name);
        bot->run = view->run;
        bot->character = view->you.id;
        bot->ack = bot->score = bot->turn = 0;
        bot->is_entering = bot->was_refused = false;
        brain_free(bot->brain);
        bot->brain = brain_new(BRAIN_MASHER);
    }
    if (bot->peer->ack < bot->ack || view->you.turn < bot->turn)
        ck_abort_msg("%s lost an acknowledged action", bot->name);
    if (bot->peer->ack > bot->ack + bot->is_acting)
        ck_abort_msg("%s had an action applied twice", bot->name);
    if (bot->score && !has_ended(bot))
        ck_abort_msg("%s has a score, and lives", bot->name);
    soak->actions += bot->peer->ack - bot->ack;
    bot->is_acting &= bot->peer->ack == bot->ack;
    bot->ack = bot->peer->ack;
    bot->turn = view->you.turn;
    if (*diff->refused)
        brain_refused(bot->brain, diff->refused);
}

/* Takes in one message. False once the server has gone. */
static bool hear(struct soak *soak, struct bot *bot)
{
    const struct reply *reply = peer_next(bot->peer);
    if (!reply)
        return false;
    if (reply->type == REPLY_VIEW) {
        note_view(soak, bot, &reply->view);
    } else if (reply->type == REPLY_OVER) {
        ck_assert(!bot->score || bot->score == reply->over.id);
        soak->deaths += !bot->score;
        bot->score = reply->over.id;
    } else if (reply->type == REPLY_ERROR) {
        ck_assert_msg(str_equal(reply->error.re, "join"), "%s", bot->peer->line.bytes);
        bot->is_entering = false;
        bot->was_refused = true;
    }
    return true;
}

static bool hear_all(struct soak *soak, struct bot *bot)
{
    while (hear(soak, bot))
        if (bot->peer->reply.type == REPLY_PONG)
            return true;
    return false;
}

static bool resume(struct soak *soak, struct bot *bot)
{
    bot->peer = peer_connect(soak->lab);
    if (!bot->peer)
        return false;
    peer_send_hello(bot->peer, bot->name, bot->name, soak->lab->invite);
    peer_send(bot->peer, "{'t':'ping'}");
    if (!hear_all(soak, bot))
        return false;
    ck_assert_int_eq(bot->peer->view.run, bot->run);
    ck_assert_msg(has_ended(bot) == (bot->score != 0), "%s died without a score", bot->name);
    bot->is_acting = bot->is_entering = false;
    soak->resumes++;
    return true;
}

/* Every other bot tries to join the one before it. */
static void speak(struct soak *soak, struct bot *bot)
{
    struct request request = {.type = REQUEST_ACT, .act = {.seq = bot->ack + 1}};
    if (!bot->run || bot->score) {
        request = (struct request){.type = REQUEST_NEW, .options = {.campaign = ""}};
        if ((bot - soak->bots) % 2 && !bot->was_refused) {
            request = (struct request){.type = REQUEST_JOIN, .join = {.run = 0}};
            STR_COPY(request.join.player, bot[-1].name);
        }
        bot->is_entering = true;
    } else {
        struct command *command = &request.act.command;
        if (!brain_decide(bot->brain, &bot->peer->view, command))
            *command = (struct command){.kind = COMMAND_WAIT};
        if (rng_below(&soak->rng, GIVE_UP_ONE_IN) == 0)
            *command = (struct command){.kind = COMMAND_GIVE_UP};
        bot->is_acting = true;
    }
    struct buf lines = {0};
    request_write(&lines, &request);
    request_write(&lines, &(struct request){.type = REQUEST_PING});
    peer_write(bot->peer, lines.bytes, lines.size);
    buf_free(&lines);
}

static void play_until_cut_off(struct soak *soak)
{
    bool is_up = true;
    for (int i = 0; is_up && i < BOTS; i++)
        is_up = resume(soak, &soak->bots[i]);
    while (is_up) {
        for (int i = 0; i < BOTS; i++)
            speak(soak, &soak->bots[i]);
        for (int i = 0; i < BOTS; i++)
            is_up &= hear_all(soak, &soak->bots[i]);
    }
}

static void live_and_die(struct soak *soak)
{
    useconds_t life_us = (useconds_t)rng_below(&soak->rng, LIFE_US_MAX);
    pid_t killer = fork();
    ck_assert_int_ge(killer, 0);
    if (killer == 0) {
        usleep(life_us);
        _exit(kill(soak->lab->server, SIGKILL));
    }
    play_until_cut_off(soak);
    waitpid(killer, NULL, 0);
    ck_assert_msg(lab_stop(soak->lab, 0) == -1 && !strstr(lab_log(soak->lab), "ssertion"),
                  "the server died by itself: %s", lab_log(soak->lab));
    for (int i = 0; i < BOTS; i++) {
        peer_close(soak->bots[i].peer);
        soak->bots[i].peer = NULL;
    }
    lab_restart(soak->lab);
}

START_TEST(nothing_shown_is_lost_to_sigkill)
{
    uint64_t kills = KILLS_IN_SUITE;
    const char *wanted = getenv("MISCHIEF_SOAK_KILLS");
    ck_assert_msg(!wanted || str_to_u64(wanted, &kills), "the number of kills is digits alone");
    struct soak soak = {.lab = lab_open(), .rng = rng_stream(1, 0)};
    for (int i = 0; i < BOTS; i++) {
        STR_FORMAT(soak.bots[i].name, "Bot %d", i);
        soak.bots[i].brain = brain_new(BRAIN_MASHER);
    }
    LAB_START(soak.lab, "--open");
    for (uint64_t kill = 0; kill < kills; kill++)
        live_and_die(&soak);

    for (int i = 0; i < BOTS; i++) {
        ck_assert(resume(&soak, &soak.bots[i]));
        peer_close(soak.bots[i].peer);
        brain_free(soak.bots[i].brain);
    }
    ck_assert_int_eq(lab_stop(soak.lab, SIGTERM), 0);
    ck_assert_ptr_null(strstr(lab_log(soak.lab), "disagree"));
    ck_assert_str_eq(lab_query(soak.lab, "PRAGMA integrity_check"), "ok");
    ck_assert_int_eq(strtoll(lab_query(soak.lab, "SELECT count(*) FROM scores"), NULL, 10),
                     soak.deaths);
    printf("%" PRIu64 " kills, %d resumes, %" PRId64 " actions and %" PRId64 " deaths: none lost\n",
           kills, soak.resumes, soak.actions, soak.deaths);
    lab_close(soak.lab);
}

TEST_MAIN(nothing_shown_is_lost_to_sigkill)
