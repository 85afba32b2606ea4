/* Fighting together: set-ups, covering shots, the second in a corridor, the fallen and followers.
 */
#include "common/base/str.h"
#include "server/sim/actors/death.h"
#include "server/sim/time/clock.h"
#include "tests/sim/scene.h"

#define CORRIDOR "#########\n#..2@m..#\n#########\n"
#define RANGE "########\n#@...2m#\n########\n"
#define OGRE "'name':'Ogre','hp':5000,'minAttack':90,'maxAttack':90,'agility':50"

static int wounds(const struct scene *s)
{
    return 5000 - scene_monster(s, 0)->actor.hp;
}

/* What the last input told that player. */
static bool was_told(const struct scene *s, int player, const char *words)
{
    event_list events = {0};
    sim_events(s->world, player, &events);
    bool told = false;
    VEC_EACH (const struct event, event, &events)
        told |= event->text && strstr(event->text, words);
    event_list_free(&events);
    return told;
}

static struct look look_at(const struct scene *s, int player, enum command_kind aim)
{
    struct look look;
    ck_assert(sim_look(s->world, player,
                       (struct look_query){.at = scene_monster(s, 0)->actor.pos, .aim = aim},
                       &look));
    return look;
}

static struct scene with_brute_staggered_by_ada(void)
{
    struct scene s = scene_from("####\n#@m#\n#2.#\n####\n");
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE), "");
    ck_assert(scene_heard(&s, "You set up the Brute: it is staggered."));
    return s;
}

START_TEST(a_friend_cashes_in_a_set_up_once_and_both_are_credited)
{
    struct scene s = with_brute_staggered_by_ada();
    const struct thing *brute =
        thing_find(&scene_view(&s, BOB)->things, scene_monster(&s, 0)->actor.id);
    ck_assert_int_eq(brute->set_up_by, scene_who(&s, ADA)->actor.id);
    ASSERT_HOLDS(brute->statuses, "set up");
    ASSERT_HOLDS(look_at(&s, BOB, COMMAND_UNKNOWN).text, "Ada has set it up (staggered)");
    scene_give(&s, BOB, "Ball Bearing", 1);
    ASSERT_HOLDS(look_at(&s, BOB, COMMAND_SHOOT).forecast, "cashes in Ada's set-up");

    scene_move(&s, BOB, DIR_NE);
    int pay_off = 17;
    ck_assert_int_eq(wounds(&s), pay_off);
    ck_assert(was_told(&s, ADA, "You set it up, and Bob cashes in!") &&
              was_told(&s, BOB, "Ada set it up, and you cash in!"));
    scene_move(&s, BOB, DIR_NE);
    ck_assert_int_le(wounds(&s), pay_off + 5);
    struct teamwork bobs = sim_character_at(s.world, 1).teamwork;
    ck_assert(sim_character_at(s.world, 0).teamwork.set_ups == 1 && bobs.pay_offs == 1 &&
              bobs.best_pay_off == pay_off);
    scene_free(&s);
}

START_TEST(a_set_up_waits_for_a_slow_friend_but_not_for_one_who_passes_it_up)
{
    struct scene s = with_brute_staggered_by_ada();
    for (int turn = 0; turn < 30; turn++)
        scene_move(&s, ADA, DIR_E);
    ck_assert(scene_monster(&s, 0)->set_up.player && !scene_who(&s, ADA)->teamwork.pay_offs);
    scene_wait(&s, BOB, 5);
    ck_assert_int_eq(scene_monster(&s, 0)->set_up.player, 0);
    scene_free(&s);
}

START_TEST(each_of_the_five_statuses_sets_up_and_none_does_alone)
{
    static const struct {
        const char *item;
        enum status status;
    } ways[] = {{"Water Balloon", STATUS_SOAKED}, {"Oil Can", STATUS_OILED}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        struct scene s = scene_in_building("", "########\n#@....m#\n#2.....#\n########\n", "scout");
        SCENE_DO(&s, ADA, .kind = COMMAND_THROW, .item = scene_give(&s, ADA, ways[i].item, 1));
        ck_assert(scene_monster(&s, 0)->set_up.player);
        ck_assert_int_eq(scene_monster(&s, 0)->set_up.status, ways[i].status);
        SCENE_DO(&s, BOB, .kind = COMMAND_ABILITY);
        ck_assert_int_eq(scene_monster(&s, 0)->set_up.status, STATUS_MARKED);
        scene_free(&s);
    }
    struct scene s = scene_in_building("", "######\n#2@mg#\n######\n", NULL);
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    ck_assert_int_eq(scene_monster(&s, 0)->set_up.status, STATUS_STUCK);
    scene_free(&s);

    s = scene_from("#####\n#@m.#\n#####\n");
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    ck_assert_int_eq(scene_monster(&s, 0)->set_up.player, 0);
    scene_free(&s);
}

START_TEST(a_shove_earns_no_credit_for_a_pool_that_the_monster_later_wades_into)
{
    struct scene s =
        scene_in_building("", "##########\n#..ww.@m.#\n#2.ww....#\n##########\n", NULL);
    struct monster *brute = scene_monster(&s, 0);
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    ck_assert_int_eq(brute->set_up.status, STATUS_STAGGERED);
    for (int step = 0; step < 5; step++)
        scene_move(&s, ADA, DIR_W);
    scene_wait(&s, ADA, 4);
    ck_assert(brute->actor.status[STATUS_SOAKED]);
    ck_assert_int_ne(brute->set_up.status, STATUS_SOAKED);
    scene_free(&s);
}

START_TEST(a_set_up_that_is_only_renewed_is_not_announced_again)
{
    struct scene s = scene_in_building("", "########\n#@....M#\n#2.....#\n########\n", NULL);
    int cans = scene_give(&s, ADA, "Oil Can", 2);
    for (int can = 0; can < 2; can++) {
        scene_monster(&s, 0)->actor.status[STATUS_OILED] = 0;
        ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_THROW, .item = cans), "");
        ck_assert(scene_monster(&s, 0)->actor.status[STATUS_OILED]);
        ck_assert(was_told(&s, ADA, "You set up") == (can == 0));
    }
    scene_free(&s);
}

static struct scene with_ada_covering(const char *drawing, const char *monster)
{
    struct scene s = scene_with(drawing, (struct scene_options){.x = monster});
    scene_give(&s, ADA, "Ball Bearing", 9);
    scene_who(&s, ADA)->base.agility = 100;
    scene_wait(&s, BOB, 1);
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT);
    ASSERT_HOLDS(look_at(&s, ADA, COMMAND_SHOOT).forecast, "covering shot");
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT), "");
    ck_assert_int_eq(scene_view(&s, ADA)->you.covering, scene_who(&s, BOB)->actor.id);
    return s;
}

START_TEST(a_covering_shot_costs_the_turn_now_and_flies_when_the_friend_acts)
{
    struct scene s = with_ada_covering(RANGE, NULL);
    int before = wounds(&s);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT), "stand_off");
    ck_assert(scene_who(&s, ADA)->turn == 2 && scene_carried(&s, ADA, "Ball Bearing") == 8);
    scene_wait(&s, BOB, 1);
    ck_assert(wounds(&s) > before && scene_who(&s, ADA)->turn == 2);
    scene_wait(&s, BOB, 1);
    ck_assert_int_eq(scene_carried(&s, ADA, "Ball Bearing"), 7);
    scene_free(&s);
}

START_TEST(any_other_action_drops_a_covering_shot_and_so_does_the_friend_leaving)
{
    for (int way = 0; way < 2; way++) {
        struct scene s = with_ada_covering(RANGE, NULL);
        if (way)
            scene_input(&s, (struct input){.kind = INPUT_DROP, .account = BOB});
        else
            scene_wait(&s, ADA, 1);
        ck_assert(scene_heard(&s, "You lower your aim."));
        scene_wait(&s, BOB, 1);
        ck_assert_int_eq(scene_carried(&s, ADA, "Ball Bearing"), 8);
        scene_free(&s);
    }
}

START_TEST(what_a_covering_shot_sets_off_cannot_reach_the_shooter)
{
    struct scene s = with_ada_covering("######\n#@2x.#\n######\n", "'name':'Kettle','hp':5000");
    struct monster *kettle = scene_monster(&s, 0);
    struct effect burst = {
        .kind = EFFECT_HARM, .aim = AIM_FOES, .radius = 5, .amount = 50, .chance = 100};
    struct monster_def def = *kettle->def;
    def.on_death = (effect_list){.at = &burst, .count = 1};
    kettle->def = &def;
    kettle->actor.hp = 1;
    int hp = scene_who(&s, ADA)->actor.hp;
    scene_wait(&s, BOB, 1);
    ck_assert_int_eq(scene_who(&s, ADA)->kills, 1);
    ck_assert_int_ge(scene_who(&s, ADA)->actor.hp, hp);
    scene_free(&s);
}

START_TEST(a_monster_whose_quarry_has_gone_comes_for_the_shooter)
{
    for (int way = 0; way < 2; way++) {
        struct scene s = scene_from("########\n#@....m#\n#.....2#\n########\n");
        scene_give(&s, ADA, "Ball Bearing", 9);
        scene_wait(&s, BOB, 1);
        SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT);
        scene_input(&s, (struct input){.kind = way ? INPUT_LEAVE : INPUT_DROP, .account = BOB});
        for (int shots = 0; scene_blows_on(&s, ADA) == 0; shots++) {
            ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT), "");
            ck_assert(shots < 6 && !scene_view(&s, ADA)->you.covering && !s.view.you.round_open);
        }
        scene_free(&s);
    }
}

START_TEST(a_friend_who_is_away_is_no_barricade_and_is_not_waited_for)
{
    struct scene s = scene_from(RANGE);
    scene_give(&s, ADA, "Ball Bearing", 9);
    scene_wait(&s, BOB, 1);
    scene_input(&s, (struct input){.kind = INPUT_DROP, .account = BOB});
    for (int turn = 0; turn < 5; turn++)
        SCENE_DO(&s, ADA, .kind = COMMAND_SHOOT);
    ck_assert_int_eq(scene_carried(&s, ADA, "Ball Bearing"), 8);
    ck_assert(scene_heard(&s, "Bob is away, and") && !scene_heard(&s, "Wait"));
    ck_assert(!scene_view(&s, ADA)->party.at[0].awaited);
    scene_free(&s);
}

START_TEST(the_second_in_a_corridor_strikes_once_for_each_action_of_the_first)
{
    struct scene s = scene_from(CORRIDOR);
    for (int round = 1; round <= 4; round++) {
        scene_wait(&s, ADA, 1);
        for (int turn = 0; turn < 3; turn++)
            SCENE_DO(&s, BOB, .kind = COMMAND_FIGHT);
        ck_assert_int_eq(scene_who(&s, BOB)->teamwork.jabs, round);
    }
    ck_assert(wounds(&s) > 0 && scene_blows_on(&s, BOB) == 0);
    ASSERT_AT(&s, BOB, 3, 1);
    ck_assert_str_eq(SCENE_DO(&s, BOB, .kind = COMMAND_SHOVE), "");
    ck_assert_int_eq(scene_monster(&s, 0)->actor.pos.x, 5);
    scene_move(&s, ADA, DIR_E);
    ck_assert_int_eq(scene_who(&s, ADA)->teamwork.pay_offs, 1);
    scene_free(&s);
}

static void fell(struct scene *s, int player)
{
    scene_who(s, player)->actor.hp = 0;
    death_fall(s->world, scene_who(s, player), "Ogre");
}

START_TEST(the_fallen_crawl_or_pass_once_for_each_action_of_a_friend)
{
    struct scene s = scene_from("########\n#^@...2#\n########\n");
    int antidote = scene_give(&s, ADA, "Antidote", 2);
    struct command give = {
        .kind = COMMAND_GIVE, .item = antidote, .player = scene_who(&s, BOB)->actor.id};
    fell(&s, ADA);
    ck_assert_str_eq(scene_move(&s, ADA, DIR_E), "down");
    scene_wait(&s, BOB, 3);
    ck_assert(scene_view(&s, ADA)->you.can_crawl);
    ck_assert_str_eq(scene_move(&s, ADA, DIR_W), "hazard");
    ck_assert_str_eq(scene_move(&s, ADA, DIR_E), "");
    ck_assert_str_eq(scene_act(&s, ADA, give), "down");
    scene_wait(&s, BOB, 1);
    ck_assert_str_eq(scene_act(&s, ADA, give), "");
    ck_assert_str_eq(scene_move(&s, ADA, DIR_E), "down");
    ASSERT_AT(&s, ADA, 3, 1);
    ck_assert(scene_carried(&s, BOB, "Antidote") == 1 && scene_who(&s, ADA)->turn == 0);
    scene_free(&s);
}

START_TEST(the_fallen_harm_nothing_open_nothing_and_take_no_stairs)
{
    struct scene s = scene_from("#######\n#.+####\n#>@m#2#\n#######\n");
    fell(&s, ADA);
    scene_wait(&s, BOB, 1);
    ck_assert_str_eq(scene_move(&s, ADA, DIR_E), "blocked");
    ck_assert_str_eq(scene_move(&s, ADA, DIR_N), "blocked");
    ck_assert_str_eq(scene_move(&s, ADA, DIR_W), "");
    scene_wait(&s, BOB, 1);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_STAIRS), "down");
    ck_assert_int_eq(wounds(&s), 0);
    scene_free(&s);
}

START_TEST(a_rescuer_is_shown_the_countdown_and_the_way)
{
    struct scene s = scene_from("#####\n#@#2#\n#.#.#\n#...#\n#####\n");
    scene_move(&s, ADA, DIR_S);
    scene_move(&s, ADA, DIR_N);
    fell(&s, BOB);
    ck_assert(was_told(&s, ADA, "You have 30 turns to walk into Bob, 4 steps to the east."));
    ck_assert(!was_told(&s, ADA, "crawl") && was_told(&s, BOB, "crawl"));
    scene_wait(&s, ADA, 10);
    ck_assert(scene_heard(&s, "You have 20 turns"));
    const struct thing *bob = &scene_view(&s, ADA)->party.at[0];
    ck_assert_int_eq(bob->rescue_turns, 20);
    ck_assert_str_eq(bob->way, "4310");
    scene_free(&s);
}

START_TEST(mend_helps_up_a_friend_beside_you_and_is_not_spent_on_one_further_off)
{
    struct scene s =
        scene_with("##########\n#@......2#\n##########\n", (struct scene_options){.kit = "mend"});
    fell(&s, BOB);
    for (int step = 0; step < 5; step++) {
        ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_ABILITY), "no_target");
        scene_move(&s, ADA, DIR_E);
    }
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_ABILITY), "no_target");
    scene_who(&s, ADA)->actor.hp--;
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_ABILITY), "");
    ck_assert(scene_heard(&s, "Bob is still down"));
    scene_who(&s, ADA)->cooldown = 0;
    scene_move(&s, ADA, DIR_E);
    ck_assert_str_eq(SCENE_DO(&s, ADA, .kind = COMMAND_ABILITY), "");
    ck_assert(scene_who(&s, BOB)->life == LIFE_UP && scene_who(&s, ADA)->teamwork.revivals == 1);
    scene_free(&s);
}

#define HALL                                                                                       \
    "####################\n#2@.......x........#\n#..................#\n####################\n"

START_TEST(a_follower_comes_to_the_fight_holds_back_and_catches_up)
{
    struct scene s =
        scene_with(HALL, (struct scene_options){.x = "'name':'Rat','hp':60,'speed':200"});
    SCENE_DO(&s, BOB, .kind = COMMAND_FOLLOW);
    bool paused = false;
    while (scene_floor(&s)->monsters.count > 0) {
        SCENE_DO(&s, ADA, .kind = COMMAND_FIGHT);
        paused |= scene_view(&s, BOB)->you.follow_paused;
    }
    ck_assert(paused && scene_blows_on(&s, BOB) == 0);
    floor_move(scene_floor(&s), &scene_who(&s, ADA)->actor, (struct pos){12, 1});
    while (scene_who(&s, ADA)->actor.pos.x < 18)
        scene_move(&s, ADA, DIR_E);
    ck_assert_int_ge(scene_who(&s, BOB)->actor.pos.x, 16);
    ck_assert_int_eq(scene_who(&s, BOB)->seq, 1);
    scene_free(&s);
}

START_TEST(fighting_by_hand_does_not_end_following_but_walking_off_does)
{
    struct scene s = scene_with(HALL, (struct scene_options){.x = "'name':'Rat','hp':40"});
    SCENE_DO(&s, BOB, .kind = COMMAND_FOLLOW);
    for (int turn = 0; scene_floor(&s)->monsters.count > 0; turn++)
        SCENE_DO(&s, turn % 2 ? BOB : ADA, .kind = COMMAND_FIGHT);
    ck_assert_int_eq(scene_who(&s, BOB)->turn, scene_who(&s, BOB)->seq);
    ck_assert(scene_view(&s, BOB)->you.following && !s.view.you.follow_paused);
    scene_wait(&s, ADA, 1);
    scene_move(&s, BOB, DIR_W);
    ck_assert(!scene_view(&s, BOB)->you.following && was_told(&s, BOB, "You stop following"));
    ck_assert(was_told(&s, ADA, "Bob stops following you."));
    scene_free(&s);
}

START_TEST(a_follower_is_not_put_off_by_a_fire_that_only_comes_near)
{
    struct scene s = scene_in_building("", "########\n#@2pppf#\n########\n", NULL);
    SCENE_DO(&s, BOB, .kind = COMMAND_FOLLOW);
    bool was_warned = false;
    for (int turn = 0; turn < 20 && !was_warned; turn++) {
        scene_wait(&s, ADA, 1);
        was_warned = was_told(&s, BOB, "Mind the fire!");
    }
    ck_assert(was_warned && scene_view(&s, BOB)->you.following);
    scene_free(&s);
}

START_TEST(the_fight_key_goes_for_what_a_friend_has_set_up)
{
    struct scene s = scene_with("#####\n#@m##\n#.2x#\n#####\n",
                                (struct scene_options){.x = "'name':'Rat','hp':900"});
    SCENE_DO(&s, ADA, .kind = COMMAND_SHOVE);
    SCENE_DO(&s, BOB, .kind = COMMAND_FIGHT);
    ck_assert_int_eq(scene_who(&s, BOB)->teamwork.pay_offs, 1);
    scene_free(&s);
}

START_TEST(a_monster_in_the_way_is_not_blamed_on_another)
{
    struct scene s = scene_with("########\n#m@...x#\n########\n",
                                (struct scene_options){.x = "'name':'Rat','hp':900"});
    int ada = scene_who(&s, ADA)->actor.id;
    scene_wait(&s, ADA, 1);
    for (size_t i = 0; i < 2; i++)
        monster_engagement(scene_monster(&s, i), ada)->spent = ROUND_TIME;
    floor_move(scene_floor(&s), &scene_monster(&s, 1)->actor, (struct pos){4, 1});
    ck_assert_str_eq(scene_move(&s, ADA, DIR_E), "interrupted");
    ck_assert(was_told(&s, ADA, "The Brute") && was_told(&s, ADA, "The Rat has stepped into"));
    ck_assert(!was_told(&s, ADA, "got in first"));
    scene_free(&s);
}

START_TEST(a_follower_who_has_stopped_acting_by_hand_is_brought_to_the_fight)
{
    struct scene s = scene_with(HALL, (struct scene_options){.x = "'name':'Rat','hp':5000"});
    while (pos_distance(scene_who(&s, ADA)->actor.pos, scene_monster(&s, 0)->actor.pos) > 1)
        SCENE_DO(&s, ADA, .kind = COMMAND_FIGHT);
    SCENE_DO(&s, BOB, .kind = COMMAND_FOLLOW);
    scene_wait(&s, BOB, 1);
    scene_wait(&s, ADA, 5);
    ASSERT_AT(&s, BOB, 1, 1);
    scene_wait(&s, ADA, 12);
    ck_assert_int_eq(pos_distance(scene_who(&s, BOB)->actor.pos, scene_who(&s, ADA)->actor.pos), 1);
    ck_assert_int_eq(scene_blows_on(&s, BOB), 0);
    scene_free(&s);
}

START_TEST(a_scratch_interrupts_nothing_and_a_new_status_is_named)
{
    struct scene s = scene_with("#####\n#@x2#\n#####\n", (struct scene_options){.x = OGRE});
    struct effect venom = {.kind = EFFECT_MAKE_POISONED, .amount = 5, .chance = 100};
    struct monster_def def = *scene_monster(&s, 0)->def;
    scene_monster(&s, 0)->def = &def;
    for (int bout = 0; bout < 2; bout++) {
        scene_wait(&s, BOB, 1);
        while (!clock_owes(scene_monster(&s, 0), scene_who(&s, ADA)->actor.id))
            scene_wait(&s, rng_percent(&s.world->rng, 50) ? ADA : BOB, 1);
        scene_monster(&s, 0)->quarry = scene_who(&s, ADA)->actor.id;
        def.on_hit = (effect_list){.at = &venom, .count = (size_t)bout};
        int blows = scene_blows_on(&s, ADA);
        ck_assert_str_eq(scene_move(&s, ADA, DIR_E), bout ? "interrupted" : "");
        ck_assert_int_gt(scene_blows_on(&s, ADA), blows);
    }
    ck_assert(scene_heard(&s, "The Ogre got in first. You are poisoned."));
    scene_free(&s);
}

START_TEST(only_those_under_a_blow_are_told_to_step_aside)
{
    struct scene s = scene_with("#######\n#2@x.3#\n#######\n", (struct scene_options){.x = OGRE});
    struct behaviour smash = {.kind = BEHAVIOUR_SMASH,
                              .weight = 100,
                              .range = 1,
                              .radius = 1,
                              .below = 100,
                              .verb = "flatten"};
    struct monster_def def = *scene_monster(&s, 0)->def;
    def.behaviours.at = &smash;
    def.behaviours.count = 1;
    scene_monster(&s, 0)->def = &def;
    while (!scene_monster(&s, 0)->blow.target)
        scene_wait(&s, ADA, 1);
    ck_assert(was_told(&s, ADA, "Step aside") && was_told(&s, BOB, "Step aside"));
    ck_assert(was_told(&s, CY, "flatten Ada") && !was_told(&s, CY, "Step aside"));
    scene_free(&s);
}

START_TEST(a_sleeper_owes_nobody_a_turn)
{
    struct scene s = scene_in_building("", "############\n#@2.......M#\n############\n", NULL);
    scene_wait(&s, BOB, 1);
    scene_wait(&s, ADA, 1);
    const struct view *view = scene_view(&s, ADA);
    ck_assert_int_eq(scene_monster(&s, 0)->mood, MOOD_ASLEEP);
    ck_assert(!thing_find(&view->things, scene_monster(&s, 0)->actor.id)->owes &&
              !view->you.round_open && !view->party.at[0].awaited);
    scene_free(&s);
}

TEST_MAIN(a_shove_earns_no_credit_for_a_pool_that_the_monster_later_wades_into,
          a_friend_cashes_in_a_set_up_once_and_both_are_credited,
          a_set_up_waits_for_a_slow_friend_but_not_for_one_who_passes_it_up,
          each_of_the_five_statuses_sets_up_and_none_does_alone,
          a_covering_shot_costs_the_turn_now_and_flies_when_the_friend_acts,
          any_other_action_drops_a_covering_shot_and_so_does_the_friend_leaving,
          what_a_covering_shot_sets_off_cannot_reach_the_shooter,
          a_monster_whose_quarry_has_gone_comes_for_the_shooter,
          a_friend_who_is_away_is_no_barricade_and_is_not_waited_for,
          the_second_in_a_corridor_strikes_once_for_each_action_of_the_first,
          the_fallen_crawl_or_pass_once_for_each_action_of_a_friend,
          the_fallen_harm_nothing_open_nothing_and_take_no_stairs,
          a_rescuer_is_shown_the_countdown_and_the_way,
          mend_helps_up_a_friend_beside_you_and_is_not_spent_on_one_further_off,
          a_follower_comes_to_the_fight_holds_back_and_catches_up,
          fighting_by_hand_does_not_end_following_but_walking_off_does,
          a_follower_is_not_put_off_by_a_fire_that_only_comes_near,
          the_fight_key_goes_for_what_a_friend_has_set_up,
          a_set_up_that_is_only_renewed_is_not_announced_again,
          a_monster_in_the_way_is_not_blamed_on_another,
          a_follower_who_has_stopped_acting_by_hand_is_brought_to_the_fight,
          a_scratch_interrupts_nothing_and_a_new_status_is_named,
          only_those_under_a_blow_are_told_to_step_aside, a_sleeper_owes_nobody_a_turn)
