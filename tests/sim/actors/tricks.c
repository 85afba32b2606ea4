/* The monsters that use the building, or answer it: each one's trick. */
#include "common/base/str.h"
#include "tests/sim/scene.h"

/* `x` is the monster. */
static struct scene against(const char *monster, const char *drawing)
{
    char legend[LINE_BYTES];
    STR_FORMAT(legend, "x = monster \"%s\"\n", monster);
    return scene_in_building(legend, drawing, "guard");
}

START_TEST(some_leave_a_trail_and_some_spill_at_your_feet)
{
    static const char *const spillers[][2] = {{"Paper Wasp", "paper"},
                                              {"Mop Mouse", "puddle"},
                                              {"Grease Monkey", "oil"},
                                              {"Glue Gunner", "wetGlue"},
                                              {"Fondue Mouse", "meltedCheese"}};
    for (size_t i = 0; i < COUNT_OF(spillers); i++) {
        struct scene s =
            against(spillers[i][0], "##########\n#........#\n#.@.....x#\n#........#\n##########\n");
        for (int turn = 0; turn < 8 && !scene_count_material(&s, spillers[i][1]); turn++)
            scene_wait(&s, ADA, 1);
        ck_assert_msg(scene_count_material(&s, spillers[i][1]), "%s", spillers[i][0]);
        scene_free(&s);
    }
}

START_TEST(glue_that_is_poured_under_you_can_be_stepped_out_of_and_holds_only_once)
{
    struct scene s = against("Glue Gunner", "#########\n#...@..x#\n#########\n");
    scene_wait_to_hear(&s, "takes aim");
    ck_assert(!scene_who(&s, ADA)->actor.status[STATUS_STUCK]);
    scene_wait(&s, ADA, 1);
    ck_assert(scene_who(&s, ADA)->actor.status[STATUS_STUCK]);
    ck_assert_str_eq(scene_material(&s, 4, 1), "");
    scene_free(&s);
}

START_TEST(a_temp_fetches_a_supervisor)
{
    struct scene s = against("Temp", "################\n#@..x.........M#\n################\n");
    scene_wait_to_hear(&s, "being told about");
    ck_assert_int_ne(scene_monster(&s, 1)->mood, MOOD_ASLEEP);
    scene_free(&s);
}

START_TEST(a_temp_gives_up_at_a_closed_door_and_comes_back_to_fight)
{
    struct scene s = against("Temp", "############\n#@..x..-..M#\n############\n");
    scene_wait_to_hear(&s, "The Temp has no pass for the door");
    scene_wait_to_hear(&s, "staples you");
    ck_assert(!scene_heard(&s, "being told about"));
    scene_free(&s);
}

START_TEST(a_telephone_holds_up_whoever_is_near_it_once)
{
    struct scene s =
        scene_in_building("1 = telephone\n", "##########\n#@1.M...M#\n##########\n", NULL);
    scene_move(&s, ADA, DIR_E);
    ck_assert_int_gt(scene_monster(&s, 0)->actor.status[STATUS_STUNNED], 0);
    ck_assert_int_eq(scene_monster(&s, 1)->actor.status[STATUS_STUNNED], 0);
    ck_assert_int_ne(scene_monster(&s, 1)->mood, MOOD_ASLEEP);
    ck_assert_str_eq(scene_material(&s, 2, 1), "busyTelephone");
    scene_free(&s);
}

START_TEST(oil_and_straw_set_alight_whoever_lies_in_them)
{
    static const char *const legends[] = {
        "1 = oil\nx = monster \"Rat\" hp=900 asleep=true on=oil\n",
        "1 = straw\nx = monster \"Rat\" hp=900 asleep=true on=straw\n"};
    for (size_t i = 0; i < COUNT_OF(legends); i++) {
        struct scene s = scene_in_building(legends[i], "#########\n#@..11x.#\n#########\n", NULL);
        SCENE_DO(&s, ADA, .kind = COMMAND_THROW, .item = scene_give(&s, ADA, "Match", 1),
                 .has_target = true, .target = {4, 1});
        ck_assert(scene_heard(&s, "The Rat is burning"));
        scene_free(&s);
    }
}

START_TEST(a_valve_scalds_at_once_and_a_battery_reaches_the_pool_beside_it)
{
    static const char *const cases[][2] = {
        {"1 = valve\n", "###########\n#@...1.M..#\n###########\n"},
        {"1 = battery\nx = monster \"Rat\" hp=900 speed=1 asleep=true on=water\n",
         "###########\n#@...1www.#\n########x##\n###########\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scene s = scene_in_building(cases[i][0], cases[i][1], NULL);
        SCENE_DO(&s, ADA, .kind = COMMAND_THROW, .item = scene_give(&s, ADA, "Ball Bearing", 1),
                 .has_target = true, .target = {5, 1});
        ck_assert_int_lt(scene_monster(&s, 0)->actor.hp, scene_monster(&s, 0)->actor.max_hp);
        scene_free(&s);
    }
}

static const char *state_shown(struct scene *s)
{
    return thing_find(&scene_view(s, ADA)->things, scene_monster(s, 0)->actor.id)->state;
}

START_TEST(a_turret_is_never_said_to_wander)
{
    struct scene s = against("Sentry Turret", "######\n#Z@.x#\n######\n");
    ck_assert_str_eq(state_shown(&s), "on watch");
    scene_move(&s, ADA, DIR_W);
    ck_assert_str_eq(state_shown(&s), "off");
    scene_free(&s);
}

START_TEST(a_porters_trolley_rolls_back_just_as_well)
{
    struct scene s = against("Porter", "#########\n#@.....x#\n#########\n");
    scene_wait_to_hear(&s, "The trolley rams you");
    while (!scene_heard(&s, "The trolley rams the Porter") && scene_who(&s, ADA)->turn < 6)
        scene_move(&s, ADA, DIR_E);
    ck_assert(scene_heard(&s, "The trolley rams the Porter"));
    scene_free(&s);
}

START_TEST(a_pilot_mouse_lights_what_you_stand_beside)
{
    struct scene s = against("Pilot Mouse", "#######\n#p@..x#\n#######\n");
    scene_wait_to_hear(&s, "The paper catches.");
    scene_free(&s);
}

START_TEST(sparky_is_a_serious_matter_in_water_unless_you_wear_rubber)
{
    for (int rubber = 0; rubber < 2; rubber++) {
        struct scene s = against("Sparky", "########\n#@ww..x#\n########\n");
        if (rubber)
            SCENE_DO(&s, ADA, .kind = COMMAND_EQUIP, .item = scene_give(&s, ADA, "Rubber Suit", 1));
        scene_move(&s, ADA, DIR_E);
        scene_wait(&s, ADA, 20);
        ck_assert_int_eq(scene_heard(&s, "The arc shocks you"), !rubber);
        scene_free(&s);
    }
}

START_TEST(a_fire_warden_puts_out_your_fire)
{
    struct scene s = against("Fire Warden", "##########\n#@.fppp.x#\n##########\n");
    scene_wait(&s, ADA, 1);
    ck_assert(scene_heard(&s, "smothers the fire") && !scene_count_material(&s, "fire"));
    scene_free(&s);
}

START_TEST(a_turret_is_dead_without_power)
{
    struct scene s = against("Sentry Turret", "#######\n#Z@..x#\n#######\n");
    scene_wait_to_hear(&s, "staples");
    scene_move(&s, ADA, DIR_W);
    int blows = scene_blows_on(&s, ADA);
    scene_move(&s, ADA, DIR_E);
    scene_wait(&s, ADA, 10);
    ck_assert_int_eq(scene_blows_on(&s, ADA), blows);
    scene_free(&s);
}

START_TEST(a_bouncer_cannot_be_shoved_and_knocks_you_back_but_never_into_harm)
{
    struct scene s = against("Bouncer", "#######\n#S..@x#\n#######\n");
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE), "blocked");
    scene_wait(&s, ADA, 20);
    ASSERT_AT(&s, ADA, 2, 1);
    scene_free(&s);
}

START_TEST(a_stink_mouse_and_a_kettle_answer_a_blow_with_gas)
{
    static const char *const pairs[][2] = {{"Stink Mouse", "fumes"}, {"Kettle", "steam"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct scene s = against(pairs[i][0], "######\n#.@x.#\n######\n");
        for (int turn = 0; turn < 40 && !scene_count_material(&s, pairs[i][1]); turn++)
            SCENE_DO(&s, ADA, .kind = COMMAND_FIGHT, .force = true);
        ck_assert(scene_count_material(&s, pairs[i][1]));
        scene_free(&s);
    }
}

START_TEST(a_thrown_potion_spills_and_a_drunk_one_does_not)
{
    struct scene s = against("Temp", "########\n#@.....#\n########\n");
    int potion = scene_give(&s, ADA, "Potion of Varnish", 2);
    SCENE_DO(&s, ADA, .kind = COMMAND_USE, .item = potion);
    ck_assert(!scene_count_material(&s, "oil"));
    SCENE_DO(&s, ADA, .kind = COMMAND_THROW, .item = potion, .has_target = true, .target = {5, 1});
    ck_assert(scene_count_material(&s, "oil"));
    scene_free(&s);
}

TEST_MAIN(some_leave_a_trail_and_some_spill_at_your_feet,
          glue_that_is_poured_under_you_can_be_stepped_out_of_and_holds_only_once,
          a_temp_fetches_a_supervisor, a_temp_gives_up_at_a_closed_door_and_comes_back_to_fight,
          a_telephone_holds_up_whoever_is_near_it_once,
          oil_and_straw_set_alight_whoever_lies_in_them, a_turret_is_never_said_to_wander,
          a_valve_scalds_at_once_and_a_battery_reaches_the_pool_beside_it,
          a_porters_trolley_rolls_back_just_as_well, a_pilot_mouse_lights_what_you_stand_beside,
          sparky_is_a_serious_matter_in_water_unless_you_wear_rubber,
          a_fire_warden_puts_out_your_fire, a_turret_is_dead_without_power,
          a_bouncer_cannot_be_shoved_and_knocks_you_back_but_never_into_harm,
          a_stink_mouse_and_a_kettle_answer_a_blow_with_gas,
          a_thrown_potion_spills_and_a_drunk_one_does_not)
