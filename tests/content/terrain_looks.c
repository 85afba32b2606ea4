/* The stock terrain can be told apart, in any common font and in ASCII. */
#include "common/base/str.h"
#include "server/sim/definitions/campaign.h"
#include "tests/support/campaigns.h"
#include "tests/support/suite.h"

/* Of code page 437, so the Linux console has them. DejaVu Sans Mono has them too, and Unicode makes
 * none of them wide. */
static const char safe_glyphs[] = "~·∙°≈≡∞÷±√§‼⌠∩δπΘΦ↑↓→←▲▼◄○▄☼♣♪♫╥╓Σφτ▀▌▐◙£╨╦╧╤⌐ƒσ╫¥";

START_TEST(every_glyph_is_in_common_fonts_and_none_passes_for_a_monster)
{
    struct campaign *tower = campaign_from_stock("tower");
    ck_assert_uint_gt(tower->materials.count, 0);
    VEC_EACH (const struct material_def, def, &tower->materials) {
        ck_assert_msg(strstr(safe_glyphs, def->look.glyph), "%s has a rare glyph", def->id);
        VEC_EACH (const struct monster_def, monster, &tower->monsters)
            ck_assert_msg(!str_equal(monster->look.ascii, def->look.ascii), "%s looks like %s",
                          def->id, monster->name);
    }
    content_free(tower);
}

START_TEST(no_two_kinds_look_alike)
{
    struct campaign *tower = campaign_from_stock("tower");
    VEC_EACH (const struct material_def, a, &tower->materials) {
        for (const struct material_def *b = tower->materials.at; b < a; b++) {
            bool shares_character =
                str_equal(a->look.ascii, b->look.ascii) || str_equal(a->look.glyph, b->look.glyph);
            bool is_alike = shares_character && str_equal(a->look.colour, b->look.colour) &&
                            a->dangerous == b->dangerous;
            ck_assert_msg(!is_alike || str_equal(a->name, b->name), "%s looks like %s", a->id,
                          b->id);
        }
    }
    content_free(tower);
}

START_TEST(objects_differ_by_more_than_colour)
{
    struct campaign *tower = campaign_from_stock("tower");
    VEC_EACH (const struct material_def, a, &tower->materials)
        for (const struct material_def *b = tower->materials.at; b < a; b++)
            if (a->layer == LAYER_OBJECT && str_equal(a->look.glyph, b->look.glyph))
                ck_assert_str_eq(a->name, b->name);
    content_free(tower);
}

START_TEST(the_legend_says_how_a_terrain_looks_and_what_it_is_good_for)
{
    struct campaign *tower = campaign_from_stock("tower");
    int found = 0;
    VEC_EACH (const struct material_def, def, &tower->materials) {
        const struct legend_entry *entry = &def->code.entry;
        found += str_equal(def->id, "fire") && str_equal(entry->background, "red") &&
                 str_equal(entry->motion, "flicker");
        found += str_equal(def->id, "ash") && !entry->reacts && !entry->motion[0];
        found += str_equal(def->id, "canister") && entry->reacts && entry->rolls;
        found += str_equal(def->id, "cabinet") && entry->landmark;
    }
    ck_assert_int_eq(found, 4);
    content_free(tower);
}

TEST_MAIN(every_glyph_is_in_common_fonts_and_none_passes_for_a_monster, no_two_kinds_look_alike,
          objects_differ_by_more_than_colour,
          the_legend_says_how_a_terrain_looks_and_what_it_is_good_for)
