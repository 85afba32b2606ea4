/* Bundling from the disk, and loading or checking what was bundled. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/rng.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "server/cli/check.h"
#include "tests/content/attempt.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

static char *enter_scratch_folder(void)
{
    char *folder = scratch_make();
    ck_assert_int_eq(chdir(folder), 0);
    ck_assert_int_eq(mkdir("cellar", S_IRWXU), 0);
    return folder;
}

static void write_text(const char *path, const char *text)
{
    ck_assert(file_write(path, text, strlen(text), S_IRUSR | S_IWUSR, NULL));
}

static struct attempt attempt_source(struct content_source source, struct buf *bundle)
{
    struct attempt attempt = {0};
    buf_free(bundle);
    if (content_bundle(bundle, &source, &attempt.report))
        attempt.campaign = content_load(bundle->bytes, bundle->size, &attempt.report);
    return attempt;
}

static void expect_refusal(struct content_source source, const char *text)
{
    struct buf bundle = {0};
    struct attempt attempt = attempt_source(source, &bundle);
    expect_only(&attempt.report.errors, text);
    attempt_free(&attempt);
    buf_free(&bundle);
}

START_TEST(stock_campaigns_are_clean_and_only_the_plain_tower_is_ranked)
{
    struct buf bundle = {0};
    for (const char *const *id = content_stock_ids; *id; id++) {
        struct attempt attempt = attempt_source((struct content_source){.stock_id = *id}, &bundle);
        expect_clean(&attempt);
        ck_assert_str_eq(attempt.campaign->id, *id);
        ck_assert_int_eq(content_is_stock_tower(bundle.bytes, bundle.size),
                         id == content_stock_ids);
        attempt_free(&attempt);
    }
    char *folder = enter_scratch_folder();
    write_text("cellar/tuning.json", "{\"packRoom\": 3}");
    struct attempt modded = attempt_source(
        (struct content_source){.stock_id = CONTENT_TOWER, .mod_folder = "cellar"}, &bundle);
    expect_clean(&modded);
    ck_assert_uint_eq(modded.campaign->levels.count, 14);
    ck_assert(!content_is_stock_tower(bundle.bytes, bundle.size));
    attempt_free(&modded);
    buf_free(&bundle);
    scratch_remove(folder);
}

START_TEST(a_bundle_outlives_its_files_and_ignores_where_they_lay)
{
    char *folder = enter_scratch_folder();
    ck_assert_int_eq(mkdir("cellar/maps", S_IRWXU), 0);
    write_text("cellar/campaign.json", "{\"levels\": [\".\\\\maps\\\\a.csv\"]}");
    write_text("cellar/maps/a.csv", ROOM);
    write_text("cellar/maps/a.entities.json", "[{\"type\": \"torch\", \"x\": 2, \"y\": 2}]");
    write_text("cellar/.~lock.a.csv", "junk");
    struct buf bundles[2] = {0};
    struct content_report report = {0};
    ck_assert(content_bundle(&bundles[0], &(struct content_source){.path = "cellar/"}, &report));
    ck_assert_int_eq(chdir("cellar"), 0);
    ck_assert(
        content_bundle(&bundles[1], &(struct content_source){.path = "campaign.json"}, &report));
    ck_assert_uint_eq(bundles[0].size, bundles[1].size);
    ck_assert_mem_eq(bundles[0].bytes, bundles[1].bytes, bundles[0].size);

    ck_assert_int_eq(remove("maps/a.csv"), 0);
    struct attempt attempt = {0};
    attempt.campaign = content_load(bundles[0].bytes, bundles[0].size, &attempt.report);
    buf_free(&bundles[0]);
    buf_free(&bundles[1]);
    expect_clean(&attempt);
    ck_assert_str_eq(attempt.campaign->id, "cellar");
    ck_assert_uint_eq(attempt_plan(&attempt)->placements.count, 1);
    attempt_free(&attempt);
    scratch_remove(folder);
}

START_TEST(one_map_is_a_campaign_with_its_options)
{
    char *folder = enter_scratch_folder();
    write_text("pit.data", "40 40 1 1");
    write_text("pit.entities.json", "[{\"type\": \"stairs\", \"x\": 0, \"y\": 1}]");
    struct buf bundle = {0};
    struct attempt attempt =
        attempt_source((struct content_source){.path = "pit.data", .options.width = 2}, &bundle);
    expect_clean(&attempt);
    expect_drawing(&attempt, "##\n>@\n");
    ck_assert_str_eq(attempt.campaign->id, "pit");
    attempt_free(&attempt);
    buf_free(&bundle);
    expect_refusal((struct content_source){.path = "pit.data", .options.walls = "9-3"}, "--walls");
    scratch_remove(folder);
}

START_TEST(a_folders_id_is_its_whole_name)
{
    char *folder = enter_scratch_folder();
    ck_assert_int_eq(mkdir("attic v1.2", S_IRWXU), 0);
    write_text("attic v1.2/map v1.3.csv", ROOM);
    write_text("attic v1.2/map v1.3.xlsx", "PK\3\4");
    const char *const ids[][2] = {{"attic v1.2", "attic v1.2"},
                                  {"./attic v1.2//", "attic v1.2"},
                                  {"attic v1.2/.", "attic v1.2"},
                                  {"attic v1.2/map v1.3.csv", "map v1.3"}};
    struct buf bundle = {0};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        struct attempt attempt =
            attempt_source((struct content_source){.path = ids[i][0]}, &bundle);
        expect_clean(&attempt);
        ck_assert_str_eq(attempt.campaign->id, ids[i][1]);
        attempt_free(&attempt);
    }
    buf_free(&bundle);
    ck_assert_int_eq(remove("attic v1.2/map v1.3.csv"), 0);
    expect_refusal((struct content_source){.path = "attic v1.2"}, "as CSV");
    expect_refusal((struct content_source){.path = "attic v1.2/map v1.3.xlsx"}, "as CSV");
    scratch_remove(folder);
}

START_TEST(utf_16_and_windows_1252_read_as_plain_files_do)
{
    static const char map[] = "\xff\xfe@\0\t\0\t\0s\0\r\0\n\0";
    char *folder = enter_scratch_folder();
    ck_assert(file_write("cellar/map.csv", map, sizeof map - 1, S_IRUSR, NULL));
    write_text("cellar/entities.json",
               "[{\"type\": \"item\", \"x\": 1, \"y\": 0, \"name\": \"Caf\xe9\"}]");
    struct buf bundle = {0};
    struct attempt attempt = attempt_source((struct content_source){.path = "cellar"}, &bundle);
    expect_drawing(&attempt, "@.>\n");
    ck_assert_str_eq(attempt.campaign->items.at[attempt_plan(&attempt)->placements.at[0].def].name,
                     "Caf\u00e9");
    attempt_free(&attempt);
    buf_free(&bundle);
    scratch_remove(folder);
}

/* Returns the exit code. */
static int run_check(const char *path, bool as_json, struct buf *output)
{
    ck_assert_ptr_nonnull(freopen("output", "w", stdout));
    ck_assert_ptr_nonnull(freopen("errors", "w", stderr));
    int status = check_run(&(struct content_source){.path = path}, as_json);
    fflush(stderr);
    buf_free(output);
    ck_assert(file_read("output", FILE_BYTES_MAX, output, NULL));
    return status;
}

START_TEST(check_draws_what_it_can_and_lists_every_problem)
{
    char *folder = enter_scratch_folder();
    write_text("cellar/map.csv", "w,w,w\n@,,q\n");
    write_text("cellar/entities.json",
               "[{\"type\": \"gazebo\"}, {\"type\": \"torch\", \"x\": 1, \"y\": 1}]");
    struct buf output = {0};
    ck_assert_int_eq(run_check("cellar", false, &output), EXIT_FAILURE);
    ASSERT_HOLDS(buf_text(&output), "y  0 ###\n   1 @i.\n");
    ASSERT_HOLDS(buf_text(&output), "2 errors, 1 warning.");
    buf_free(&output);
    ck_assert(file_read("errors", FILE_BYTES_MAX, &output, NULL));
    ASSERT_HOLDS(buf_text(&output), "gazebo");
    ck_assert_int_eq(run_check("cellar", true, &output), EXIT_FAILURE);
    ASSERT_HOLDS(buf_text(&output), "{\"ok\":false,\"errors\":[\"cellar/map.csv: row 2, column 3");
    ASSERT_HOLDS(buf_text(&output),
                 "\"width\":3,\"height\":2,\"walls\":3,\"entities\":{\"torch\":1}");
    ck_assert_int_eq(run_check(CONTENT_TOWER, true, &output), EXIT_SUCCESS);
    ASSERT_HOLDS(buf_text(&output), "{\"ok\":true,\"errors\":[],\"warnings\":[]");
    buf_free(&output);
    scratch_remove(folder);
}

START_TEST(what_cannot_be_bundled_is_refused)
{
    char *folder = enter_scratch_folder();
    expect_refusal((struct content_source){.path = "attic"}, "attic");
    expect_refusal((struct content_source){.stock_id = "towre"}, "did you mean \"tower\"?");
    expect_refusal((struct content_source){.stock_id = "tower", .mod_folder = "cellar"}, "no mod");

    const struct content_source cellar = {.path = "cellar"};
    write_text("outside.csv", ROOM);
    ck_assert_int_eq(symlink("../outside.csv", "cellar/map.csv"), 0);
    expect_refusal(cellar, "outside its folder");
    ck_assert_int_eq(remove("cellar/map.csv"), 0);
    ck_assert_int_eq(mkfifo("cellar/map.csv", S_IRWXU), 0);
    expect_refusal(cellar, "not a plain file");
    write_text("cellar/map.csv", "");
    ck_assert_int_eq(truncate("cellar/map.csv", FILE_BYTES_MAX + 1), 0);
    expect_refusal(cellar, "16 MiB");
    scratch_remove(folder);
}

START_TEST(a_damaged_bundle_loads_or_says_why_not)
{
    static const char likely_bytes[] = "0123456789-\"{}[],:=@#\n \xff";
    struct rng rng = rng_stream(1, 0);
    for (int round = 0; round < 100; round++) {
        struct buf bundle = {0};
        struct attempt attempt = {0};
        ck_assert(content_bundle(&bundle, &(struct content_source){.stock_id = "heist"},
                                 &attempt.report));
        for (int blows = 0; blows < 4; blows++) {
            int at = rng_below(&rng, (int)bundle.size);
            bundle.bytes[at] = likely_bytes[rng_below(&rng, sizeof likely_bytes)];
        }
        size_t size = round % 10 ? bundle.size : (size_t)rng_below(&rng, (int)bundle.size);
        attempt.campaign = content_load(bundle.bytes, size, &attempt.report);
        ck_assert_int_eq(!attempt.campaign, attempt.report.errors.count > 0);
        attempt_free(&attempt);
        buf_free(&bundle);
    }
}

TEST_MAIN(stock_campaigns_are_clean_and_only_the_plain_tower_is_ranked,
          a_bundle_outlives_its_files_and_ignores_where_they_lay, a_folders_id_is_its_whole_name,
          one_map_is_a_campaign_with_its_options, utf_16_and_windows_1252_read_as_plain_files_do,
          check_draws_what_it_can_and_lists_every_problem, what_cannot_be_bundled_is_refused,
          a_damaged_bundle_loads_or_says_why_not)
