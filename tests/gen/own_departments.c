/* Departments that a campaign or a mod defines. */
#include "common/base/str.h"
#include "server/sim/building/layers.h"
#include "tests/gen/tower.h"
#include "tests/support/campaigns.h"

#define LEVELS(list) "{\"levels\": [" list "]}"
#define CUPBOARD LEVELS("{\"departments\": \"Cupboard\"}")

static struct campaign *load(const char *levels, const char *departments, const char *furnishings,
                             struct content_report *report)
{
    const struct content_file files[] = {{"campaign.json", levels},
                                         {"departments.json", departments},
                                         {"furnishings.json", furnishings},
                                         {0}};
    return campaign_from_files(files, NULL, report);
}

START_TEST(a_campaign_has_its_own_department_in_every_style)
{
    static const char *const styles[] = {
        "any",
#define STYLE(id, name) #name,
#include "server/sim/definitions/styles.def"
#undef STYLE
    };
    struct buf departments = {0};
    struct buf levels = {0};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        buf_format(&departments,
                   "%c{\"name\": \"%s\", \"style\": \"%s\", \"furnishings\": \"pair\", "
                   "\"squads\": [[\"Courtier\", \"Courtier\"]]}",
                   i ? ',' : '[', styles[i], styles[i]);
        buf_format(&levels, "%s{\"departments\": \"%s\", \"depth\": 5}", i ? "," : "{\"levels\": [",
                   styles[i]);
    }
    buf_add_text(&departments, "]");
    buf_add_text(&levels, "]}");
    struct content_report report = {0};
    struct campaign *campaign = load(buf_text(&levels), buf_text(&departments),
                                     "[{\"id\": \"pair\", \"rows\": \"piano . urn\"}]", &report);
    ck_assert_ptr_nonnull(campaign);
    for (size_t i = 1; i < COUNT_OF(styles); i++) {
        struct world *world = tower_visit(campaign, campaign->levels.at[i].departments.at[0], 1);
        const struct floor *floor = tower_floor(world);
        int pianos = 0;
        for (size_t cell = 0; cell < size_area(floor->size); cell++) {
            const struct material_def *def = layers_top(floor, size_pos(floor->size, cell), true);
            pianos += def && str_equal(def->id, "piano");
        }
        int courtiers = 0;
        for (size_t m = 0; m < floor->monsters.count; m++)
            courtiers += str_equal(floor->monsters.at[m]->def->name, "Courtier");
        ck_assert_str_eq(floor_name(floor), styles[i]);
        ck_assert_msg(pianos >= 3 && courtiers >= 2, "%s", styles[i]);
        sim_destroy(world);
    }
    content_free(campaign);
    content_report_free(&report);
    buf_free(&departments);
    buf_free(&levels);
}

static bool has_loot_close_by(const struct floor *floor, struct pos pos)
{
    VEC_EACH (const struct item, item, &floor->items)
        if (item->def && pos_distance(item->pos, pos) == 1)
            return true;
    return false;
}

START_TEST(squads_sleep_on_beds_beside_items_and_traps_are_in_plain_sight)
{
    struct content_report report = {0};
    struct campaign *campaign =
        load(LEVELS("{\"generate\": \"rooms\"}, {\"departments\": \"Cupboard\", \"depth\": 1}"),
             "[{\"name\": \"Cupboard\", \"style\": \"lobby\", \"furnishings\": \"mat\", "
             "\"squads\": [[\"Doorman\"]]}]",
             "[{\"id\": \"mat\", \"rows\": [\". . .\", \"piano . *polish\"]}]", &report);
    ck_assert_ptr_nonnull(campaign);
    struct world *world = tower_visit(campaign, campaign->levels.at[1].departments.at[0], 1);
    const struct floor *floor = tower_floor(world);
    int squads = 0;
    int guards = 0;
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (!str_equal(monster->def->name, "Doorman"))
            continue;
        squads += layers_at(floor, monster->actor.pos, LAYER_GROUND) != NULL;
        guards += monster->mood == MOOD_ASLEEP && has_loot_close_by(floor, monster->actor.pos);
    }
    int plain_traps = 0;
    VEC_EACH (const struct feature, feature, &floor->features)
        plain_traps += feature->kind == FEATURE_TRAP && !feature->hidden;
    ck_assert_int_ge(squads, 4);
    ck_assert_int_ge(guards, 2);
    ck_assert_int_eq(plain_traps, campaign->tuning.traps_per_floor);
    sim_destroy(world);
    content_free(campaign);
    content_report_free(&report);
}

START_TEST(new_rows_for_a_stock_furnishing_replace_its_bed)
{
    static const struct {
        const char *furnishings;
        int bed;
    } cases[] = {{"[{\"id\": \"recital\", \"rows\": \"piano *polish\"}]", 1},
                 {"[{\"id\": \"recital\", \"rows\": \"piano polish\"}]", DEF_NONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct content_report report = {0};
        struct campaign *campaign =
            load(CUPBOARD, "[{\"name\": \"Cupboard\", \"furnishings\": \"recital\"}]",
                 cases[i].furnishings, &report);
        ck_assert_ptr_nonnull(campaign);
        int found = 0;
        VEC_EACH (const struct furnishing_def, furnishing, &campaign->furnishings)
            found += str_equal(furnishing->id, "recital") && furnishing->bed == cases[i].bed;
        ck_assert_int_eq(found, 1);
        content_free(campaign);
        content_report_free(&report);
    }
}

START_TEST(mistakes_are_named)
{
    static const char *const cases[][4] = {
        {LEVELS("{\"departments\": \"Achive\"}"), "[]", "[]", "Archive"},
        {LEVELS("{\"departments\": \"Legal\", \"generate\": \"any\"}"), "[]", "[]", "one of them"},
        {LEVELS("{\"departments\": [\"Legal\", \"Stores\"], \"choice\": true}"), "[]", "[]",
         "level before"},
        {LEVELS("{\"generate\": \"any\"}, {\"departments\": [\"Legal\", \"legal\"], \"choice\": "
                "true}"),
         "[]", "[]", "two or more"},
        {CUPBOARD, "[{\"name\": \"Cupboard\", \"squads\": [[\"Portr\"]]}]", "[]", "Porter"},
        {CUPBOARD, "[{\"name\": \"Cupboard\", \"spills\": [{\"count\": 1}]}]", "[]", "is missing"},
        {CUPBOARD, "[{\"name\": \"Cupboard\"}]", "[{\"id\": \"a\", \"rows\": [\"oil\", \". .\"]}]",
         "row 2 has 2 words"},
        {CUPBOARD, "[{\"name\": \"Cupboard\"}]", "[{\"id\": \"a\", \"rows\": \"papre\"}]", "paper"},
        {CUPBOARD, "[{\"name\": \"Cupboard\"}]", "[{\"id\": \"a\", \"rows\": \"*oil *.\"}]",
         "one bed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct content_report report = {0};
        ck_assert_ptr_null(load(cases[i][0], cases[i][1], cases[i][2], &report));
        ASSERT_HOLDS(report.errors.at[0], cases[i][3]);
        content_report_free(&report);
    }
}

TEST_MAIN(a_campaign_has_its_own_department_in_every_style,
          squads_sleep_on_beds_beside_items_and_traps_are_in_plain_sight,
          new_rows_for_a_stock_furnishing_replace_its_bed, mistakes_are_named)
