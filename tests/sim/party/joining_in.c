/* The fight key, with a fight that only a friend can see. */
#include "tests/sim/scene.h"

#define CORNER "######\n#@...#\n####.#\n#.2m.#\n######\n"
#define CORRIDOR "######\n#@...#\n####.#\n####2#\n####m#\n######\n"

/* As Ada, who must not be refused. */
static void press_fight(struct scene *s, int times)
{
    for (int press = 0; press < times; press++)
        ck_assert_str_eq(SCENE_DO(s, ADA, .kind = COMMAND_FIGHT), "");
}

START_TEST(the_fight_key_goes_round_a_corner_to_what_only_a_friend_can_see)
{
    struct scene s = scene_from(CORNER);
    scene_wait(&s, BOB, 1);
    press_fight(&s, 4);
    ASSERT_HEARD(&s, "the Brute");
    ck_assert_int_eq(pos_distance(scene_who(&s, ADA)->actor.pos, scene_monster(&s, 0)->actor.pos),
                     1);
    scene_free(&s);
}

START_TEST(the_fight_key_comes_up_behind_a_friend_who_fills_a_corridor)
{
    struct scene s = scene_from(CORRIDOR);
    scene_wait(&s, BOB, 1);
    press_fight(&s, 3);
    ASSERT_AT(&s, ADA, 4, 2);
    press_fight(&s, 1);
    ASSERT_HEARD(&s, "the Brute");
    scene_free(&s);
}

START_TEST(the_fight_key_comes_up_behind_a_friend_who_stands_under_a_blow)
{
    struct scene s = scene_from(CORRIDOR);
    scene_wait(&s, BOB, 1);
    struct monster *monster = scene_monster(&s, 0);
    struct behaviour smash = {
        .kind = BEHAVIOUR_SMASH, .weight = 100, .range = 1, .below = 100, .verb = "flatten"};
    struct monster_def def = *monster->def;
    def.behaviours.at = &smash;
    def.behaviours.count = 1;
    monster->def = &def;
    while (!monster->blow.target)
        scene_wait(&s, BOB, 1);
    press_fight(&s, 3);
    ASSERT_AT(&s, ADA, 4, 2);
    scene_free(&s);
}

START_TEST(the_fight_key_names_a_friends_enemy_that_no_way_leads_to)
{
    struct scene s = scene_from("######\n#@...#\n####:#\n####2#\n###m##\n######\n");
    scene_wait(&s, BOB, 1);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_FIGHT), "no_target");
    ASSERT_HEARD(&s, "You know no safe way to the Brute.");
    scene_free(&s);
}

START_TEST(the_fight_key_goes_to_a_friends_fight_when_its_own_pursuit_has_come_to_nothing)
{
    struct scene s = scene_from(CORNER);
    scene_wait(&s, BOB, 1);
    press_fight(&s, 1);
    scene_who(&s, ADA)->pursued = (struct pos){3, 1}; /* In plain sight, and empty. */
    press_fight(&s, 1);
    ASSERT_AT(&s, ADA, 3, 1);
    scene_free(&s);
}

TEST_MAIN(the_fight_key_goes_round_a_corner_to_what_only_a_friend_can_see,
          the_fight_key_comes_up_behind_a_friend_who_fills_a_corridor,
          the_fight_key_comes_up_behind_a_friend_who_stands_under_a_blow,
          the_fight_key_names_a_friends_enemy_that_no_way_leads_to,
          the_fight_key_goes_to_a_friends_fight_when_its_own_pursuit_has_come_to_nothing)
