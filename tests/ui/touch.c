/* Playing with a finger: taps, holds, drags and buttons. Ada stands at 5,5 of a lit room. */
#include "tests/ui/rig.h"

static struct rig *on_phone(void)
{
    struct rig *rig = rig_playing();
    rig_resize(rig, (struct size){40, 26}, true);
    return rig;
}

/* Where a cell of the floor is on the screen, going by the room's corner. */
static struct pos place_of(struct rig *rig, int x, int y)
{
    struct pos corner = rig_find(rig, "###");
    return (struct pos){corner.x + x, corner.y + y};
}

static void tap(struct rig *rig, int x, int y)
{
    rig_click(rig, place_of(rig, x, y));
}

START_TEST(a_tap_travels_or_attacks_what_is_near_it)
{
    static const struct {
        struct pos monster;
        bool is_hurt;
        struct pos tap;
        const char *asked;
    } cases[] = {
        {{20, 2}, false, {9, 7}, "travel 9,7; "},
        {{20, 2}, false, {9, 10}, "travel 9,9; "}, /* On the wall. */
        {{20, 2}, false, {6, 6}, "move se; "},
        {{20, 2}, false, {5, 5}, ""},
        {{20, 2}, false, {22, 3}, "fight; "},
        {{20, 2}, false, {23, 2}, "travel 23,2; "},
        {{6, 5}, false, {7, 6}, "move e; "},
        {{6, 5}, true, {5, 6}, "move s; "},
        {{6, 5}, true, {6, 5}, "fight; "}, /* Which the server refuses. */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = on_phone();
        rig_add_monster(rig, "Ogre", cases[i].monster);
        rig->world.you.low_health = cases[i].is_hurt;
        rig_show(rig);
        tap(rig, cases[i].tap.x, cases[i].tap.y);
        ASSERT_ASKED(rig, cases[i].asked);
        rig_free(rig);
    }
}

START_TEST(a_tap_finds_an_item_but_only_shows_a_trap_or_a_further_enemy)
{
    struct rig *rig = on_phone();
    STR_COPY(rig_add_monster(rig, "Broom", (struct pos){15, 5})->kind, "item");
    struct thing *trap = rig_add_monster(rig, "Trap", (struct pos){6, 5});
    STR_COPY(trap->kind, "feature");
    STR_COPY(trap->type, "trap");
    rig->world.you.danger = false;
    rig_show(rig);
    tap(rig, 6, 5);
    ASSERT_ASKED(rig, "look 0/6,5; ");
    RIG_SEND(rig, REPLY_LOOK, .look = {.name = "Trap"});
    rig_press_button(rig, "Back");
    tap(rig, 17, 6);
    ASSERT_ASKED(rig, "travel 15,5; ");

    rig_add_monster(rig, "Near", (struct pos){5, 8});
    rig_add_monster(rig, "Far", (struct pos){25, 5});
    STR_COPY(rig->extra.stop, "danger");
    rig_answer(rig);
    tap(rig, 24, 5);
    ASSERT_ASKED(rig, "look 0/25,5; ");
    rig_free(rig);
}

START_TEST(a_tap_stops_a_chore_and_does_no_more)
{
    struct rig *rig = on_phone();
    rig_press_button(rig, "Explore");
    rig_answer(rig);
    tap(rig, 20, 5);
    rig_wait(rig, 1000);
    while (rig->unanswered > 0)
        rig_answer(rig);
    ck_assert_ptr_null(strstr(rig_take_asked(rig), "travel"));
    rig_wait(rig, 1000);
    ASSERT_ASKED(rig, "");
    rig_free(rig);
}

START_TEST(a_hold_looks_and_aiming_takes_two_taps)
{
    struct rig *rig = on_phone();
    rig_add_monster(rig, "Near", (struct pos){8, 5});
    rig_add_monster(rig, "Far", (struct pos){20, 3});
    rig->world.you.can_shoot = true;
    rig_show(rig);
    rig_press(rig, (struct key){.code = CODE_RIGHT_CLICK, .at = place_of(rig, 21, 4)});
    ASSERT_ASKED(rig, "look 0/20,3; ");
    rig_press_button(rig, "Back");

    rig_press_button(rig, "Shoot");
    tap(rig, 19, 3);
    ASSERT_SHOWS(rig, "Aim: Far");
    ASSERT_ASKED(rig, "");
    tap(rig, 22, 3);
    ASSERT_ASKED(rig, "shoot 20,3; ");
    rig_free(rig);
}

START_TEST(a_thumb_that_goes_on_tapping_neither_fights_nor_insists)
{
    struct rig *rig = on_phone();
    int explore = rig->controls.buttons[0].code;
    rig_add_monster(rig, "Ogre", (struct pos){6, 5});
    rig_show(rig);
    ck_assert_int_eq(rig->controls.buttons[0].code, explore);

    ck_assert_str_eq(rig->controls.buttons[1].label, "Fight");
    rig_press_button(rig, "Fight");
    STR_COPY(rig->extra.refused, "hurt");
    rig_answer(rig);
    ck_assert_str_eq(rig->controls.buttons[1].label, "Fight");
    rig_press_button(rig, "Strike anyway");
    ASSERT_ASKED(rig, "fight; fight force; ");
    rig_free(rig);
}

START_TEST(buttons_reach_every_order_whatever_the_keys_are)
{
    static const char *const cases[][2] = {
        {"Search", "search; "},           {"Rest", "rest; "},     {"Stairs", "stairs; "},
        {"Stairs back", "stairs back; "}, {"Follow", "follow; "}, {"Shield", "ability; "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = on_phone();
        rig->settings.bindings = (struct bindings){0};
        rig_add_friend(rig, "Bob", (struct pos){9, 9});
        STR_COPY(rig->world.you.ability, "shield");
        rig_show(rig);
        ck_assert(rig->controls.has_pad);
        rig_press_button(rig, cases[i][0]);
        ASSERT_ASKED(rig, cases[i][1]);
        ck_assert_int_ne(rig_button(rig, "Explore"), CODE_NONE);
        rig_free(rig);
    }
}

START_TEST(the_pack_describes_at_a_tap_and_has_the_verbs_on_buttons)
{
    struct rig *rig = on_phone();
    rig_add_item(rig, "Broom", "equip,drop");
    rig_add_item(rig, "Tea", "use,drop");
    rig_show(rig);
    rig_press_button(rig, "Pack");
    RIG_SEND(rig, REPLY_LOOK, .look = {.text = "Bristly."});
    ck_assert_int_eq(rig_button(rig, "Use"), CODE_NONE);
    rig_click(rig, rig_find(rig, "Tea"));
    rig_press_button(rig, "Use");
    ASSERT_ASKED(rig, "look 101/0,0; look 102/0,0; use item 102; ");
    rig_free(rig);
}

START_TEST(a_tap_between_two_rows_takes_the_nearer_and_one_outside_closes_the_menu)
{
    struct rig *rig = on_phone();
    rig_press_button(rig, "Menu");
    struct pos row = rig_find(rig, "Leaderboards");
    rig_click(rig, (struct pos){0, 0});
    ASSERT_HIDES(rig, "Leaderboards");

    rig_press_button(rig, "Menu");
    rig_press(rig, (struct key){.code = CODE_CLICK, .at = {row.x, row.y - 1}, .is_low = true});
    ASSERT_ASKED(rig, "scores global/0; ");
    rig_press_button(rig, "Back");
    rig_press_button(rig, "Menu");
    rig_click(rig, (struct pos){row.x, row.y + 1});
    ASSERT_ASKED(rig, "scores global/0; ");
    rig_free(rig);
}

START_TEST(a_text_field_asks_for_the_keyboard_and_keeps_taps_from_the_map)
{
    struct rig *rig = on_phone();
    ck_assert(!rig->controls.is_typing);
    rig_press_button(rig, "Talk");
    rig_type(rig, "привет");
    tap(rig, 9, 5);
    ck_assert(rig->controls.is_typing && !rig->controls.has_pad);
    ck_assert_str_eq(rig->controls.text, "привет");
    rig_press_button(rig, "Send");
    ASSERT_ASKED(rig, "say привет; ");
    ck_assert(!rig->controls.is_typing);
    rig_free(rig);
}

START_TEST(a_new_run_is_chosen_by_taps)
{
    struct rig *rig = rig_new(&(struct ui_plan){.name = "Ada"});
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .run = 0});
    struct lobby_choice kits[] = {{"guard", "Guard", "Tough."}, {"zap", "Zapper", "Far."}};
    RIG_SEND(rig, REPLY_LOBBY, .lobby = {.kits = {.at = kits, .count = COUNT_OF(kits)}});
    rig_resize(rig, (struct size){40, 26}, true);
    rig_take_asked(rig);
    static const char *const taps[] = {"Start a new run", "Zapper", "Party", "Private", "Seed"};
    for (size_t i = 0; i < COUNT_OF(taps); i++)
        rig_click(rig, rig_find(rig, taps[i]));
    ck_assert(rig->controls.is_typing && rig->controls.wants_digits);
    rig_type(rig, "42");
    rig_press_button(rig, "Start");
    ASSERT_ASKED(rig, "new zap///42 private; ");
    rig_free(rig);
}

START_TEST(a_drag_scrolls_text_row_for_row_and_does_nothing_on_the_map)
{
    struct rig *rig = on_phone();
    rig_press(rig, (struct key){.code = CODE_WHEEL_UP, .at = place_of(rig, 9, 5)});
    ASSERT_SHOWS(rig, "Health");
    rig_press_button(rig, "Help");
    int row = rig_find(rig, "Hold").y;
    rig_press(rig, (struct key){.code = CODE_WHEEL_DOWN});
    ck_assert_int_eq(rig_find(rig, "Hold").y, row - 1);
    rig_free(rig);
}

START_TEST(a_place_on_the_whole_map_can_be_travelled_to)
{
    struct rig *rig = on_phone();
    rig_press_button(rig, "Map");
    tap(rig, 25, 8);
    rig_press_button(rig, "Go there");
    ASSERT_ASKED(rig, "look 0/25,8; travel 25,8; ");
    rig_free(rig);
}

TEST_MAIN(a_tap_travels_or_attacks_what_is_near_it,
          a_tap_finds_an_item_but_only_shows_a_trap_or_a_further_enemy,
          a_tap_stops_a_chore_and_does_no_more, a_hold_looks_and_aiming_takes_two_taps,
          a_thumb_that_goes_on_tapping_neither_fights_nor_insists,
          buttons_reach_every_order_whatever_the_keys_are,
          the_pack_describes_at_a_tap_and_has_the_verbs_on_buttons,
          a_tap_between_two_rows_takes_the_nearer_and_one_outside_closes_the_menu,
          a_text_field_asks_for_the_keyboard_and_keeps_taps_from_the_map,
          a_new_run_is_chosen_by_taps, a_drag_scrolls_text_row_for_row_and_does_nothing_on_the_map,
          a_place_on_the_whole_map_can_be_travelled_to)
