/* The content that version 1 stored with its runs loads today, and still would if the game had
 * gained a tuning number, a monster's field and a whole file since. */
#include <sqlite3.h>
#include <zlib.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/definitions/definitions.h"
#include "tests/content/attempt.h"
#include "tests/support/suite.h"

enum { STORED_BYTES_MAX = 1 << 20, KIND_COUNT = DEFINITION_KIND_COUNT + 1 };

typedef VEC(struct buf) bundle_list;

static bundle_list read_stored_bundles(void)
{
    sqlite3 *db = NULL;
    sqlite3_stmt *rows = NULL;
    ck_assert_int_eq(sqlite3_open_v2("file:" TEST_SOURCE_DIR
                                     "/tests/fixtures/v1/mischief.db?immutable=1",
                                     &db, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL),
                     SQLITE_OK);
    ck_assert_int_eq(sqlite3_prepare_v2(db, "SELECT deflated FROM contents", -1, &rows, NULL),
                     SQLITE_OK);
    bundle_list bundles = {0};
    while (sqlite3_step(rows) == SQLITE_ROW) {
        uLongf size = STORED_BYTES_MAX;
        Bytef *bytes = mem_alloc(size, 1);
        const Bytef *deflated = sqlite3_column_blob(rows, 0);
        ck_assert_int_eq(uncompress(bytes, &size, deflated, (uLong)sqlite3_column_bytes(rows, 0)),
                         Z_OK);
        buf_add(VEC_PUSH(&bundles), bytes, size);
        free(bytes);
    }
    sqlite3_finalize(rows);
    sqlite3_close(db);
    ck_assert_uint_gt(bundles.count, 0);
    return bundles;
}

static void free_bundles(bundle_list *bundles)
{
    VEC_EACH (struct buf, bundle, bundles)
        buf_free(bundle);
    VEC_FREE(bundles);
}

START_TEST(what_version_1_stored_loads_without_a_word)
{
    bundle_list bundles = read_stored_bundles();
    VEC_EACH (struct buf, bundle, &bundles) {
        struct attempt attempt = {0};
        attempt.campaign = content_load(bundle->bytes, bundle->size, &attempt.report);
        ck_assert_msg(attempt.campaign, "%s; give what is new a `since` and a `before`",
                      attempt.report.errors.at[0]);
        attempt_free(&attempt);
    }
    free_bundles(&bundles);
}

/* The made-up fields have no members of their own, so they borrow some that are otherwise left. */
enum { LUCK_OFFSET = offsetof(struct campaign, player_stats.agility) };
static const struct file_field new_monster_field =
    FILE_FIELD("smell", field_int, struct monster_def, rarity.max_floor, .high = 99, .since = 2,
               .before = "8");
static const struct file_field weather_fields[] = {
    INT_FIELD("rain", struct campaign, player_stats.defence, 0, 99), {0}};

static void extend(struct definition_kind *kind, struct file_field *fields, struct file_field added)
{
    size_t count = 0;
    for (; kind->fields[count].key; count++)
        fields[count] = kind->fields[count];
    fields[count] = added;
    kind->fields = fields;
}

/* Loads the definitions as a later release would, with `since` as given. */
static struct attempt load_later(const struct buf *bundle, int since)
{
    struct definition_kind kinds[KIND_COUNT] = {
        [DEFINITION_KIND_COUNT] = {.file = "weather.json",
                                   .fields = weather_fields,
                                   .since = since,
                                   .before = "{\"rain\": 9}"}};
    struct file_field tuning_fields[TABLE_FIELDS_MAX + 1] = {0};
    struct file_field monster_fields[TABLE_FIELDS_MAX + 1] = {0};
    for (size_t i = 0; i < DEFINITION_KIND_COUNT; i++) {
        kinds[i] = definition_kinds[i];
        if (str_equal(kinds[i].file, "tuning.json"))
            extend(&kinds[i], tuning_fields,
                   (struct file_field){"luck", field_int, LUCK_OFFSET - kinds[i].offset, .high = 99,
                                       .since = since, .before = "7"});
        if (str_equal(kinds[i].file, "monsters.json"))
            extend(&kinds[i], monster_fields, new_monster_field);
    }
    struct attempt attempt = {0};
    struct load_context context;
    ck_assert(context_open(&context, bundle->bytes, bundle->size, &attempt.report));
    definitions_load(&context, kinds, KIND_COUNT);
    attempt.campaign = context.campaign;
    context_free(&context);
    return attempt;
}

START_TEST(newer_fields_and_files_are_as_they_were_before)
{
    bundle_list bundles = read_stored_bundles();
    VEC_EACH (struct buf, bundle, &bundles) {
        /* What a mod of that time happened to have under the new names meant nothing. */
        static const char tuning[] = "{\"luck\": \"lots\"}";
        static const char monsters[] = "[{\"name\": \"Hen\"}]";
        bundle_add(bundle, BUNDLE_MOD, "weather.json", "", 0);
        bundle_add(bundle, BUNDLE_MOD, "tuning.json", tuning, strlen(tuning));
        bundle_add(bundle, BUNDLE_MOD, "monsters.json", monsters, strlen(monsters));
        struct attempt attempt = load_later(bundle, 2);
        ck_assert_uint_eq(attempt.report.errors.count, 0);
        ck_assert_int_eq(attempt.campaign->player_stats.agility, 7);
        ck_assert_int_eq(attempt_monster(&attempt, "Hen")->rarity.max_floor, 8);
        ck_assert_int_eq(attempt.campaign->player_stats.defence, 9);
        attempt_free(&attempt);
    }
    free_bundles(&bundles);
}

START_TEST(without_since_they_would_be_missed)
{
    bundle_list bundles = read_stored_bundles();
    struct attempt attempt = load_later(bundles.at, 0);
    ck_assert_uint_eq(attempt.report.errors.count, 2);
    ASSERT_HOLDS(attempt.report.errors.at[0], "weather.json is missing");
    ASSERT_HOLDS(attempt.report.errors.at[1], "\"luck\" is missing");
    attempt_free(&attempt);
    free_bundles(&bundles);
}

/* A run that was begun on such a map must find the same floor under its feet. */
START_TEST(a_version_1_bundle_still_skips_named_tiles)
{
    static const char map[] = "7,w,7\n-1,-1,-1\n";
    bundle_list bundles = read_stored_bundles();
    bundle_entries stored = {0};
    int version = 0;
    ck_assert(bundle_open(bundles.at[0].bytes, bundles.at[0].size, &version, &stored));
    for (version = 1; version <= 2; version++) {
        struct buf bundle = {0};
        if (version == 1)
            buf_add_text(&bundle, "MSCB\1");
        else
            bundle_begin(&bundle);
        VEC_EACH (const struct bundle_entry, entry, &stored)
            if (version == 1 && bundle_name_in(entry, BUNDLE_STOCK))
                bundle_add(&bundle, "", entry->name, entry->bytes, entry->size);
        bundle_add_setting(&bundle, BUNDLE_ID, "cellar");
        bundle_add_options(&bundle, &(struct map_options){.skip_unknown = true});
        bundle_add(&bundle, BUNDLE_CAMPAIGN, "map.csv", map, strlen(map));
        struct attempt attempt = {0};
        attempt.campaign = content_load(bundle.bytes, bundle.size, &attempt.report);
        expect_drawing(&attempt, version == 1 ? "#.#\n.@.\n" : "###\n.@.\n");
        attempt_free(&attempt);
        buf_free(&bundle);
    }
    VEC_FREE(&stored);
    free_bundles(&bundles);
}

TEST_MAIN(what_version_1_stored_loads_without_a_word, a_version_1_bundle_still_skips_named_tiles,
          newer_fields_and_files_are_as_they_were_before, without_since_they_would_be_missed)
