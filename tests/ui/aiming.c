/* Aiming and looking: what the cursor offers, and the forecasts that it shows. */
#include "tests/ui/building_rig.h"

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

TEST_MAIN(aiming_cycles_through_what_is_worth_hitting_with_no_monster_in_sight,
          an_aim_passes_over_objects_and_stops_short_where_the_server_says,
          aiming_comes_first_to_the_object_beside_the_monster,
          throwing_begins_at_a_missile_and_not_at_what_you_wear,
          a_forecast_is_painted_and_its_warning_stands_out,
          an_answer_about_another_cell_or_an_earlier_turn_paints_nothing,
          a_busy_friend_renews_the_forecast_only_a_few_times_a_second,
          looking_at_a_monster_shows_where_it_notices_and_beside_you_a_shove,
          a_narrow_screen_keeps_the_marks_in_view_until_you_read_on)
