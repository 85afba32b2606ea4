/* Belts, cheese, glue and paper underfoot, and gases in the air. */
#include "server/sim/map/sight.h"
#include "tests/sim/building/meetings.h"

START_TEST(a_belt_carries_whoever_does_not_step_while_there_is_power)
{
    struct scene s = drawn("########\n#Z@bbb.#\n########\n");
    scene_move(&s, ADA, DIR_E);
    ASSERT_AT(&s, ADA, 3, 1);
    scene_wait(&s, ADA, 1);
    ASSERT_AT(&s, ADA, 4, 1);
    for (int step = 0; step < 3; step++)
        scene_move(&s, ADA, DIR_W);
    scene_move(&s, ADA, DIR_E);
    scene_wait(&s, ADA, 3);
    ASSERT_AT(&s, ADA, 3, 1);
    scene_free(&s);
}

START_TEST(a_belt_feeds_a_sleeper_to_the_shredder)
{
    struct scene s = drawn("########\n#@MbbS.#\n########\n");
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    scene_wait(&s, ADA, 2);
    ck_assert(scene_monster(&s, 0)->actor.pos.x == 5 && is_hurt(&s, 0));
    scene_free(&s);
}

START_TEST(cheese_draws_a_mouse_which_stops_to_eat_and_no_machine)
{
    struct scene s = drawn("##########\n#@#c....m#\n##########\n");
    scene_wait(&s, ADA, 5);
    ck_assert(scene_count_material(&s, "cheese") == 0 &&
              scene_monster(&s, 0)->actor.status[STATUS_STUNNED]);
    scene_free(&s);

    s = drawn("##########\n#@#c....m#\n##########\n");
    s.campaign->monsters.at[scene_monster(&s, 0)->def - s.campaign->monsters.at].machine = true;
    scene_wait(&s, ADA, 40);
    ck_assert_int_eq(scene_count_material(&s, "cheese"), 1);
    scene_free(&s);
}

START_TEST(glue_holds_one_visitor_unless_they_are_oiled)
{
    struct scene s = drawn("######\n#@g..#\n######\n");
    ck_assert_str_ne(
        SCENE_DO(&s, ADA, .kind = COMMAND_TRAVEL, .has_target = true, .target = {4, 1}), "");
    scene_move(&s, ADA, DIR_E);
    scene_move(&s, ADA, DIR_E);
    ASSERT_AT(&s, ADA, 2, 1);
    ck_assert_int_eq(scene_count_material(&s, "glue"), 0);
    scene_free(&s);

    s = drawn("######\n#@g..#\n######\n");
    scene_who(&s, ADA)->actor.status[STATUS_OILED] = 5;
    scene_move(&s, ADA, DIR_E);
    ck_assert(!status_of_ada(&s, STATUS_STUCK));
    scene_free(&s);
}

START_TEST(paper_hides_you_from_afar)
{
    struct scene s = scene_in_building("@ = paper\n", "#########\n#@.....m#\n#########\n", NULL);
    scene_wait(&s, ADA, 2);
    ck_assert_int_eq(scene_monster(&s, 0)->mood, MOOD_WANDERING);
    scene_free(&s);
}

START_TEST(a_valve_fills_a_room_with_steam_that_scalds_hides_and_thins_out)
{
    struct scene s = scene_in_building(
        "V = valve\n",
        "##############\n#@......VM...#\n#............#\n#............#\n##############\n", NULL);
    throw_at(&s, "Ball Bearing", 8, 1);
    ck_assert(is_hurt(&s, 0) && !sight_reaches(scene_who(&s, ADA), (struct pos){9, 1}));
    scene_wait(&s, ADA, 20);
    ck_assert_int_eq(scene_count_material(&s, "steam"), 0);
    wait_for(&s, "valve");
    scene_free(&s);
}

START_TEST(steam_still_hides_where_a_gate_shut_and_opened_as_it_does_after_a_restart)
{
    struct scene s = drawn("#######\n#@.s..#\n#######\n");
    struct pos gate = {3, 1};
    struct pos behind = {5, 1};
    floor_set_terrain(scene_floor(&s), gate, TERRAIN_WALL);
    sight_set_terrain(s.world, scene_floor(&s), gate, TERRAIN_FLOOR);
    ck_assert(!sight_reaches(scene_who(&s, ADA), behind));
    scene_restart(&s);
    ck_assert(!sight_reaches(scene_who(&s, ADA), behind));
    scene_free(&s);
}

START_TEST(fumes_poison_and_explode_all_at_once)
{
    struct scene s =
        scene_in_building("N = monster \"Wheezy\" hp=900 speed=1 asleep=true on=fumes\n",
                          "############\n#@...uuuuuN#\n############\n", NULL);
    scene_wait(&s, ADA, 1);
    ck_assert(scene_monster(&s, 0)->actor.status[STATUS_POISONED]);
    throw_at(&s, "Firecracker", 5, 1);
    ck_assert_int_eq(scene_count_material(&s, "fumes"), 0);
    ASSERT_HEARD(&s, "The blast hits the Wheezy for");
    scene_free(&s);
}

START_TEST(a_closed_door_holds_gas_and_hides_you)
{
    struct scene s = scene_in_building("V = solvent\n", "########\n#@+.V.M#\n########\n", NULL);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_CLOSE), "");
    ck_assert(!sight_has_monster(scene_who(&s, ADA), scene_monster(&s, 0)));
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_CLOSE), "no_door");
    scene_free(&s);

    s = drawn("########\n#@-uuuu#\n########\n");
    for (int turn = 0; turn < 20; turn++) {
        scene_wait(&s, ADA, 1);
        ASSERT_MATERIAL(&s, 1, 1, "");
    }
    scene_free(&s);
}

START_TEST(a_fan_blows_gas_along)
{
    struct scene s =
        scene_in_building("F = fanEast\n", "###########\n#@.Fu.....#\n###########\n", NULL);
    scene_wait(&s, ADA, 8);
    ASSERT_MATERIAL(&s, 4, 1, "");
    ck_assert(*scene_material(&s, 6, 1) || *scene_material(&s, 7, 1) || *scene_material(&s, 8, 1));
    scene_free(&s);
}

TEST_MAIN(a_belt_carries_whoever_does_not_step_while_there_is_power,
          a_belt_feeds_a_sleeper_to_the_shredder,
          cheese_draws_a_mouse_which_stops_to_eat_and_no_machine,
          glue_holds_one_visitor_unless_they_are_oiled, paper_hides_you_from_afar,
          a_valve_fills_a_room_with_steam_that_scalds_hides_and_thins_out,
          steam_still_hides_where_a_gate_shut_and_opened_as_it_does_after_a_restart,
          fumes_poison_and_explode_all_at_once, a_closed_door_holds_gas_and_hides_you,
          a_fan_blows_gas_along)
