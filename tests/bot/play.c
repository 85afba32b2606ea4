/* Bots on the stock tower: in this process, and through the real server. */
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/bot/trial.h"
#include "tests/support/campaigns.h"
#include "tests/support/peer.h"
#include "tests/support/suite.h"

/* At the lowest share of wins that balance allows, all of these lose less than once in 10,000
 * towers. */
enum { SEEDS_MAX = 100 };

static struct trial_result find_win(struct trial *trial)
{
    for (trial->seed = 0; trial->seed < SEEDS_MAX; trial->seed++) {
        struct trial_result result = trial_play(trial);
        ck_assert_msg(!result.stuck, "stuck on seed %d", (int)trial->seed);
        if (result.won)
            return result;
    }
    ck_abort_msg("the bot never wins");
}

static void play_on_server(const struct lab *lab, const struct trial *trial, const char *name)
{
    char seed[WORD_BYTES];
    STR_FORMAT(seed, "%d", (int)trial->seed);
    const char *program = TEST_BIN_DIR "/mischief-bot";
    const char *argv[] = {program,
                          "play",
                          lab->invite,
                          "--name",
                          name,
                          "--seed",
                          seed,
                          "--kit",
                          trial->campaign->kits.at[trial->first_kit].id,
                          "--style",
                          brain_style_names[trial->style],
                          "--interval",
                          "0",
                          NULL};
    pid_t bot = fork();
    if (bot == 0) {
        execv(program, (char *const *)argv);
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(bot, &status, 0), bot);
    ck_assert_int_eq(status, 0);
}

START_TEST(a_bot_wins_through_the_server_and_tops_the_board)
{
    struct campaign *campaign = campaign_from_stock(CONTENT_TOWER);
    struct trial tactician = {.campaign = campaign, .style = BRAIN_TACTICIAN, .bots = 1};
    struct trial_bot expected = find_win(&tactician).bots[0];
    struct trial masher = tactician;
    masher.style = BRAIN_MASHER;

    struct lab *lab = lab_open();
    LAB_START(lab, "--open");
    play_on_server(lab, &masher, "Masher");
    play_on_server(lab, &tactician, "Tactician");

    struct peer *peer = peer_connect(lab);
    peer_send(peer, "{'t':'scores','board':'custom'}");
    const struct score_page *board = &peer_expect(peer, REPLY_SCORES)->scores;
    ck_assert_int_eq(board->total, 2);
    const struct score *top = &board->rows.at[0];
    ck_assert_str_eq(top->player, "Tactician");
    ck_assert(top->won);
    ck_assert_int_eq(top->floor, 13);
    /* Diffs and looks over the wire told it all that the world did, so it played the same game. */
    ck_assert_int_eq(top->xp, expected.xp);
    ck_assert_int_eq(top->turns, expected.turns);
    peer_close(peer);
    lab_close(lab);
    content_free(campaign);
}

START_TEST(a_slow_friend_gets_a_fair_share)
{
    struct campaign *campaign = campaign_from_stock(CONTENT_TOWER);
    struct trial trial = {.campaign = campaign, .style = BRAIN_CAREFUL, .bots = 2, .slowness = 5};
    struct trial_result result = trial_play(&trial);
    const struct trial_bot *quick = &result.bots[0];
    const struct trial_bot *slow = &result.bots[1];
    ck_assert(!result.stuck);
    ck_assert_int_gt(quick->items, 0);
    /* A third, since one run strays further than the mean of many. */
    ck_assert_int_ge(2 * slow->xp, quick->xp);
    ck_assert_int_ge(2 * slow->items, quick->items);
    content_free(campaign);
}

TEST_MAIN(a_bot_wins_through_the_server_and_tops_the_board, a_slow_friend_gets_a_fair_share)
