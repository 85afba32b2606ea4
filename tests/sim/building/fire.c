/* What fire spreads through, harms, lights and sets off. */
#include "server/sim/map/sight.h"
#include "tests/sim/building/meetings.h"

START_TEST(fire_eats_paper_more_slowly_than_you_walk_and_leaves_ash)
{
    struct scene s = drawn("##########\n#@.fppppp#\n##########\n");
    scene_wait(&s, ADA, 4);
    ASSERT_MATERIAL(&s, 5, 1, "fire");
    ASSERT_MATERIAL(&s, 6, 1, "paper");
    ASSERT_HEARD(&s, "The paper catches.");
    scene_wait(&s, ADA, 40);
    ck_assert_int_eq(scene_count_material(&s, "ash"), 6);
    ck_assert_uint_eq(scene_floor(&s)->active.count + scene_floor(&s)->patches.count, 0);
    scene_free(&s);
}

START_TEST(fire_takes_a_whole_slick_of_oil_at_once)
{
    struct scene s = drawn("###########\n#@.foooooo#\n###########\n");
    wait_for(&s, "oilFire");
    ck_assert_int_eq(scene_count_material(&s, "oilFire"), 6);
    scene_free(&s);
}

START_TEST(fire_burns_you_only_where_you_end_a_turn_and_stays_with_you)
{
    struct scene s = drawn("######\n#@f..#\n######\n");
    scene_move(&s, ADA, DIR_E);
    int harm = harm_to_ada(&s);
    ck_assert(harm > 0 && status_of_ada(&s, STATUS_BURNING));
    ASSERT_HEARD(&s, "The fire burns you for");
    scene_move(&s, ADA, DIR_E);
    ASSERT_HEARD(&s, "You burn for");
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_REST), "hurt");
    scene_free(&s);
}

START_TEST(fire_beside_water_makes_steam)
{
    struct scene s = drawn("#########\n#@...fww#\n#....fww#\n#....fww#\n#########\n");
    wait_for(&s, "steam");
    ck_assert_int_eq(scene_count_material(&s, "water"), 6);
    scene_free(&s);
}

START_TEST(fire_opens_a_sprinkler)
{
    struct scene s =
        scene_in_building("r = sprinkler\n", "############\n#@..frppppp#\n############\n", NULL);
    wait_for(&s, "puddle");
    ck_assert(scene_count_material(&s, "fire") == 0 && scene_count_material(&s, "pulp") == 5);
    scene_free(&s);
}

START_TEST(fire_burns_through_a_door_but_not_a_locked_one)
{
    struct scene s = scene_in_building(
        "F = oilFire\nL = lockedDoor\n",
        "#########\n#@..FFF-#\n#...FFF-#\n#...FFF-#\n#...FFFL#\n#########\n", NULL);
    scene_wait(&s, ADA, 12);
    ASSERT_HEARD(&s, "A door burns through.");
    ck_assert_int_eq(floor_terrain(scene_floor(&s), (struct pos){7, 4}), TERRAIN_DOOR_LOCKED);
    scene_free(&s);
}

START_TEST(fire_lights_the_dark)
{
    struct scene s = scene_in_building("P = paper dark=true\nF = fire dark=true\n",
                                       "############\n#@,,,,,,,F,#\n############\n", NULL);
    ck_assert(sight_reaches(scene_who(&s, ADA), (struct pos){10, 1}));
    scene_wait(&s, ADA, 20);
    ck_assert(!sight_reaches(scene_who(&s, ADA), (struct pos){10, 1}));
    scene_free(&s);
}

START_TEST(fire_melts_cheese_which_holds_a_mouse_fast)
{
    struct scene s = drawn("###########\n#@...c...m#\n###########\n");
    throw_at(&s, "Firecracker", 5, 1);
    ck_assert_int_gt(scene_count_material(&s, "meltedCheese"), 1);
    for (int turn = 0; turn < 4; turn++)
        scene_wait(&s, ADA, !scene_monster(&s, 0)->actor.status[STATUS_STUCK]);
    ck_assert(scene_monster(&s, 0)->actor.status[STATUS_STUCK]);
    scene_free(&s);
}

START_TEST(fire_sets_off_a_canister_and_a_drum)
{
    struct scene s = scene_in_building(
        "D = drum\n", "##############\n#@......Dpf.C#\n#.........ppp#\n##############\n", NULL);
    scene_wait(&s, ADA, 8);
    ASSERT_HEARD(&s, "The drum boils over!");
    ck_assert_int_eq(scene_count_material(&s, "canister") + scene_count_material(&s, "drum"), 0);
    scene_free(&s);
}

START_TEST(one_who_is_burning_lights_the_paper_underfoot)
{
    struct scene s = drawn("#######\n#@f.p.#\n#######\n");
    for (int step = 0; step < 3; step++)
        scene_move(&s, ADA, DIR_E);
    ASSERT_MATERIAL(&s, 4, 1, "fire");
    scene_free(&s);
}

START_TEST(mice_will_not_cross_fire_until_it_is_out)
{
    struct scene s = scene_in_building("F = oilFire\n", "#######\n#@.F.m#\n#######\n", NULL);
    scene_wait(&s, ADA, 5);
    ck_assert(scene_monster(&s, 0)->actor.pos.x > 3 && !is_hurt(&s, 0));
    scene_wait(&s, ADA, 30);
    ck_assert_int_gt(scene_blows_on(&s, ADA), 0);
    scene_free(&s);
}

START_TEST(a_firecracker_lights_paper_and_the_kill_is_the_throwers)
{
    struct scene s =
        scene_in_building("x = monster \"Sack\" hp=22 defence=0 speed=1 asleep=true on=paper\n",
                          "#########\n#@..pppx#\n#########\n", NULL);
    throw_at(&s, "Firecracker", 4, 1);
    ASSERT_MATERIAL(&s, 5, 1, "fire");
    scene_wait(&s, ADA, 15);
    ck_assert(scene_floor(&s)->monsters.count == 0 && scene_who(&s, ADA)->kills == 1);
    scene_free(&s);
}

START_TEST(the_oiled_burn_twice_as_badly)
{
    int harms[2];
    for (int oiled = 0; oiled < 2; oiled++) {
        struct scene s = drawn("###\n#@#\n###\n");
        scene_who(&s, ADA)->actor.status[STATUS_BURNING] = 3;
        scene_who(&s, ADA)->actor.status[STATUS_OILED] = oiled;
        scene_wait(&s, ADA, 1);
        harms[oiled] = harm_to_ada(&s);
        scene_free(&s);
    }
    ck_assert(harms[0] > 0 && harms[1] == 2 * harms[0]);
}

START_TEST(molten_cheese_lights_what_is_spilled_beside_it_and_water_crusts_it_over)
{
    struct scene s = scene_in_building("L = moltenCheese\nB = crate\n",
                                       "##########\n#@....B.L#\n##########\n", NULL);
    scene_wait(&s, ADA, 2);
    ck_assert_uint_eq(scene_floor(&s)->active.count, 0);
    throw_at(&s, "Ball Bearing", 6, 1);
    wait_for(&s, "fire");
    scene_free(&s);

    s = scene_in_building("L = moltenCheese\n", "##########\n#@....W.L#\n##########\n", NULL);
    throw_at(&s, "Ball Bearing", 6, 1);
    ck_assert_int_eq(scene_count_material(&s, "moltenCheese"), 0);
    scene_free(&s);
}

TEST_MAIN(fire_eats_paper_more_slowly_than_you_walk_and_leaves_ash,
          fire_takes_a_whole_slick_of_oil_at_once,
          fire_burns_you_only_where_you_end_a_turn_and_stays_with_you,
          fire_beside_water_makes_steam, fire_opens_a_sprinkler,
          fire_burns_through_a_door_but_not_a_locked_one, fire_lights_the_dark,
          fire_melts_cheese_which_holds_a_mouse_fast, fire_sets_off_a_canister_and_a_drum,
          one_who_is_burning_lights_the_paper_underfoot, mice_will_not_cross_fire_until_it_is_out,
          a_firecracker_lights_paper_and_the_kill_is_the_throwers, the_oiled_burn_twice_as_badly,
          molten_cheese_lights_what_is_spilled_beside_it_and_water_crusts_it_over)
