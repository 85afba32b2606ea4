/* The input log that the real server keeps plays again, from nothing, to the same scores. */
#include "common/base/str.h"
#include "server/content/content.h"
#include "server/save/save.h"
#include "server/store/runs/input_log.h"
#include "tests/host/arena.h"
#include "tests/store/archive.h"

/* A room in which the players fight for as long as they walk east, with dice for every blow. */
static struct lab *open_fight(void)
{
    struct lab *lab = lab_open();
    lab_write_level(lab, "arena",
                    "#######\n"
                    "#.....#\n"
                    "#.....#\n"
                    "#....s#\n"
                    "#######\n",
                    "[{'type':'player','x':1,'y':1,'hp':5000,'minAttack':2,'maxAttack':6},"
                    "{'type':'monster','name':'Snail','x':3,'y':1,'hp':9,'xp':3,'speed':1},"
                    "{'type':'monster','name':'Slug','x':4,'y':2,'hp':9,'xp':5,'speed':1},"
                    "{'type':'monster','name':'Toad','x':5,'y':1,'hp':900,'xp':7}]");
    LAB_START(lab, "--campaign", "arena");
    return lab;
}

static void fight(struct peer *ada, struct peer *bob, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        peer_act(ada, EAST);
        peer_act(bob, EAST);
    }
}

/* Stops the server, and opens its database. */
static struct archive *open_state(struct lab *lab)
{
    ck_assert_int_eq(lab_stop(lab, SIGKILL), -1);
    struct archive from = {0};
    STR_FORMAT(from.database, "%s/state/" STORE_FILE_NAME, lab->folder);
    struct archive *archive = archive_create();
    archive_copy(archive, &from);
    archive_reopen(archive);
    return archive;
}

static void load_campaign(void *context, const struct buf *bundle)
{
    ck_assert_ptr_nonnull(bundle);
    struct content_report report = {0};
    *(struct campaign **)context = content_load(bundle->bytes, bundle->size, &report);
    content_report_free(&report);
}

static void check_score(const struct character_info *info, const struct score *score)
{
    ck_assert_str_eq(info->name, score->player);
    ck_assert_str_eq(info->killed_by, score->killed_by);
    ck_assert(info->won == score->won && info->highest_floor == score->floor);
    ck_assert(info->xp == score->xp && info->kills == score->kills);
    ck_assert(info->turns == score->turns && info->level == score->level);
    ck_assert_int_eq(info->party_size, score->party_size);
}

/* Returns the count of actions. */
static int replay(struct archive *archive, const struct score *score)
{
    struct store_input_log log = {0};
    struct store_status status = store_read_input_log(archive->reader, score->id, &log);
    ck_assert_msg(!status.code, "%s", status.text);
    ck_assert_int_eq(log.setup.rules_version, SIM_RULES_VERSION);
    struct campaign *campaign = NULL;
    store_load_content(archive->store, log.content_hash, load_campaign, &campaign);
    archive_flush(archive);
    ck_assert_ptr_nonnull(campaign);

    struct world *world = sim_create(campaign, &(struct world_setup){.run = log.setup.run,
                                                                     .seed = log.setup.seed,
                                                                     .casual = log.setup.casual,
                                                                     .cuts = log.setup.cuts});
    int actions = 0, endings = 0;
    VEC_EACH (const struct buf, entry, &log.inputs) {
        struct input input;
        uint32_t checksum;
        ck_assert(save_load_entry(entry->bytes, entry->size, &input, &checksum));
        ck_assert_uint_eq(sim_apply(world, &input).checksum, checksum);
        actions += input.kind == INPUT_ACT;
        for (size_t i = 0; i < sim_character_count(world); i++) {
            struct character_info info = sim_character_at(world, i);
            if (info.just_ended && info.id == log.character) {
                check_score(&info, score);
                endings++;
            }
        }
    }
    ck_assert_int_eq(endings, 1);
    sim_destroy(world);
    content_free(campaign);
    store_input_log_free(&log);
    return actions;
}

START_TEST(a_party_that_played_through_a_crash_replays_to_its_scores)
{
    /* The first stretch ends with one journal in the log, and another that is not yet. */
    enum { BEFORE = 230, AFTER = 20 };
    struct lab *lab = open_fight();
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','campaign':'arena','seed':'7'}");
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    peer_act(bob, "'do':'move','dir':'s'");
    fight(ada, bob, BEFORE);
    arena_crash(lab);
    peer_close(ada);
    peer_close(bob);
    ada = peer_login(lab, "Ada");
    bob = peer_login(lab, "Bob");
    fight(ada, bob, AFTER);
    struct score scores[2];
    scores[0] = arena_give_up(ada);
    scores[1] = arena_give_up(bob);
    ck_assert_int_gt(scores[0].xp + scores[1].xp, 0);
    struct peer *peers[] = {ada, bob};
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        peer_send(peers[i], "{'t':'leave'}");
        peer_expect(peers[i], REPLY_LOBBY);
        peer_close(peers[i]);
    }

    struct archive *archive = open_state(lab);
    ck_assert_int_eq(archive_sql(archive, "SELECT count(*) FROM runs"), 0);
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        ck_assert_int_eq(replay(archive, &scores[i]), 1 + 2 * (BEFORE + AFTER + 1));
    archive_destroy(archive);
    lab_close(lab);
}

START_TEST(a_run_that_goes_on_under_other_rules_cannot_be_checked)
{
    struct lab *lab = arena_open();
    peer_close(arena_enter(lab, "Ada", NEW_ARENA));
    lab_stop(lab, SIGKILL);
    lab_query(lab, "UPDATE input_logs SET rules_version = rules_version - 1");
    lab_restart(lab);
    struct peer *ada = peer_login(lab, "Ada");
    struct score score = arena_give_up(ada);
    peer_close(ada);

    struct archive *archive = open_state(lab);
    struct store_input_log log = {0};
    struct store_status status = store_read_input_log(archive->reader, score.id, &log);
    ASSERT_HOLDS(status.text, "two versions of the rules");
    store_input_log_free(&log);
    archive_destroy(archive);
    lab_close(lab);
}

TEST_MAIN(a_party_that_played_through_a_crash_replays_to_its_scores,
          a_run_that_goes_on_under_other_rules_cannot_be_checked)
