/* From keys on the map to actions on the wire. */
#include "tests/ui/rig.h"

static void type_and_answer(struct rig *rig, const char *bytes)
{
    rig_type(rig, bytes);
    while (rig->unanswered > 0) {
        STR_COPY(rig->extra.stop, "arrived");
        rig_answer(rig);
    }
}

START_TEST(every_action_has_its_keys)
{
    static const char *const cases[][2] = {
        {"l\033[A1", "move e; move n; move sw; "},
        {".sF", "wait; search; follow; "},
        {"\t", "fight; "},
        {"o", "explore; "},
        {">", "stairs; "},
        {"<", "stairs back; "},
        {"z", "rest; "},
        {"L", "run e; "},
        {"a", "ability; "},
        {"r", "use item 101; "},
        {"ea", "use item 101; "},
        {"wb", "equip item 102; "},
        {"wc", "unequip item 103; "},
        {"da", "drop item 101; "},
        {"ga", "give item 101 player 10; "},
        {"ibd", "drop item 102; "},
        {"va\r", "throw item 101 9,5; "},
        {"f\tf", "shoot 12,7; "},
        {"!l\r", "point 10,5; "},
        {"xj\r", "travel 9,6; "},
        {"p1g", "travel player 10; "},
        {"p1f", "follow player 10; "},
        {"p1ry", "remove Bob; "},
        {"paCy\r", "admit Cy; "},
        {"qg\r", ""},
        {"qgy", "giveUp; "},
        {"ql", "leave; "},
        {"tnaïve Q\r", "say naïve Q; "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_playing();
        rig_add_friend(rig, "Bob", (struct pos){3, 3});
        rig_add_monster(rig, "Near", (struct pos){9, 5});
        rig_add_monster(rig, "Far", (struct pos){12, 7});
        STR_COPY(rig_add_item(rig, "Pack", "use,throw,give,drop")->effect, "heal");
        rig_add_item(rig, "Sword", "equip,drop");
        rig_add_item(rig, "Coat", "unequip,drop");
        rig->world.you.can_shoot = true;
        rig_show(rig);
        type_and_answer(rig, cases[i][0]);
        const char *asked = rig_take_asked(rig);
        if (strncmp(asked, "look", strlen("look")) == 0)
            asked = strchr(asked, ';') + 2;
        ck_assert_str_eq(asked, cases[i][1]);
        rig_free(rig);
    }
}

START_TEST(keys_typed_ahead_all_arrive_in_order)
{
    struct rig *rig = rig_playing();
    type_and_answer(rig, "llllljk");
    ASSERT_ASKED(rig, "move e; move e; move e; move e; move e; move s; move n; ");

    rig_type(rig, "lllljkQ");
    ASSERT_ASKED(rig, "move e; move e; move e; move e; move s; move n; quit; ");
    rig_free(rig);
}

START_TEST(danger_drops_what_a_held_key_has_queued)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "llllllllllll");
    ASSERT_ASKED(rig, "move e; move e; move e; move e; ");
    rig_add_monster(rig, "Ogre", (struct pos){20, 5});
    rig_answer(rig);
    type_and_answer(rig, "llllll");
    ASSERT_ASKED(rig, "");

    rig_wait(rig, 300);
    rig_type(rig, "ll");
    ASSERT_ASKED(rig, "move e; ");
    rig->world.you.hp--;
    rig_answer(rig);
    ASSERT_ASKED(rig, "");
    rig_free(rig);
}

START_TEST(keys_typed_while_offline_wait_for_the_view)
{
    struct rig *rig = rig_playing();
    ui_disconnected(rig->ui, "no answer");
    rig_type(rig, "lj");
    ASSERT_SHOWS(rig, "reconnecting");
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .run = RIG_RUN});
    rig_update(rig);
    ASSERT_ASKED(rig, "");
    view_free(&rig->shown);
    rig_show(rig);
    ASSERT_ASKED(rig, "move e; move s; ");
    ASSERT_HIDES(rig, "reconnecting");
    rig_free(rig);
}

START_TEST(a_chore_goes_step_by_step_until_a_stop_or_a_key)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "L");
    rig_answer(rig);
    ASSERT_ASKED(rig, "run e; ");
    rig_wait(rig, 100);
    ASSERT_ASKED(rig, "run; ");
    STR_COPY(rig->extra.stop, "discovery");
    rig_answer(rig);
    rig_wait(rig, 100);
    ASSERT_ASKED(rig, "");

    rig_type(rig, "o");
    rig_answer(rig);
    rig_type(rig, "j");
    rig_answer(rig);
    rig_wait(rig, 100);
    ASSERT_ASKED(rig, "explore; explore; ");
    rig_free(rig);
}

START_TEST(fighting_on_when_hurt_takes_another_key)
{
    struct rig *rig = rig_playing();
    rig->world.you.low_health = true;
    rig_show(rig);
    ASSERT_SHOWS(rig, "LOW HEALTH");
    rig_type(rig, "\r\t");
    STR_COPY(rig->extra.refused, "hurt");
    rig_answer(rig);
    ASSERT_SHOWS(rig, "Enter strike anyway");
    rig_type(rig, "\r");
    ASSERT_ASKED(rig, "fight; fight force; ");
    rig_free(rig);
}

START_TEST(waiting_for_friends_holds_one_action)
{
    struct rig *rig = rig_playing();
    rig->settings.wait_for_friends = true;
    rig_add_friend(rig, "Bob", (struct pos){3, 3})->awaited = true;
    rig->world.you.round_open = true;
    rig_show(rig);
    ASSERT_SHOWS(rig, "Play on. Yet to move: Bob");
    rig_type(rig, "l");
    ASSERT_ASKED(rig, "");
    ASSERT_SHOWS(rig, "Press again to act without Bob");
    type_and_answer(rig, "l");
    ASSERT_ASKED(rig, "move e; ");

    rig_type(rig, "j");
    rig->world.you.round_open = false;
    rig_show(rig);
    ASSERT_ASKED(rig, "move s; ");
    rig_free(rig);
}

START_TEST(a_click_travels_and_a_right_click_looks)
{
    struct rig *rig = rig_playing();
    struct pos you = rig_find(rig, "@");
    char bytes[LINE_BYTES];
    STR_FORMAT(bytes, "\033[<0;%d;%dM\033[<0;1;1m", you.x + 4, you.y + 2);
    type_and_answer(rig, bytes);
    STR_FORMAT(bytes, "\033[M\"%c%c", ' ' + you.x + 2, ' ' + you.y + 1);
    rig_type(rig, bytes);
    ASSERT_ASKED(rig, "travel 8,6; look 0/6,5; ");
    RIG_SEND(rig, REPLY_LOOK, .look = {.name = "Floor", .text = "Linoleum, mostly."});
    rig_update(rig);
    ASSERT_SHOWS(rig, "Linoleum, mostly.");
    rig_free(rig);
}

START_TEST(only_players_are_at_signs)
{
    struct rig *rig = rig_playing();
    rig_add_friend(rig, "Bob", (struct pos){3, 3});
    rig_add_monster(rig, "Mimic", (struct pos){9, 5})->look = (struct appearance){"@", "@", "red"};
    rig_add_event(rig, "sign", "You are the @.");
    STR_COPY(rig->world.you.place, "@ home");
    rig_show(rig);
    RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", "a@b", "party"});
    rig_type(rig, "t@");
    const struct size sizes[] = {{60, 18}, {80, 24}, {200, 60}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        canvas_resize(&rig->canvas, sizes[i]);
        rig_update(rig);
        ck_assert_int_eq(rig_count(rig, '@'), 2);
        ASSERT_SHOWS(rig, "Bob");
        ASSERT_SHOWS(rig, "Mimic");
        ASSERT_SHOWS(rig, "a＠b");
    }
    rig->canvas.symbols = false;
    rig_type(rig, "\r");
    ASSERT_ASKED(rig, "say @; ");
    ASSERT_SHOWS(rig, "a(at)b");
    ck_assert_int_eq(rig_count(rig, '@'), 2);
    rig_type(rig, "M");
    ASSERT_SHOWS(rig, "a@b");
    rig_free(rig);
}

START_TEST(combat_does_not_push_chat_away)
{
    struct rig *rig = rig_playing();
    rig->settings.bells = BELL_CHAT;
    RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", "左へ!", "party"});
    rig_update(rig);
    ck_assert(rig->frame.bell);
    for (int i = 0; i < 30; i++) {
        char text[LINE_BYTES];
        STR_FORMAT(text, "Bite number %d.", i);
        STR_COPY(rig_add_event(rig, "attack", text)->tone, "harm");
    }
    rig_show(rig);
    ASSERT_SHOWS(rig, "Bob: 左へ!");
    ck_assert_int_eq(rig_style_at(rig, rig_find(rig, "Bite number 29")) & STYLE_INK, INK_RED);
    ASSERT_HIDES(rig, "Bite number 0");
    rig_type(rig, "M\033[5~");
    ASSERT_SHOWS(rig, "Bite number 0");
    rig_free(rig);
}

START_TEST(a_blow_flashes_and_then_the_client_sleeps)
{
    struct rig *rig = rig_playing();
    struct event *blow = rig_add_event(rig, "attack", "Ouch.");
    blow->on = RIG_YOU;
    blow->damage = 3;
    rig_show(rig);
    ck_assert_int_eq(rig_style_at(rig, rig_find(rig, "@")) & STYLE_WASH, WASH_HARM);
    rig_wait(rig, 500);
    ck_assert_int_eq(rig_style_at(rig, rig_find(rig, "@")) & STYLE_WASH, WASH_LIT);

    ui_round_trip(rig->ui, 12);
    rig_update(rig);
    ck_assert(!rig->frame.painted && rig->frame.wake_in_ms < 0);
    ui_round_trip(rig->ui, 153);
    rig_update(rig);
    ASSERT_SHOWS(rig, "150 ms");
    rig_free(rig);
}

TEST_MAIN(every_action_has_its_keys, keys_typed_ahead_all_arrive_in_order,
          danger_drops_what_a_held_key_has_queued, keys_typed_while_offline_wait_for_the_view,
          a_chore_goes_step_by_step_until_a_stop_or_a_key, fighting_on_when_hurt_takes_another_key,
          waiting_for_friends_holds_one_action, a_click_travels_and_a_right_click_looks,
          only_players_are_at_signs, combat_does_not_push_chat_away,
          a_blow_flashes_and_then_the_client_sleeps)
