/* The building on the screen: its terrain, and the keys that use it. */
#include "client/ui/draw/palette.h"
#include "tests/ui/building_rig.h"

static void refuse_for_no_direction(struct rig *rig)
{
    STR_COPY(rig->extra.refused, "no_direction");
    rig_answer(rig);
}

START_TEST(shove_and_close_ask_which_way_only_when_told_to)
{
    struct rig *rig = rig_in_building();
    rig_show(rig);
    ASSERT_HIDES(rig, "close");
    lay_one(rig, OPEN_DOOR, 4, 5);
    rig_add_monster(rig, "Rat", (struct pos){6, 5});
    rig_show(rig);
    ASSERT_SHOWS(rig, "S shove  C close");
    rig_type(rig, "C");
    rig_answer(rig);
    rig_type(rig, "S");
    ASSERT_ASKED(rig, "close; shove; ");
    refuse_for_no_direction(rig);
    ASSERT_SHOWS(rig, "Shove which way?");
    ck_assert_uint_eq(wash_at(rig, 6, 5), WASH_SELECTED);
    rig_type(rig, "l");
    ASSERT_ASKED(rig, "shove e; ");
    rig_answer(rig);

    rig_type(rig, "C");
    refuse_for_no_direction(rig);
    ASSERT_SHOWS(rig, "Close which door?");
    rig_type(rig, "\033");
    ASSERT_ASKED(rig, "close; ");
    ASSERT_HIDES(rig, "which");
    rig_free(rig);
}

START_TEST(a_direction_typed_ahead_answers_the_question)
{
    struct rig *rig = rig_in_building();
    rig_type(rig, "Ch");
    ASSERT_ASKED(rig, "close; ");
    refuse_for_no_direction(rig);
    ASSERT_ASKED(rig, "close w; ");
    rig_free(rig);
}

START_TEST(a_finger_shoves_and_snaps_its_aim_to_an_object)
{
    struct rig *rig = rig_in_building();
    rig_add_monster(rig, "Rat", (struct pos){4, 5});
    lay_one(rig, CANISTER, 12, 5);
    rig->world.you.can_shoot = true;
    rig_show(rig);
    rig_resize(rig, (struct size){40, 24}, true);
    rig_click(rig, rig_find(rig, "shove"));
    refuse_for_no_direction(rig);
    rig_click(rig, on_screen(rig, 3, 5));
    ASSERT_ASKED(rig, "shove; shove w; ");
    rig_answer(rig);

    rig_press_button(rig, "Shoot");
    answer_look(rig, "", "", false);
    rig_click(rig, on_screen(rig, 13, 5));
    rig_click(rig, on_screen(rig, 11, 5));
    ck_assert_ptr_nonnull(strstr(rig_take_asked(rig), "look 0/12,5 shoot; shoot 12,5; "));
    rig_free(rig);
}

START_TEST(a_tap_to_walk_does_not_stray_into_an_object_or_a_fire)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, CANISTER, 12, 5);
    lay_one(rig, FIRE, 9, 8);
    rig_show(rig);
    rig_resize(rig, (struct size){40, 24}, true);
    rig_click(rig, on_screen(rig, 13, 5));
    STR_COPY(rig->extra.stop, "arrived");
    rig_answer(rig);
    rig_click(rig, on_screen(rig, 9, 8));
    ASSERT_ASKED(rig, "travel 13,5; look 0/9,8; ");
    rig_free(rig);
}

START_TEST(a_stored_binding_outranks_a_new_default)
{
    struct settings settings;
    struct failure failure;
    settings_default(&settings);
    ck_assert(
        settings_parse(&settings, "{\"keys\": {\"search\": \"S\", \"map\": \"C\"}}", &failure));
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'S'), ACTION_SEARCH);
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'C'), ACTION_MAP);
    ck_assert(settings_parse(&settings, "{\"preset\": \"wasd\"}", &failure));
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'C'), ACTION_CHARACTER);
    ck_assert_int_eq(bindings_find(&settings.bindings, PLACE_GAME, 'b'), ACTION_SHOVE);
}

START_TEST(the_map_leans_toward_a_monster_beyond_its_edge)
{
    struct rig *rig = rig_in_building();
    rig_resize(rig, (struct size){40, 14}, false);
    rig_show(rig);
    rig_add_monster(rig, "Rat", (struct pos){5, 9})->look = (struct appearance){"&", "&", "red"};
    rig_show(rig);
    size_t cell = size_index(rig->canvas.size, on_screen(rig, 5, 9));
    ck_assert_int_eq(rig->canvas.cells[cell].character, '&');
    rig_free(rig);
}

START_TEST(an_opening_is_on_the_rule_until_something_matters_more)
{
    struct rig *rig = rig_in_building();
    rig_resize(rig, (struct size){40, 14}, false);
    STR_COPY(rig->world.you.opening, "Shove: Rat into shredder");
    rig_show(rig);
    ASSERT_SHOWS(rig, "Shove: Rat into shredder");
    rig->world.you.low_health = true;
    rig_show(rig);
    ASSERT_SHOWS(rig, "LOW HEALTH!");
    rig_free(rig);
}

static void add_wave(struct rig *rig, const char *kind, struct pos at, int radius)
{
    struct event *event = rig_add_event(rig, kind, "");
    event->has_at = true;
    event->at = at;
    event->radius = radius;
}

START_TEST(a_noise_and_an_arc_flash_briefly_and_hide_no_danger)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, FIRE, 8, 4);
    lay(rig, WATER, (struct rect){12, 5, 3, 1});
    lay_one(rig, WATER, 16, 5);
    rig_show(rig);
    add_wave(rig, "noise", start, 3);
    add_wave(rig, "arc", (struct pos){12, 5}, INT32_MAX);
    rig_show(rig);
    ck_assert_uint_eq(wash_at(rig, 8, 5), WASH_NOISE);
    ck_assert_uint_eq(wash_at(rig, 7, 5), WASH_LIT);
    ck_assert(style_is_danger(style_at(rig, 8, 4)));
    ck_assert_uint_eq(wash_at(rig, 14, 5), WASH_ARC);
    ck_assert_uint_ne(wash_at(rig, 16, 5), WASH_ARC);
    rig_wait(rig, 300);
    ck_assert_uint_eq(wash_at(rig, 8, 5), WASH_LIT);
    ck_assert_uint_ne(wash_at(rig, 14, 5), WASH_ARC);
    rig_free(rig);
}

static uint64_t styles_of_row(struct rig *rig, int y)
{
    uint64_t digest = 0;
    for (int x = 1; x < 29; x++)
        digest = digest * 31 + style_at(rig, x, y);
    return digest;
}

START_TEST(terrain_moves_with_a_turn_and_then_the_client_sleeps)
{
    for (int reduced = 0; reduced < 2; reduced++) {
        struct rig *rig = rig_in_building();
        rig->settings.reduced_motion = reduced;
        lay(rig, FIRE, (struct rect){1, 1, 28, 1});
        lay(rig, WATER, (struct rect){1, 2, 28, 1});
        rig_show(rig);
        uint64_t water = styles_of_row(rig, 2);
        rig->world.you.turn++;
        rig_show(rig);
        ck_assert_int_eq(styles_of_row(rig, 2) == water, reduced);
        uint64_t fire = styles_of_row(rig, 1);
        rig_wait(rig, 500);
        ck_assert_int_eq(styles_of_row(rig, 1) == fire, reduced);
        ck_assert_int_eq(rig->frame.wake_in_ms, -1);
        rig_free(rig);
    }
}

START_TEST(every_palette_tells_danger_from_safety_whatever_stands_there)
{
    struct rig *rig = rig_in_building();
    lay(rig, FIRE, (struct rect){7, 3, 2, 1});
    lay(rig, WATER, (struct rect){7, 4, 2, 1});
    rig_add_monster(rig, "Rat", (struct pos){8, 3});
    rig_add_monster(rig, "Rat", (struct pos){8, 4});
    rig_show(rig);
    const int depths[] = {256, 16, 8, 0};
    for (int i = 0; i < 16; i++) {
        struct palette palette = {depths[i % 4], i & 4, i & 8};
        struct paint floor = palette_paint(&palette, style_at(rig, 9, 3));
        for (int x = 7; x <= 8; x++) {
            struct paint fire = palette_paint(&palette, style_at(rig, x, 3));
            struct paint water = palette_paint(&palette, style_at(rig, x, 4));
            ck_assert(fire.background != floor.background || fire.reverse != floor.reverse);
            ck_assert(fire.background != water.background || fire.reverse != water.reverse);
            ck_assert(x == 7 || palette.colours == 0 || water.background != floor.background);
        }
    }
    rig_free(rig);
}

START_TEST(the_ticket_and_the_statuses_are_on_show_at_any_size)
{
    static const struct size sizes[] = {{80, 24}, {40, 24}, {40, 14}, {80, 14}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct rig *rig = rig_in_building();
        STR_COPY(rig->world.you.ticket, "Burn the files: 1 of 3");
        STR_COPY(rig->world.you.statuses, "soaked 8,stuck 2");
        STR_COPY(rig_add_monster(rig, "Rat", (struct pos){9, 5})->statuses, "oiled,braced");
        rig_show(rig);
        rig_resize(rig, sizes[i], false);
        ASSERT_SHOWS(rig, "Burn the files: 1 of 3");
        ASSERT_SHOWS(rig, "soaked 8, stuck 2");
        ASSERT_SHOWS(rig, "oiled");
        rig->world.you.ticket[0] = '\0';
        lay_one(rig, FIRE, start.x, start.y);
        rig_show(rig);
        ASSERT_HIDES(rig, "Burn the files");
        ASSERT_SHOWS(rig, "GET CLEAR of the fire!");
        rig_free(rig);
    }
}

START_TEST(the_whole_floor_map_shows_its_landmarks_and_names_them)
{
    for (int rows = 14; rows <= 24; rows += 10) { /* Shrunk, and at its true size. */
        struct rig *rig = rig_in_building();
        lay_one(rig, LOCK, 10, 3);
        lay_one(rig, LOCK, 20, 3);
        lay_one(rig, CABINET, 15, 8);
        *rig_cell(rig, (struct pos){25, 8}) = CHEST;
        rig_show(rig);
        rig_resize(rig, (struct size){40, rows}, false);
        rig_type(rig, "m");
        ASSERT_SHOWS(rig, "X locked door");
        ASSERT_SHOWS(rig, "& chest");
        ASSERT_SHOWS(rig, "] filing cabinet");
        ck_assert_int_eq(rig_count(rig, 'X'), 3);
        ck_assert_int_eq(rig_count(rig, '&'), 2);
        ck_assert_int_eq(rig_count(rig, ']'), 2);
        rig_free(rig);
    }
}

START_TEST(a_newcomer_is_told_of_sleepers_and_of_things_that_roll)
{
    struct rig *rig = rig_in_building();
    rig->world.floor = 1;
    rig->world.you.turn = 1;
    lay_one(rig, CANISTER, 12, 5);
    STR_COPY(rig_add_monster(rig, "Rat", (struct pos){19, 5})->state, "asleep");
    for (int i = 0; i < 3; i++, rig->world.you.turn += 4)
        rig_show(rig);
    ASSERT_SHOWS(rig, "creep past a sleeper");
    ASSERT_SHOWS(rig, "roll it at a mouse");
    rig_free(rig);
}

START_TEST(a_late_tap_on_rest_does_not_spend_a_healing_item)
{
    struct rig *rig = rig_in_building();
    STR_COPY(rig_add_item(rig, "Health Pack", "use")->effect, "heal");
    rig->world.you.hp = 20;
    rig_show(rig);
    rig_resize(rig, (struct size){40, 24}, true);
    ck_assert_str_eq(rig->controls.buttons[3].label, "Rest");
    rig_wait(rig, 1000);
    rig_add_monster(rig, "Rat", (struct pos){9, 5});
    rig_show(rig);
    struct key tap = {.code = rig->controls.buttons[3].code};
    rig_press(rig, tap);
    ASSERT_ASKED(rig, "");
    rig_wait(rig, 400);
    rig_press(rig, tap);
    ASSERT_ASKED(rig, "use item 101; ");
    rig_free(rig);
}

START_TEST(tab_on_the_whole_floor_goes_round_its_landmarks_nearest_first)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, LOCK, 10, 3);
    *rig_cell(rig, (struct pos){25, 8}) = CHEST; /* Out of sight. */
    rig_show(rig);
    rig_type(rig, "m");
    ASSERT_SHOWS(rig, "Tab landmarks");
    rig_type(rig, "\t");
    ASSERT_SHOWS(rig, "locked door");
    rig_type(rig, "\t\r");
    ck_assert_ptr_nonnull(strstr(rig_take_asked(rig), "travel 25,8;"));
    rig_free(rig);
}

START_TEST(what_is_not_ready_is_listed_with_its_wait)
{
    struct rig *rig = rig_playing();
    STR_COPY(rig->world.you.cooling, "Door Policy 5,Triage 120");
    rig_show(rig);
    ck_assert_int_eq(rig_find(rig, "Door Policy").y, rig_find(rig, "in 5").y);
    ck_assert_int_eq(rig_find(rig, "Triage").y, rig_find(rig, "in 120").y);
    rig_resize(rig, (struct size){40, 20}, false);
    rig_type(rig, "c");
    ASSERT_SHOWS(rig, "Door Policy 5");
    rig_free(rig);
}

START_TEST(low_health_hides_no_hazard_and_a_harmless_one_raises_no_alarm)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, FIRE, start.x, start.y);
    rig->world.you.low_health = true;
    rig_show(rig);
    ASSERT_SHOWS(rig, "GET CLEAR of the fire! LOW HEALTH!");
    rig->world.you.is_proof = true;
    rig_show(rig);
    ASSERT_HIDES(rig, "GET CLEAR");
    ASSERT_SHOWS(rig, "LOW HEALTH!");
    rig_free(rig);
}

TEST_MAIN(shove_and_close_ask_which_way_only_when_told_to,
          a_direction_typed_ahead_answers_the_question,
          a_finger_shoves_and_snaps_its_aim_to_an_object,
          a_tap_to_walk_does_not_stray_into_an_object_or_a_fire,
          a_stored_binding_outranks_a_new_default, the_map_leans_toward_a_monster_beyond_its_edge,
          an_opening_is_on_the_rule_until_something_matters_more,
          a_noise_and_an_arc_flash_briefly_and_hide_no_danger,
          terrain_moves_with_a_turn_and_then_the_client_sleeps,
          every_palette_tells_danger_from_safety_whatever_stands_there,
          the_ticket_and_the_statuses_are_on_show_at_any_size,
          the_whole_floor_map_shows_its_landmarks_and_names_them,
          a_newcomer_is_told_of_sleepers_and_of_things_that_roll,
          a_late_tap_on_rest_does_not_spend_a_healing_item,
          tab_on_the_whole_floor_goes_round_its_landmarks_nearest_first,
          what_is_not_ready_is_listed_with_its_wait,
          low_health_hides_no_hazard_and_a_harmless_one_raises_no_alarm)
