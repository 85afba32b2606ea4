/* What water puts out, soaks and slows, and the current that it carries. */
#include "server/sim/map/sight.h"
#include "tests/sim/building/meetings.h"

static void zap(struct scene *s, int x, int y)
{
    ck_assert_str_eq(
        SCENE_DO(s, ADA, .kind = COMMAND_ABILITY, .has_target = true, .target = {x, y}), "");
}

START_TEST(water_puts_you_out_and_keeps_you_from_catching_once)
{
    struct scene s = drawn("#######\n#@fw.f#\n#######\n");
    scene_move(&s, ADA, DIR_E);
    scene_move(&s, ADA, DIR_E);
    ck_assert(!status_of_ada(&s, STATUS_BURNING) && status_of_ada(&s, STATUS_SOAKED));
    scene_move(&s, ADA, DIR_W);
    ck_assert(!status_of_ada(&s, STATUS_BURNING) && !status_of_ada(&s, STATUS_SOAKED));
    scene_free(&s);
}

START_TEST(water_does_not_put_out_burning_oil)
{
    struct scene s = scene_in_building("F = oilFire\n", "########\n#@...FW#\n########\n", NULL);
    throw_at(&s, "Ball Bearing", 6, 1);
    ck_assert_int_eq(scene_count_material(&s, "oilFire"), 1);
    scene_free(&s);
}

START_TEST(water_slows_what_is_small_and_what_flies_is_above_it)
{
    for (int flies = 0; flies < 2; flies++) {
        struct scene s = drawn("########\n#@.wwwm#\n########\n");
        struct monster_def *def =
            &s.campaign->monsters.at[scene_monster(&s, 0)->def - s.campaign->monsters.at];
        def->small = true;
        def->flies = flies;
        scene_wait(&s, ADA, 3);
        ck_assert_int_eq(scene_monster(&s, 0)->actor.status[STATUS_SLOWED] > 0, !flies);
        scene_free(&s);
    }
}

START_TEST(a_water_cooler_puts_out_fire_and_soaks_paper_which_then_will_not_burn)
{
    struct scene s = drawn("###########\n#@...fWpp.#\n###########\n");
    throw_at(&s, "Ball Bearing", 6, 1);
    ck_assert(scene_count_material(&s, "fire") == 0 && scene_count_material(&s, "pulp") == 2);
    throw_at(&s, "Firecracker", 7, 1);
    ck_assert_int_eq(scene_count_material(&s, "fire"), 0);
    scene_wait(&s, ADA, 130);
    ck_assert(scene_count_material(&s, "paper") == 2 && scene_count_material(&s, "puddle") == 0);
    scene_free(&s);
}

START_TEST(glue_burns_and_water_dissolves_it)
{
    struct scene s = drawn("##########\n#@..fg.Wg#\n##########\n");
    scene_wait(&s, ADA, 2);
    ck_assert_int_eq(scene_count_material(&s, "glue"), 1);
    scene_wait(&s, ADA, 30);
    throw_at(&s, "Ball Bearing", 7, 1);
    ck_assert_int_eq(scene_count_material(&s, "glue"), 0);
    scene_free(&s);
}

START_TEST(zap_arcs_through_a_pool_to_foes_and_to_you_but_not_to_friends)
{
    static const char pool[] = "N = monster \"Wet\" hp=900 speed=1 asleep=true on=water\n";
    struct scene s =
        scene_in_building(pool, "###########\n#@.Nwwww..#\n#.2wwwwN.M#\n###########\n", "zap");
    floor_move(scene_floor(&s), &scene_who(&s, BOB)->actor, (struct pos){3, 2});
    zap(&s, 3, 1);
    ck_assert(is_hurt(&s, 0) && is_hurt(&s, 1) && !is_hurt(&s, 2));
    ck_assert(harm_to_ada(&s) == 0 && scene_who(&s, BOB)->actor.hp == 5000);
    scene_free(&s);

    s = scene_in_building(pool, "#######\n#@wwwN#\n#######\n", "zap");
    scene_move(&s, ADA, DIR_E);
    zap(&s, 3, 1);
    ck_assert(is_hurt(&s, 0) && harm_to_ada(&s) > 0);
    scene_free(&s);
}

START_TEST(a_spark_lights_oil)
{
    struct scene s = scene_in_building("", "########\n#@..ooo#\n########\n", "zap");
    zap(&s, 5, 1);
    ck_assert_int_eq(scene_count_material(&s, "oilFire"), 3);
    scene_free(&s);
}

START_TEST(a_cable_keeps_a_pool_live_until_the_breaker_is_thrown)
{
    struct scene s = drawn("##########\n#Z@.www.m#\n#######k##\n##########\n");
    ck_assert_int_eq(scene_count_material(&s, "current"), 3);
    scene_wait(&s, ADA, 4);
    ck_assert(is_hurt(&s, 0));
    scene_move(&s, ADA, DIR_W);
    ck_assert_int_eq(scene_count_material(&s, "current"), 0);
    ck_assert(!sight_reaches(scene_who(&s, ADA), (struct pos){8, 1}));
    scene_free(&s);
}

START_TEST(a_spill_that_reaches_a_cable_comes_alive)
{
    struct scene s = drawn("##################\n#@......W.......k#\n##################\n");
    throw_at(&s, "Ball Bearing", 8, 1);
    ck_assert_int_gt(scene_count_material(&s, "current"), 5);
    scene_wait(&s, ADA, 120);
    ck_assert_int_eq(scene_count_material(&s, "current"), 0);
    scene_free(&s);
}

TEST_MAIN(water_puts_you_out_and_keeps_you_from_catching_once, water_does_not_put_out_burning_oil,
          water_slows_what_is_small_and_what_flies_is_above_it,
          a_water_cooler_puts_out_fire_and_soaks_paper_which_then_will_not_burn,
          glue_burns_and_water_dissolves_it,
          zap_arcs_through_a_pool_to_foes_and_to_you_but_not_to_friends, a_spark_lights_oil,
          a_cable_keeps_a_pool_live_until_the_breaker_is_thrown,
          a_spill_that_reaches_a_cable_comes_alive)
