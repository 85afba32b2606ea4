/* What is shoved, rolled or struck, and what it runs into. */
#include "tests/sim/building/meetings.h"

START_TEST(you_slide_on_oil_by_hand_and_pick_your_way_in_a_chore)
{
    struct scene s = drawn("#######\n#@oo..#\n#######\n");
    scene_move(&s, ADA, DIR_E);
    ASSERT_AT(&s, ADA, 4, 1);
    SCENE_DO(&s, ADA, .kind = COMMAND_TRAVEL, .has_target = true, .target = {1, 1});
    ASSERT_AT(&s, ADA, 3, 1);
    ck_assert(status_of_ada(&s, STATUS_OILED));
    scene_free(&s);
}

START_TEST(a_shove_across_oil_ends_in_the_shredder)
{
    struct scene s = drawn("########\n#@MooS.#\n########\n");
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE), "");
    ck_assert(scene_monster(&s, 0)->actor.pos.x == 5 && is_hurt(&s, 0));
    ASSERT_HEARD(&s, "The shredder shreds the Brute for");
    scene_free(&s);
}

START_TEST(a_shove_against_a_wall_stuns_and_then_the_monster_is_braced)
{
    struct scene s = drawn("####\n#@m#\n####\n");
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    ck_assert_int_eq(scene_blows_on(&s, ADA), 0);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE), "blocked");
    scene_free(&s);
}

START_TEST(a_chute_takes_a_monster_for_good)
{
    struct scene s = scene_in_building("O = chute\n", "#####\n#@mO#\n#####\n", NULL);
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    ck_assert(scene_floor(&s)->monsters.count == 0 && scene_who(&s, ADA)->kills == 1);
    scene_free(&s);
}

START_TEST(monsters_set_off_traps_and_spikes)
{
    struct scene s = scene_in_building("x = spikes\n", "#######\n#@.x.m#\n#######\n", NULL);
    scene_wait(&s, ADA, 4);
    ck_assert(is_hurt(&s, 0));
    scene_free(&s);
}

START_TEST(a_trolley_rams_the_first_monster_in_its_way)
{
    struct scene s = drawn("#########\n#@T...M.#\n#########\n");
    scene_move(&s, ADA, DIR_E);
    ASSERT_MATERIAL(&s, 5, 1, "trolley");
    ck_assert(is_hurt(&s, 0) && scene_monster(&s, 0)->actor.pos.x == 7);
    ASSERT_AT(&s, ADA, 1, 1);
    scene_free(&s);
}

START_TEST(a_trolley_cannot_keep_a_cornered_monster_stunned)
{
    struct scene s = drawn("#####\n#@Tm#\n#...#\n#####\n");
    const struct actor *brute = &scene_monster(&s, 0)->actor;
    scene_move(&s, ADA, DIR_E);
    ck_assert_int_eq(brute->pos.x, 3);
    int hp = brute->hp;
    scene_move(&s, ADA, DIR_E);
    ck_assert(brute->hp < hp && brute->pos.x == 2);
    scene_free(&s);
}

START_TEST(nothing_that_rolls_can_bar_a_way)
{
    struct scene s = drawn("#######\n#@TT..#\n#######\n");
    ck_assert_str_eq(
        SCENE_DO(&s, ADA, .kind = COMMAND_TRAVEL, .has_target = true, .target = {5, 1}, .steps = 9),
        "");
    ASSERT_AT(&s, ADA, 5, 1);
    scene_free(&s);

    s = drawn("#######\n#@.T.m#\n#######\n");
    scene_wait(&s, ADA, 8);
    ck_assert_int_gt(scene_blows_on(&s, ADA), 0);
    scene_free(&s);
}

START_TEST(a_canister_rides_a_belt_into_the_shredder_and_goes_off)
{
    struct scene s = drawn("###############\n#@CbbbbbbbbbSM#\n###############\n");
    scene_move(&s, ADA, DIR_E);
    ck_assert(scene_count_material(&s, "canister") == 0 && is_hurt(&s, 0) && harm_to_ada(&s) == 0);
    scene_free(&s);
}

START_TEST(one_canister_sets_off_the_next_and_spares_a_friend)
{
    struct scene s = drawn("#############\n#@....C.C.M.#\n#......2....#\n#############\n");
    throw_at(&s, "Ball Bearing", 6, 1);
    ck_assert(scene_count_material(&s, "canister") == 0 && is_hurt(&s, 0));
    ck_assert_int_eq(scene_who(&s, BOB)->actor.hp, 5000);
    scene_free(&s);
}

START_TEST(an_extinguisher_smothers_fire_and_blows_monsters_back)
{
    struct scene s =
        scene_in_building("E = extinguisher\n", "##########\n#@..fEM..#\n##########\n", NULL);
    throw_at(&s, "Ball Bearing", 5, 1);
    ck_assert(scene_count_material(&s, "fire") == 0 && scene_monster(&s, 0)->actor.pos.x == 8);
    scene_free(&s);
}

START_TEST(a_box_bursts_into_paper_and_a_heater_lights_it)
{
    struct scene s =
        scene_in_building("B = crate\nH = heater\n", "#########\n#@H...B.#\n#########\n", NULL);
    scene_move(&s, ADA, DIR_E);
    ck_assert_int_gt(scene_count_material(&s, "paper"), 2);
    throw_at(&s, "Ball Bearing", 5, 1);
    ASSERT_HEARD(&s, "The paper catches.");
    scene_free(&s);
}

TEST_MAIN(you_slide_on_oil_by_hand_and_pick_your_way_in_a_chore,
          a_shove_across_oil_ends_in_the_shredder,
          a_shove_against_a_wall_stuns_and_then_the_monster_is_braced,
          a_chute_takes_a_monster_for_good, monsters_set_off_traps_and_spikes,
          a_trolley_rams_the_first_monster_in_its_way,
          a_trolley_cannot_keep_a_cornered_monster_stunned, nothing_that_rolls_can_bar_a_way,
          a_canister_rides_a_belt_into_the_shredder_and_goes_off,
          one_canister_sets_off_the_next_and_spares_a_friend,
          an_extinguisher_smothers_fire_and_blows_monsters_back,
          a_box_bursts_into_paper_and_a_heater_lights_it)
