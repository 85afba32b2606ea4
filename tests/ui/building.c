/* The building on the screen: its terrain, its forecasts, and the keys that use it. */
#include "client/ui/draw/palette.h"
#include "tests/ui/rig.h"

enum { FIRE = 64, WATER, CANISTER, PAPER, ASH, OPEN_DOOR, LOCK, CHEST, CABINET };

static const struct pos start = {5, 5};

static struct rig *rig_in_building(void)
{
    static const struct legend_entry entries[] = {
        {FIRE, "fire", {"▲", "^", "orange"}, "hazard", .background = "red", .motion = "flicker"},
        {WATER,
         "water",
         {"≈", "~", "blue"},
         "terrain",
         .reacts = true,
         .background = "blue",
         .motion = "ripple"},
        {CANISTER, "canister", {"δ", "6", "red"}, "object", .rolls = true, .reacts = true},
        {PAPER, "paper", {"≡", "\"", "white"}, "terrain", .reacts = true},
        {ASH, "ash", {"·", ".", "dark"}, "terrain", .plain = true},
        {OPEN_DOOR, "open door", {"'", "'", "brown"}, "floor", .closes = true},
        {LOCK, "locked door", {"X", "X", "yellow"}, "lockedDoor", .solid = true},
        {CHEST, "chest", {"&", "&", "yellow"}, "chest", .solid = true},
        {CABINET, "filing cabinet", {"]", "]", "pink"}, "object", .landmark = true},
    };
    struct rig *rig = rig_playing();
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        *VEC_PUSH(&rig->world.legend) = entries[i];
    return rig;
}

static void lay(struct rig *rig, int code, struct rect area)
{
    for (size_t i = 0; i < size_area(rig->world.size); i++)
        if (rect_holds(area, size_pos(rig->world.size, i)))
            rig->world.cells[i] = (uint8_t)(code | CELL_IN_SIGHT);
}

static void lay_one(struct rig *rig, int code, int x, int y)
{
    lay(rig, code, (struct rect){x, y, 1, 1});
}

static struct pos on_screen(struct rig *rig, int x, int y)
{
    struct pos you = rig_find(rig, "@");
    return (struct pos){you.x + x - start.x, you.y + y - start.y};
}

static unsigned style_at(struct rig *rig, int x, int y)
{
    return rig_style_at(rig, on_screen(rig, x, y));
}

static unsigned wash_at(struct rig *rig, int x, int y)
{
    return style_at(rig, x, y) & STYLE_WASH;
}

/* `marks` run east from the cell that was asked about. */
static void answer_look(struct rig *rig, const char *marks, const char *forecast, bool hurts_you)
{
    struct look look = {.name = "It", .hurts_you = hurts_you};
    memset(look.marks, LOOK_MARK_NONE, sizeof look.marks - 1);
    memcpy(&look.marks[(sizeof look.marks - 1) / 2], marks, strlen(marks));
    STR_COPY(look.forecast, forecast);
    RIG_SEND(rig, REPLY_LOOK, .look = look);
    rig_update(rig);
}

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
END_TEST

START_TEST(a_direction_typed_ahead_answers_the_question)
{
    struct rig *rig = rig_in_building();
    rig_type(rig, "Ch");
    ASSERT_ASKED(rig, "close; ");
    refuse_for_no_direction(rig);
    ASSERT_ASKED(rig, "close w; ");
    rig_free(rig);
}
END_TEST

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
END_TEST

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
END_TEST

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
END_TEST

START_TEST(aiming_cycles_through_what_is_worth_hitting_with_no_monster_in_sight)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, ASH, 6, 5);
    lay(rig, PAPER, (struct rect){8, 5, 4, 1});
    lay_one(rig, CANISTER, 14, 5);
    int item = rig_add_item(rig, "Match", "throw")->id;
    ck_assert_int_eq(item, 101);
    rig_show(rig);
    rig_type(rig, "va");
    answer_look(rig, "", "", false); /* The pack's own question. */
    for (int i = 0; i < 3; i++) {
        answer_look(rig, "", "", false);
        rig_type(rig, "\t");
    }
    ASSERT_ASKED(rig, "look 101/0,0; look 0/5,5 with 101 throw; look 0/14,5 with 101 throw; "
                      "look 0/8,5 with 101 throw; look 0/14,5 with 101 throw; ");
    rig_free(rig);
}
END_TEST

START_TEST(an_aim_passes_over_objects_and_stops_short_where_the_server_says)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, CANISTER, 6, 5);
    rig_add_monster(rig, "Rat", (struct pos){12, 5});
    rig->world.you.can_shoot = true;
    rig_show(rig);
    rig_type(rig, "f");
    ASSERT_HIDES(rig, "stops short");
    RIG_SEND(rig, REPLY_LOOK, .look = {.name = "Rat", .flight = 4});
    rig_update(rig);
    ASSERT_SHOWS(rig, "Aim: Rat (stops short)");
    ck_assert_uint_eq(wash_at(rig, 9, 5), WASH_SELECTED);
    ck_assert_uint_eq(wash_at(rig, 10, 5), WASH_HARM);
    rig_free(rig);
}
END_TEST

START_TEST(aiming_comes_first_to_the_object_beside_the_monster)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, CANISTER, 4, 5);
    lay_one(rig, CANISTER, 11, 6);
    rig_add_monster(rig, "Rat", (struct pos){12, 5});
    rig->world.you.can_shoot = true;
    rig_show(rig);
    rig_type(rig, "f");
    answer_look(rig, "", "", false);
    rig_type(rig, "\t");
    ASSERT_ASKED(rig, "look 0/12,5 shoot; look 0/11,6 shoot; ");
    rig_free(rig);
}
END_TEST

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
END_TEST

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
END_TEST

static struct rig *rig_aiming_at_a_rat(void)
{
    struct rig *rig = rig_in_building();
    rig_add_monster(rig, "Rat", (struct pos){9, 5});
    rig->world.you.can_shoot = true;
    rig_show(rig);
    rig_type(rig, "f");
    ASSERT_ASKED(rig, "look 0/9,5 shoot; ");
    return rig;
}

START_TEST(a_forecast_is_painted_and_its_warning_stands_out)
{
    for (int columns = 40; columns <= 80; columns += 40) {
        struct rig *rig = rig_aiming_at_a_rat();
        rig_resize(rig, (struct size){columns, 24}, false);
        answer_look(rig, ".hdacn", "The canister explodes!", true);
        const unsigned washes[] = {WASH_HARM, WASH_BLOOD, WASH_ARC, WASH_HEALTH, WASH_LIT};
        for (int i = 0; i < (int)COUNT_OF(washes); i++)
            ck_assert_uint_eq(wash_at(rig, 10 + i, 5), washes[i]);
        ASSERT_SHOWS(rig, "If you do: The canister explodes!");
        ck_assert_uint_eq(rig_style_at(rig, rig_find(rig, "HURTS YOU")) & STYLE_WASH, WASH_HARM);
        rig_free(rig);
    }
}
END_TEST

START_TEST(an_answer_about_another_cell_or_an_earlier_turn_paints_nothing)
{
    struct rig *rig = rig_aiming_at_a_rat();
    rig_type(rig, "lll");
    ASSERT_ASKED(rig, "");
    answer_look(rig, ".d", "Boom.", true);
    ASSERT_HIDES(rig, "Boom");
    ck_assert_uint_eq(wash_at(rig, 13, 5), WASH_LIT);
    ASSERT_ASKED(rig, "look 0/12,5 shoot; ");
    answer_look(rig, ".d", "Boom.", true);
    ck_assert_uint_eq(wash_at(rig, 13, 5), WASH_BLOOD);

    rig->world.you.turn++;
    rig_show(rig);
    ASSERT_HIDES(rig, "Boom");
    ck_assert_uint_eq(wash_at(rig, 13, 5), WASH_LIT);
    ASSERT_ASKED(rig, "look 0/12,5 shoot; ");
    rig_free(rig);
}
END_TEST

START_TEST(a_busy_friend_renews_the_forecast_only_a_few_times_a_second)
{
    struct rig *rig = rig_aiming_at_a_rat();
    answer_look(rig, "", "", false);
    int looks = 0;
    for (int i = 0; i < 100; i++) {
        rig_wait(rig, 10);
        rig_show(rig);
        if (*rig_take_asked(rig)) {
            looks++;
            answer_look(rig, "", "", false);
        }
    }
    ck_assert_int_ge(looks, 3);
    ck_assert_int_le(looks, 7);
    rig_free(rig);
}
END_TEST

START_TEST(looking_at_a_monster_shows_where_it_notices_and_beside_you_a_shove)
{
    struct rig *rig = rig_in_building();
    rig_add_monster(rig, "Rat", (struct pos){6, 5});
    lay_one(rig, FIRE, 8, 5);
    rig_show(rig);
    rig_type(rig, "x");
    ASSERT_ASKED(rig, "look 0/6,5 shove; ");
    answer_look(rig, "nnn", "", false);
    ASSERT_SHOWS(rig, "notices where marked");
    ck_assert_uint_eq(wash_at(rig, 7, 5), WASH_NOTICED);
    ck_assert(style_is_danger(style_at(rig, 8, 5)));
    rig_free(rig);
}
END_TEST

START_TEST(a_narrow_screen_keeps_the_marks_in_view_until_you_read_on)
{
    struct rig *rig = rig_in_building();
    rig_add_monster(rig, "Rat", (struct pos){6, 5});
    rig_show(rig);
    rig_resize(rig, (struct size){40, 24}, false);
    rig_type(rig, "x");
    struct look look = {.name = "Rat",
                        .forecast = "It goes back.",
                        .marks = ".",
                        .text = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\nThe end."};
    RIG_SEND(rig, REPLY_LOOK, .look = look);
    rig_update(rig);
    ASSERT_SHOWS(rig, "@m");
    ASSERT_SHOWS(rig, "Shoved: It goes back.");
    ASSERT_SHOWS(rig, "M read on");
    rig_type(rig, "M");
    ASSERT_SHOWS(rig, "The end.");
    rig_type(rig, "M");
    ASSERT_SHOWS(rig, "@m");
    rig_free(rig);
}
END_TEST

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
END_TEST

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
END_TEST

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
END_TEST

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
END_TEST

START_TEST(the_whole_floor_map_shows_its_landmarks_and_names_them)
{
    for (int rows = 14; rows <= 24; rows += 10) { /* Shrunk, and at its true size. */
        struct rig *rig = rig_in_building();
        lay_one(rig, LOCK, 10, 3);
        lay_one(rig, LOCK, 20, 3);
        lay_one(rig, CABINET, 15, 8);
        rig->world.cells[size_index(rig->world.size, (struct pos){25, 8})] = CHEST;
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
END_TEST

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
END_TEST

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
END_TEST

START_TEST(tab_on_the_whole_floor_goes_round_its_landmarks_nearest_first)
{
    struct rig *rig = rig_in_building();
    lay_one(rig, LOCK, 10, 3);
    rig->world.cells[size_index(rig->world.size, (struct pos){25, 8})] = CHEST; /* Out of sight. */
    rig_show(rig);
    rig_type(rig, "m");
    ASSERT_SHOWS(rig, "Tab landmarks");
    rig_type(rig, "\t");
    ASSERT_SHOWS(rig, "locked door");
    rig_type(rig, "\t\r");
    ck_assert_ptr_nonnull(strstr(rig_take_asked(rig), "travel 25,8;"));
    rig_free(rig);
}
END_TEST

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
END_TEST

START_TEST(throwing_begins_at_a_missile_and_not_at_what_you_wear)
{
    struct rig *rig = rig_playing();
    rig_add_item(rig, "Overalls", "unequip,throw")->equipped = true;
    struct pack_item *match = rig_add_item(rig, "Match", "throw");
    STR_COPY(match->type, "missile");
    rig_add_monster(rig, "Rat", (struct pos){8, 5});
    rig_show(rig);
    rig_type(rig, "v\r\r");
    ck_assert_uint_eq(rig->acts.count, 1);
    ck_assert_int_eq(rig->acts.at[0].item, match->id);
    rig_free(rig);
}
END_TEST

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
END_TEST

TEST_MAIN(an_aim_passes_over_objects_and_stops_short_where_the_server_says,
          an_opening_is_on_the_rule_until_something_matters_more,
          aiming_comes_first_to_the_object_beside_the_monster,
          the_map_leans_toward_a_monster_beyond_its_edge,
          a_late_tap_on_rest_does_not_spend_a_healing_item,
          a_narrow_screen_keeps_the_marks_in_view_until_you_read_on,
          shove_and_close_ask_which_way_only_when_told_to,
          a_direction_typed_ahead_answers_the_question,
          a_finger_shoves_and_snaps_its_aim_to_an_object,
          a_tap_to_walk_does_not_stray_into_an_object_or_a_fire,
          a_stored_binding_outranks_a_new_default,
          aiming_cycles_through_what_is_worth_hitting_with_no_monster_in_sight,
          a_forecast_is_painted_and_its_warning_stands_out,
          an_answer_about_another_cell_or_an_earlier_turn_paints_nothing,
          a_busy_friend_renews_the_forecast_only_a_few_times_a_second,
          looking_at_a_monster_shows_where_it_notices_and_beside_you_a_shove,
          a_noise_and_an_arc_flash_briefly_and_hide_no_danger,
          terrain_moves_with_a_turn_and_then_the_client_sleeps,
          every_palette_tells_danger_from_safety_whatever_stands_there,
          the_ticket_and_the_statuses_are_on_show_at_any_size,
          the_whole_floor_map_shows_its_landmarks_and_names_them,
          a_newcomer_is_told_of_sleepers_and_of_things_that_roll,
          tab_on_the_whole_floor_goes_round_its_landmarks_nearest_first,
          what_is_not_ready_is_listed_with_its_wait,
          throwing_begins_at_a_missile_and_not_at_what_you_wear,
          low_health_hides_no_hazard_and_a_harmless_one_raises_no_alarm)
