/* What is said of files that are wrong, and what is not said of files that are right. */
#include "tests/content/attempt.h"
#include "tests/support/suite.h"

#define WITH_RULES(rules)                                                                          \
    {"map.csv", ROOM},                                                                             \
    {                                                                                              \
        "campaign.json", "{'levels': [{'map': 'map.csv', 'rules': " rules "}]}"                    \
    }

struct problem {
    struct content_file files[4];
    const char *text; /* Part of the only problem that there should be. */
};

#define WITH_MOD(name, text)                                                                       \
    {"map.csv", ROOM},                                                                             \
    {                                                                                              \
        "mod/" name, text                                                                          \
    }

#define WITH_HOOK(fields)                                                                          \
    WITH_MOD("courses.json", "[{'name': 'Filing', 'text': 'A.', 'hooks': {" fields "}}]")

static const struct problem errors[] = {
    {{WITH_HOOK("'on': 'shvoe', 'effects': []")}, "shove"},
    {{WITH_HOOK("'on': 'hit'")}, "\"effects\" is missing"},
    {{WITH_HOOK("'on': 'hit', 'youAre': 'asleep', 'effects': []")}, "youAre"},
    {{WITH_HOOK("'on': 'wait', 'targetIs': 'soaked', 'effects': []")}, "no target to ask about"},
    {{WITH_HOOK("'on': 'kill', 'effects': {'do': 'heal', 'amount': 5}")}, "give that an \"aim\""},
    {{WITH_HOOK("'on': 'hit', 'effects': {'do': 'sleep', 'aim': 'nearest'}")}, "\"radius\""},
    {{WITH_HOOK("'on': 'hit', 'effects': {'do': 'grant', 'amount': 1}")}, "needs an \"item\""},
    {{WITH_MOD("courses.json", "[{'name': 'Triage', 'kit': 'mender'}]")}, "mend"},
    {{WITH_MOD("courses.json", "[{'name': 'Triage', 'needs': 'Triage'}]")}, "never be offered"},
    {{WITH_MOD("courses.json", "[{'name': 'Triage', 'perks': {'cleave': -1}}]")}, "cleave"},
    {{{"map.csv", "\nw,w\nq,s\n"}},
     "draft/map.csv: row 3, column 1 (x 0, y 1): unknown cell code \"q\""},
    {{{"map.csv", "My dungeon\n" ROOM}}, "title"},
    {{{"map.csv", "@,Gold Key,s\n"}}, "unknown cell code \"Gold Key\""},
    {{{"map.csv", "@,Micro Moose,s\n"}}, "did you mean \"Micro Mouse\"?"},
    {{{"map.csv", "@,Shredder,s\n"}}, "write \"terrain Shredder\" or \"monster Shredder\""},
    {{WITH_RULES("[{'on': 'death', 'do': 'win'}]")}, "did you mean \"kill\"?"},
    {{WITH_RULES("[{'on': 'kill', 'then': 'win'}]")}, "did you mean \"do\"?"},
    {{WITH_RULES("[{'on': 'kill', 'name': 'Dust Bog', 'do': 'win'}]")}, "\"Dust Bug\""},
    {{WITH_RULES("[{'on': 'kill', 'do': {'go': 'map'}}]")}, "cannot send anybody away"},
    {{WITH_RULES("[{'on': 'pickUp', 'do': 'refuse'}]")}, "cannot be refused"},
    {{WITH_RULES("[{'on': 'kill', 'if': {'players': 9}, 'do': 'win'}]")}, "from 1 to 8"},
    {{{"map.csv", "1,2\n2,2\n"}}, "--walls"},
    {{{"map.csv", "w,w\n"}}, "no floor"},
    {{{"map.csv", "\n"}}, "empty"},
    {{{"map.csv", "PK\3\4"}}, ".xlsx"},
    {{{"map.data", "1 1 1 1"}}, "--width"},
    {{{"map.data", "1 1 1\n1 1\n"}}, "row 2 has 2 values"},
    {{{"map.data", "1 1\n1 -3\n"}}, "row 2, column 2"},
    {{{"notes.txt", ""}}, "no map"},
    {{{"map.xlsx", ""}}, "draft/map.xlsx: this is no level, since it is a spreadsheet's"},
    {{{"map.ODS", ""}}, "save the sheet as CSV"},
    {{{"map.tmx", ""}}, "Export As"},
    {{{"map.tsv", ""}}, "end its name in .csv"},
    {{{"map.csv", "<?xml?>\n<map width=\"2\">\n1,2\n</map>"}}, "Export As"},
    {{{"campaign.json", "{'levels': ['a.json']}"}, {"a.json", "{'tilewidth': 8}"}},
     "a Tiled map has"},
    {{{"campaign.json", "{'levels': ['a.tmx']}"}, {"a.tmx", "<map/>"}}, "Export As"},
    {{{"campaign.json", "{'levels': ['a.csv']}"}, {"a.xlsx", ""}}, "save the sheet as CSV"},
    {{{"map.csv", "x,x,x\n@,x,s\n"}}, "(floor) (the first of 4 like this)"},
    {{{"map.csv", "-1,x\n7,x\n"}}, "the first of 2"},
    {{{"map.csv", "w w w\nw @ w\n  s\nw   w\n"}}, "the first of 3"},
    {{{"map.data", "1 x\nx x\n"}}, "the first of 3"},
    {{{"campaign.json", "{'levels': ['a.txt']}"}, {"a.txt", "@QQ\nQ.>"}}, "the first of 3"},
    {{{"campaign.json", "{'levels': ['a.txt']}"}, {"a.txt", "t = trap \"Rake9\"\n@ttt>"}},
     "the first of 3"},
    {{IN_ROOM("[{'id': 6, 'type': 'chest', 'x': 2, 'y': 2, 'itemId': 80}]")},
     "draft/entities.json: entity 6 (chest), line 1: itemId 80 matches no entity"},
    {{IN_ROOM("[{'type': 'chest', 'x': 2, 'y': 2, 'itemId': 1}, {'id': 1, 'type': 'item'},"
              " {'id': 1, 'type': 'torch', 'x': 1, 'y': 2}]")},
     "more than one"},
    {{IN_ROOM("[\n{'type': 'monstre', 'x': 2, 'y': 2}]")},
     "line 2: unknown type \"monstre\"; did you mean \"monster\"?"},
    {{IN_ROOM("[{'type': 'torch', 'x': 1.5, 'y': 2}]")}, "\"x\" must be a whole number"},
    {{IN_ROOM("[{'type': 'torch', 'x': 1, 'X': 2, 'y': 2}]")}, "twice"},
    {{IN_ROOM("[{'type': 'monster', 'x': 2, 'y': 2, 'minAttack': 5, 'maxAttack': 4}]")}, "swap"},
    {{IN_ROOM("[{'type': 'monster', 'x': 2, 'y': 2, 'speed': 0}]")}, "\"speed\" must be"},
    {{WITH_RULES("[{'on': 'enter', 'do': {'open': 'Gate'}}]"), {"entities.json", "[{},]"}},
     "comma"},
    {{WITH_RULES("[{'on': 'enter', 'do': {'mesage': 'Hi'}}]")},
     "level 0, rule 1, line 1: unknown action \"mesage\"; did you mean \"message\"?"},
    {{WITH_RULES("[{'on': 'enter', 'iff': {'has': 'Broom'}, 'do': 'win'}]")},
     "unknown field \"iff\""},
    {{WITH_RULES("[{'on': 'step', 'do': 'win'}]")}, "say what this is about"},
    {{WITH_RULES("[{'on': 'enter', 'if': {'has': 'Brom'}, 'do': 'win'}]")}, "\"Broom\""},
    {{WITH_RULES("[{'on': 'enter', 'do': {'go': 'Attic'}}]")}, "no level named \"Attic\""},
    {{{"campaign.json", "{'levels': ['../map.csv']}"}}, "outside"},
    {{{"campaign.json", "{'levels': ['mpa.csv']}"}, {"map.csv", ROOM}},
     "did you mean \"map.csv\"?"},
    {{{"campaign.json", "{'levels': []}"}}, "from 1 to 256"},
    {{{"campaign.json", "{'version': 2, 'levels': [{'generate': 'any'}]}"}}, "upgrade"},
    {{WITH_MOD("monsters.json", "[{'name': 'Spy', 'glyph': '@'}]")}, "only players"},
    {{WITH_MOD("monsters.json", "[{'name': 'Cat', 'glyph': '\u732b'}]")}, "one column"},
    {{WITH_MOD("monsters.json", "[{'name': 'Cat'}, {'name': 'CAT'}]")}, "twice"},
    {{WITH_MOD("monsters.json", "[{'name': 'Cat', 'onHit': {'do': 'summon'}}]")},
     "needs a \"monster\""},
    {{WITH_MOD("items.json", "[{'name': 'Mop', 'maxAttack': 3}]")}, "\"type\""},
    {{WITH_MOD("tuning.json", "{'spikesTurns': 0}")}, "mod/tuning.json"},
    {{WITH_MOD("vaults/box.txt", "###\n#@#\n###\n")}, "way in"},
};

START_TEST(each_error_is_named_once)
{
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        struct attempt attempt = attempt_load(errors[i].files, NULL);
        expect_only(&attempt.report.errors, errors[i].text);
        ck_assert_ptr_null(attempt.campaign);
        attempt_free(&attempt);
    }
}

#define DRAWN(drawing, rules)                                                                      \
    {"a.txt", "L = lockedDoor\nk = item \"Key\"\nF = fakeWall\nG = wall \"Gate\"\n"                \
              "_ = trigger target=Gate\nC = chest item=Key\nS = signpost \"Sign\"\n" drawing},     \
    {                                                                                              \
        "campaign.json", "{'levels': [{'map': 'a.txt', 'rules': " rules "}]}"                      \
    }

static const struct problem warnings[] = {
    {{{"map.csv", "w,w\nw,\n"}}, "no stairs"},
    {{{"map.csv", "Monster Mansion\n@,s\n"}}, "if this row is a title"},
    {{{"map.csv", "@,Dust Bug health=3,s\n"}}, "did you mean \"hp\"?"},
    {{IN_ROOM("[{'type': 'player', 'x': 2, 'y': 2, 'Health': 5}]")}, "did you mean \"hp\"?"},
    {{WITH_MOD("monsters.json", "[{'name': 'Cat', 'hit_points': 5}]")}, "did you mean \"hp\"?"},
    {{WITH_MOD("items.json", "[{'name': 'Broom', 'cost': 5}]")}, "did you mean \"price\"?"},
    {{DRAWN("@G>", "[{'on': 'pickUp', 'name': 'Cardboard Box', 'do': {'open': 'Gate'}}]")},
     "cannot be reached"},
    {{DRAWN(
         "@k>",
         "[{'on': 'bump', 'terrain': 'stairs', 'if': {'everyoneHas': 'Key'}, 'else': 'refuse'}]")},
     "only 1 player"},
    {{{"map.csv", "@,s\n\nw,w\n"}}, "row 2 is a blank line"},
    {{{"map.csv", "7,7,7\n-1,-1,\n"}, {"entities.json", "[{'type': 'stairs', 'x': 0, 'y': 1}]"}},
     "x 2, y 1 has no tile id"},
    {{{"map.csv", "@,@,@,s\n"}}, "the first of 2"},
    {{{"map.csv", "@,w,s,s,s\n"}}, "the first of 3"},
    {{{"map.csv", "@,-1,s,7,7\n"}}, "tile 7 has no name"},
    {{{"a_Walls.csv", ROOM}, {"a.tmx", ""}, {"b.xlsx", ""}}, "b.xlsx: this is no level"},
    {{{"2.csv", ROOM}, {"10.csv", ROOM}}, "10.csv comes before 2.csv"},
    {{{"map.csv", ROOM}, {"entites.json", ""}}, "did you mean \"entities.json\"?"},
    {{{"a.csv", ROOM}, {"b.csv", ROOM}, {"entities.json", "[]"}}, "NAME.entities.json"},
    {{IN_ROOM("[{'type': 'player', 'x': 0, 'y': 0}]")}, "in a wall"},
    {{IN_ROOM("[{'type': 'torch', 'x': 6, 'y': 2}]")}, "outside the map"},
    {{IN_ROOM("[{'type': 'player', 'x': -1, 'y': 2}]")}, "outside the map"},
    {{IN_ROOM("[{'type': 'trigger', 'x': 2, 'y': 2, 'target': 'Gaet'},"
              " {'type': 'door', 'x': 3, 'y': 2, 'name': 'Gate'}]")},
     "did you mean \"Gate\"?"},
    {{IN_ROOM("[{'type': 'torch', 'x': 2, 'y': 2}, {'type': 'spikes', 'x': 2, 'y': 2}]")},
     "also holds entity #1 (torch)"},
    {{IN_ROOM("[{'type': 'player', 'x': 2, 'y': 2, 'defense': 3}]")}, "did you mean \"defence\"?"},
    {{IN_ROOM("[{'type': 'monster', 'x': 2, 'y': 2, 'name': 'Micro Moose'}]")}, "\"Micro Mouse\"?"},
    {{IN_ROOM("[{'type': 'item', 'x': 2, 'y': 2}]")}, "left to chance"},
    {{WITH_RULES("[{'on': 'enter', 'if': {'flag': 'lit'}, 'do': 'win'}]")}, "no rule sets"},
    {{WITH_MOD("items.json", "[{'name': 'Tea', 'type': 'supply', 'effects': {'do': 'heal'}}]")},
     "\"amount\""},
    {{DRAWN("@#>", "[]")}, "stairs at x 2, y 0 cannot be reached"},
    {{DRAWN("@S>", "[]")}, "stairs at x 2, y 0 cannot be reached"},
    {{DRAWN(">@Lk", "[]")}, "Key at x 3, y 0 cannot be reached"},
    {{DRAWN(">@G_", "[]")}, "x 3, y 0 cannot be reached"},
    {{DRAWN(">@C", "[]")}, "no key"},
    {{DRAWN("k@LL>", "[]")}, "2 locked doors and chests, and keys for only 1"},
    {{DRAWN("S@G>#",
            "{'on': 'bump', 'name': 'Sign', 'if': {'has': 'Broom'}, 'do': {'open': 'Gate'}}")},
     "stairs"},
};

START_TEST(each_warning_is_named_once)
{
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        struct attempt attempt = attempt_load(warnings[i].files, NULL);
        expect_only(&attempt.report.warnings, warnings[i].text);
        ck_assert_ptr_nonnull(attempt.campaign);
        attempt_free(&attempt);
    }
}

START_TEST(keys_triggers_fake_walls_and_rules_open_the_way)
{
    const struct content_file ways[][3] = {
        {DRAWN("kF@L>", "[]")},
        {DRAWN("_L@k#\n#G###\n#>###", "[]")},
        {DRAWN("S@G>",
               "[{'on': 'step', 'x': 1, 'y': 0, 'if': {'flag': 'read'}, 'do': {'open': 'Gate'}},"
               " {'on': 'bump', 'name': 'Sign', 'do': {'set': 'read'}}]")},
        {DRAWN("@L>", "{'on': 'enter', 'do': {'give': 'Key'}}")},
        {DRAWN("Ck@L>", "[]")},
        {DRAWN("Sk@LL>", "{'on': 'bump', 'name': 'Sign', 'do': {'give': 'Key'}}")},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        struct attempt attempt = attempt_load(ways[i], NULL);
        expect_clean(&attempt);
        attempt_free(&attempt);
    }
}

START_TEST(a_chest_whose_item_is_skipped_is_empty)
{
    const struct content_file files[] = {
        IN_ROOM("[{'type': 'chest', 'x': 2, 'y': 2, 'itemId': '7'}, {'id': 7, 'type': 'sword'},"
                " {'type': 'item', 'name': 'Key', 'x': 3, 'y': 2}]"),
        {0}};
    struct attempt attempt = attempt_load(files, &(struct map_options){.skip_unknown = true});
    ck_assert_ptr_nonnull(attempt.campaign);
    ck_assert_int_eq(attempt_plan(&attempt)->placements.at[0].def, DEF_NONE);
    ck_assert_uint_eq(attempt.report.warnings.count, 2);
    ASSERT_HOLDS(attempt.report.warnings.at[1], "this chest is empty");
    attempt_free(&attempt);
}

START_TEST(the_limits_are_exact)
{
    for (int excess = 0; excess <= 1; excess++) {
        char *wide = text_repeated("s", ",", MAP_SIDE_MAX - 1 + excess, "\n");
        char *tall = text_repeated("s\n", ",\n", MAP_SIDE_MAX - 1 + excess, "");
        char *crowd =
            text_repeated("[", "{'type': 'torch', 'x': 2, 'y': 2},",
                          LEVEL_ENTITIES_MAX - 1 + excess, "{'type': 'torch', 'x': 2, 'y': 2}]");
        struct attempt attempts[] = {ATTEMPT({"map.csv", wide}), ATTEMPT({"map.csv", tall}),
                                     ATTEMPT(IN_ROOM(crowd))};
        for (size_t i = 0; i < COUNT_OF(attempts); i++) {
            if (excess)
                expect_only(&attempts[i].report.errors, "limit");
            else
                ck_assert_ptr_nonnull(attempts[i].campaign);
            attempt_free(&attempts[i]);
        }
        free(wide);
        free(tall);
        free(crowd);
    }
}

START_TEST(a_whole_map_of_one_mistake_hides_no_other)
{
    char *row = text_repeated("", "x,", MAP_SIDE_MAX - 1, "x\n");
    char *map = text_repeated("", row, MAP_SIDE_MAX - 1, "X\n");
    struct attempt attempt = ATTEMPT({"map.csv", map}, {"entities.json", "[{}]"});
    ck_assert_uint_eq(attempt.report.errors.count, 3);
    ASSERT_HOLDS(attempt.report.errors.at[0], "the first of 65280 like");
    ASSERT_HOLDS(attempt.report.errors.at[1], "\"X\"");
    ASSERT_HOLDS(attempt.report.errors.at[2], "needs a \"type\"");
    attempt_free(&attempt);
    free(map);
    free(row);
}

START_TEST(after_ten_of_a_kind_the_rest_share_a_line)
{
    char *trees = text_repeated("[", "{'type': 'tree'},", 99, "{'type': 'tree'}]");
    struct attempt attempts[] = {ATTEMPT({"map.csv", "@,a,b,c,d,e,f,g,h,i,j,k,l,n\n"}),
                                 ATTEMPT(IN_ROOM(trees))};
    const char *const counts[] = {"the first of 3 like", "the first of 90 like"};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        ck_assert_uint_eq(attempts[i].report.errors.count, 11);
        ASSERT_HOLDS(attempts[i].report.errors.at[10], counts[i]);
        attempt_free(&attempts[i]);
    }
    free(trees);
}

START_TEST(a_vast_list_is_refused_before_it_is_parsed)
{
    char *zeros = text_repeated("[", "0,", 500000, "0]");
    struct attempt attempt = ATTEMPT(IN_ROOM(zeros));
    expect_only(&attempt.report.errors, "500000 values");
    attempt_free(&attempt);
    free(zeros);
}

TEST_MAIN(each_error_is_named_once, each_warning_is_named_once,
          keys_triggers_fake_walls_and_rules_open_the_way, a_chest_whose_item_is_skipped_is_empty,
          the_limits_are_exact, a_whole_map_of_one_mistake_hides_no_other,
          after_ten_of_a_kind_the_rest_share_a_line, a_vast_list_is_refused_before_it_is_parsed)
