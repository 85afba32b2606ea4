/* Ways that only part of a party can take are pointed out, and those that all can take are not. */
#include "common/base/str.h"
#include "common/os/file.h"
#include "server/sim/sim.h"
#include "tests/content/attempt.h"
#include "tests/support/suite.h"

#define LEGEND                                                                                     \
    "t = item \"Thimble\"\nT = item \"Thimble\" count=8\nk = item \"Key\"\nN = npc \"Clerk\"\n"    \
    "L = door \"Gate\" locked=true\nO = wall \"Gate\" solid=false\nG = wall \"Gate\"\n"            \
    "_ = trigger target=Gate\n/ = lever target=Gate\nC = chest item=Thimble\n"

/* Else the generated level would hold any number. */
#define NO_ROLLED_KEYS "[{'name': 'Brass Key', 'weight': 0}]"

#define STAIRS "{'on': 'bump', 'terrain': 'stairs', "
#define CLERK "{'on': 'bump', 'name': 'Clerk', "
#define STEP "{'on': 'step', 'x': 3, 'y': 0, "
#define NEEDS_THIMBLE STAIRS "'if': {'lacks': 'Thimble'}, 'do': 'refuse'}"

static const struct {
    const char *drawing;
    const char *rules;
    const char *warning; /* Null where everyone can pass. */
} cases[] = {
    {"@t>", NEEDS_THIMBLE, "rule 1: only 1 player can pass, since each needs a \"Thimble\""},
    {"Ck@tt>", NEEDS_THIMBLE, "only 3 players"},
    {"@>", STAIRS "'if': {'lacks': 'Broom'}, 'do': 'refuse'}", NULL},
    {"@t..>", STEP "'if': {'has': 'Thimble'}, 'do': {'take': 'Thimble'}, 'else': 'refuse'}",
     "only 1 player"},
    {"@k.>", "{'on': 'bump', 'x': 3, 'y': 0, 'if': {'lacks': 'Key'}, 'do': 'refuse'}", "\"Key\""},
    {"@>", "{'on': 'enter', 'do': {'give': 'Thimble'}}, " NEEDS_THIMBLE, "only 1 player"},
    {"N@>", CLERK "'once': true, 'do': {'give': 'Thimble'}}, " NEEDS_THIMBLE, "only 1 player"},
    {"N@>",
     CLERK "'if': {'noFlag': 'a'}, 'do': [{'give': 'Thimble'}, {'set': 'a'}]}, " NEEDS_THIMBLE,
     "only 1 player"},
    {"N@kk>",
     CLERK "'if': {'has': 'Key'}, 'do': [{'take': 'Key'}, {'give': 'Thimble'}]}, " NEEDS_THIMBLE,
     "only 2 players"},
    {"N@k>", CLERK "'if': {'has': 'Key'}, 'do': {'give': 'Thimble'}}, " NEEDS_THIMBLE, NULL},
    {"N@>", CLERK "'if': {'lacks': 'Thimble'}, 'do': {'give': 'Thimble'}}, " NEEDS_THIMBLE, NULL},
    {"@T>", NEEDS_THIMBLE, NULL},
    {"@t>", STAIRS "'if': {'anyoneHas': 'Thimble'}, 'else': 'refuse'}", "goes ahead, and wins"},
    {"@t..>", STEP "'if': {'nobodyHas': 'Thimble'}, 'do': 'refuse'}", "carries the \"Thimble\""},
    {"@tN", CLERK "'if': {'anyoneHas': 'Thimble'}, 'do': {'go': 'Loft'}}", "goes ahead"},
    {"@T>", STAIRS "'if': {'anyoneHas': 'Thimble'}, 'else': 'refuse'}", NULL},
    {"N@tG>", CLERK "'if': {'anyoneHas': 'Thimble'}, 'do': {'open': 'Gate'}}", NULL},
    {"@t>",
     STAIRS "'if': {'anyoneHas': 'Thimble'}, 'do': {'set': 'a'}}, " STAIRS
            "'if': {'noFlag': 'a'}, 'do': 'refuse'}",
     NULL},
    {"@t>", STAIRS "'once': true, 'if': {'lacks': 'Thimble'}, 'do': 'refuse'}", NULL},
    {"@t>", STAIRS "'if': {'has': 'Thimble'}, 'do': 'refuse'}", NULL},
    {"@t>",
     STAIRS "'if': {'has': 'Thimble'}, 'do': {'set': 'a'}}, " STAIRS
            "'if': [{'lacks': 'Thimble'}, {'noFlag': 'a'}], 'do': 'refuse'}",
     NULL},
    {"@t->", "{'on': 'bump', 'terrain': 'door', 'if': {'lacks': 'Thimble'}, 'do': 'refuse'}", NULL},
    {"@>", STAIRS "'if': {'flag': 'a'}, 'do': 'refuse', 'else': {'set': 'a'}}", "the flag \"a\""},
    {"N@>",
     STAIRS "'if': {'flag': 'a'}, 'do': 'refuse', 'else': {'set': 'a'}}, " CLERK
            "'do': {'clear': 'a'}}",
     NULL},
    {"N@>",
     CLERK "'once': true, 'do': {'set': 'a'}}, " STAIRS
           "'if': {'flag': 'a'}, 'do': {'clear': 'a'}, 'else': 'refuse'}",
     "only 1 player"},
    {"@N", CLERK "'once': true, 'do': {'go': 'Loft'}}", "runs once"},
    {"@", "{'on': 'enter', 'do': {'go': 'Loft'}}", "runs once"},
    {"@tN", CLERK "'if': {'has': 'Thimble'}, 'do': {'go': 'Loft'}}", "only 1 player"},
    {">@N", CLERK "'once': true, 'do': {'go': 'Loft'}}", NULL},
    {"@tN", CLERK "'if': {'has': 'Thimble'}, 'do': {'go': 'Loft'}}, " CLERK "'do': {'go': 'Loft'}}",
     NULL},
    {"@kL.>", STEP "'do': {'close': 'Gate'}}", "a key for each player"},
    {"@kL.>", "", NULL},
    {"@.O.>", STEP "'once': true, 'do': {'close': 'Gate'}}", "shuts for good"},
    {"@.O_>", "", "shuts for good"},
    {"@_G_>", "", "shuts for good"},
    {"@_G.>", "", NULL},
    {"/@O_>", "", NULL},
    {">@O_.", "", NULL},
    {"@.O.>N",
     STEP "'once': true, 'do': {'close': 'Gate'}}, " CLERK "'once': true, 'do': {'open': 'Gate'}}",
     NULL},
};

START_TEST(a_way_that_runs_out_is_pointed_out)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *map = text_repeated(LEGEND, cases[i].drawing, 1, "\n");
        char *manifest = text_repeated("{'levels': [{'map': 'a.txt', 'rules': [", cases[i].rules, 1,
                                       "]}, {'name': 'Loft', 'generate': 'rooms'}]}");
        struct attempt attempt =
            ATTEMPT({"a.txt", map}, {"campaign.json", manifest}, {"items.json", NO_ROLLED_KEYS});
        if (cases[i].warning)
            expect_only(&attempt.report.warnings, cases[i].warning);
        else
            expect_clean(&attempt);
        attempt_free(&attempt);
        free(manifest);
        free(map);
    }
}

/* The next fenced block of that language. The caller frees it. */
static char *take_block(const char **page, const char *fence)
{
    const char *start = strstr(*page, fence);
    ck_assert_ptr_nonnull(start);
    start += strlen(fence);
    *page = strstr(start, "```");
    struct buf block = {0};
    buf_add(&block, start, (size_t)(*page - start));
    return buf_take(&block);
}

static struct attempt attempt_the_guide(void)
{
    struct buf page = {0};
    ck_assert(file_read(TEST_SOURCE_DIR "/docs/makers/campaigns.md", FILE_BYTES_MAX, &page, NULL));
    const char *rest = buf_text(&page);
    char *map = take_block(&rest, "```csv\n");
    rest = strstr(rest, "yard.txt");
    char *yard = take_block(&rest, "```text\n");
    char *manifest = take_block(&rest, "```json\n");
    struct attempt attempt =
        ATTEMPT({"map.csv", map}, {"yard.txt", yard}, {"campaign.json", manifest});
    free(map);
    free(yard);
    free(manifest);
    buf_free(&page);
    return attempt;
}

/* Walks straight there, through whatever is in the way. */
static void head_for(struct world *world, int64_t account, struct pos goal, int steps)
{
    struct view view = {0};
    for (sim_view(world, account, &view); steps-- > 0; sim_view(world, account, &view)) {
        struct pos here = {view.you.x, view.you.y};
        if (pos_equal(here, goal))
            break;
        struct command move = {
            .kind = COMMAND_MOVE, .has_dir = true, .dir = dir_toward(here, goal)};
        sim_apply(world, &(struct input){.kind = INPUT_ACT, .account = account, .command = move});
    }
    view_free(&view);
}

static struct character_info after_stairs(struct world *world, int64_t account, struct pos stairs)
{
    head_for(world, account, stairs, 30);
    sim_apply(world, &(struct input){
                         .kind = INPUT_ACT, .account = account, .command.kind = COMMAND_STAIRS});
    struct character_info info;
    ck_assert(sim_character(world, account, &info));
    return info;
}

START_TEST(two_players_finish_the_guides_cellar)
{
    const struct pos cellar_stairs = {11, 2};
    struct attempt attempt = attempt_the_guide();
    expect_clean(&attempt);
    struct world *world = sim_create(attempt.campaign, &(struct world_setup){.seed = 1});
    sim_apply(world, &(struct input){.kind = INPUT_JOIN, .account = 1, .name = "Ada"});
    head_for(world, 1, (struct pos){3, 2}, 30);
    sim_apply(world, &(struct input){.kind = INPUT_JOIN, .account = 2, .name = "Bob"});
    head_for(world, 1, (struct pos){5, 2}, 30);
    for (int blows = 0; blows < 30; blows++)
        sim_apply(world,
                  &(struct input){.kind = INPUT_ACT, .account = 1, .command.kind = COMMAND_FIGHT});
    head_for(world, 1, (struct pos){7, 2}, 30);
    head_for(world, 1, (struct pos){9, 2}, 30);
    head_for(world, 1, (struct pos){9, 1}, 30);
    ck_assert_int_eq(after_stairs(world, 1, cellar_stairs).floor, 0);
    head_for(world, 2, (struct pos){3, 2}, 30);
    head_for(world, 2, (struct pos){9, 2}, 30);
    for (int64_t account = 1; account <= 2; account++) {
        ck_assert_int_eq(after_stairs(world, account, cellar_stairs).floor, 1);
        head_for(world, account, (struct pos){3, 2}, 30);
        head_for(world, account, (struct pos){6, 2}, 30);
        ck_assert(after_stairs(world, account, (struct pos){7, 1}).won);
    }
    sim_destroy(world);
    attempt_free(&attempt);
}

TEST_MAIN(a_way_that_runs_out_is_pointed_out, two_players_finish_the_guides_cellar)
