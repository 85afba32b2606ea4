/* What the map screen shows and sounds unasked: refusals, the mouse, bells, motion, the full map.
 */
#include "tests/ui/rig.h"

static void refuse(struct rig *rig, const char *text)
{
    rig_type(rig, "\t");
    STR_COPY(rig->extra.refused, "no_target");
    rig_add_event(rig, "refusal", text);
    rig_answer(rig);
}

START_TEST(a_refusal_pushes_no_news_away_and_goes_with_the_next_action)
{
    struct rig *rig = rig_playing();
    for (const char *line = "12345"; *line; line++)
        rig_add_event(rig, "message", (char[]){'N', *line, '.', '\0'});
    rig_show(rig);
    unsigned fresh = rig_style_at(rig, rig_find(rig, "N1."));
    refuse(rig, "No enemy.");
    refuse(rig, "No enemy.");
    ASSERT_SHOWS(rig, "No enemy.");
    ASSERT_HIDES(rig, "(x2)");
    ck_assert_uint_eq(rig_style_at(rig, rig_find(rig, "N1.")), fresh);

    refuse(rig, "This one is a great deal too long for the rule under the map, to its end.");
    ASSERT_SHOWS(rig, "to its end.");
    rig->world.you.low_health = true;
    refuse(rig, "No enemy.");
    ASSERT_SHOWS(rig, "No enemy.");
    ASSERT_SHOWS(rig, "LOW HEALTH");

    rig_type(rig, ".");
    rig_answer(rig);
    ASSERT_SHOWS(rig, "N1.");
    ASSERT_HIDES(rig, "No enemy.");
    rig_free(rig);
}

static void move_mouse(struct rig *rig, struct pos screen)
{
    char bytes[LINE_BYTES];
    STR_FORMAT(bytes, "\033[<35;%d;%dM", screen.x + 1, screen.y + 1);
    rig_type(rig, bytes);
}

START_TEST(a_resting_mouse_describes_and_a_passing_one_draws_nothing)
{
    struct rig *rig = rig_playing();
    struct thing *ogre = rig_add_monster(rig, "Ogre", (struct pos){9, 5});
    rig_show(rig);
    struct pos you = rig_find(rig, "@");
    for (int x = 0; x < 80; x++) {
        move_mouse(rig, (struct pos){x, you.y});
        ck_assert(!rig->frame.painted);
    }
    rig_wait(rig, 1000);
    ASSERT_ASKED(rig, "");

    move_mouse(rig, (struct pos){you.x + 4, you.y});
    rig_wait(rig, 1000);
    ASSERT_ASKED(rig, "look 0/9,5; ");
    RIG_SEND(rig, REPLY_LOOK, .look = {.name = "Ogre", .text = "Large."});
    rig_update(rig);
    ASSERT_SHOWS(rig, "Large.");
    ASSERT_SHOWS(rig, "Health");
    ck_assert_int_eq(rig_count(rig, '@'), 1);
    rig_update(rig);
    ck_assert(!rig->frame.painted && rig->frame.wake_in_ms < 0);

    ogre->hp--;
    rig_show(rig);
    ASSERT_ASKED(rig, "look 0/9,5; ");
    rig_type(rig, "l");
    ASSERT_HIDES(rig, "Large.");
    rig_free(rig);
}

START_TEST(a_moving_mouse_stops_no_chore_and_closes_no_screen)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "m");
    move_mouse(rig, (struct pos){3, 3});
    ASSERT_HIDES(rig, "Health");
    rig_type(rig, "mo");
    rig_answer(rig);
    move_mouse(rig, (struct pos){4, 3});
    rig_answer(rig);
    rig_wait(rig, 100);
    ASSERT_ASKED(rig, "explore; explore; explore; ");
    rig_free(rig);
}

START_TEST(a_split_mouse_report_is_waited_for_but_esc_is_not)
{
    struct key_decoder decoder = {0};
    key_list keys = {0};
    key_decoder_feed(&decoder, "\033", 1, &keys);
    ck_assert_int_le(key_decoder_patience_ms(&decoder), 25);
    key_decoder_feed(&decoder, "[<35;1", 6, &keys);
    ck_assert_int_ge(key_decoder_patience_ms(&decoder), 500);
    key_decoder_feed(&decoder, "2;4M", 4, &keys);
    ck_assert(keys.count == 1 && keys.at[0].code == CODE_HOVER && keys.at[0].at.x == 11);
    VEC_FREE(&keys);
    key_decoder_free(&decoder);
}

START_TEST(each_bell_rings_only_where_it_is_wanted)
{
    const unsigned wishes[] = {0, BELL_HARM, BELL_DEATH, BELL_CHAT};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        struct rig *rig = rig_playing();
        rig->settings.bells = wishes[i];
        rig->world.you.hp--;
        rig_show(rig);
        ck_assert(rig->frame.bell == (wishes[i] == BELL_HARM));
        rig->world.you.hp++;
        RIG_SEND(rig, REPLY_CHAT, .chat = {"Ada", "my own words", "party"});
        rig_show(rig);
        ck_assert(!rig->frame.bell);
        RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", "ouch", "party"});
        rig_update(rig);
        ck_assert(rig->frame.bell == (wishes[i] == BELL_CHAT));
        RIG_SEND(rig, REPLY_OVER, .over = {.board = "global"});
        rig_update(rig);
        ck_assert(rig->frame.bell == (wishes[i] == BELL_DEATH));
        rig_free(rig);
    }
}

START_TEST(reduced_motion_has_no_flash_and_still_endings)
{
    for (int won = 0; won <= 1; won++) {
        struct rig *rig = rig_playing();
        rig->settings.reduced_motion = true;
        struct event *blow = rig_add_event(rig, "attack", "Ouch.");
        blow->on = RIG_YOU;
        blow->damage = 3;
        rig_show(rig);
        ck_assert_int_eq(rig_style_at(rig, rig_find(rig, "@")) & STYLE_WASH, WASH_LIT);
        ck_assert_int_lt(rig->frame.wake_in_ms, 0);

        RIG_SEND(rig, REPLY_OVER, .over = {.board = "global", .won = won});
        rig_update(rig);
        ck_assert_int_ge(rig->frame.wake_in_ms, 2000);
        rig_wait(rig, 8000);
        ASSERT_SHOWS(rig, "Top Technicians");
        rig_free(rig);
    }
}

START_TEST(a_large_floor_is_a_minimap_that_zooms_in_and_scrolls)
{
    struct rig *rig = rig_playing();
    uint8_t floor = *rig_cell(rig, (struct pos){5, 5});
    rig->world.floor++;
    view_resize(&rig->world, (struct size){120, 60});
    memset(rig->world.cells, floor, size_area(rig->world.size));
    rig_add_monster(rig, "Far", (struct pos){119, 59})->look.glyph[0] = '%';
    rig_show(rig);
    rig_type(rig, "m");
    ASSERT_SHOWS(rig, "Enter zoom in");
    ck_assert_int_eq(rig_count(rig, 'A'), 1);

    rig_type(rig, "\r");
    ck_assert(pos_equal(rig_find(rig, "@"), (struct pos){5, 6}));
    ASSERT_SHOWS(rig, "more: south east");
    rig_type(rig, "nnnnnnnnnnnnnnnnnnnn");
    ck_assert(pos_equal(rig_find(rig, "%"), (struct pos){79, 22}));
    rig_type(rig, "k");
    ASSERT_SHOWS(rig, "more: west north south");
    rig_type(rig, "m");
    ASSERT_SHOWS(rig, "Health");
    rig_free(rig);
}

START_TEST(a_blow_aimed_at_you_is_put_in_words)
{
    struct rig *rig = rig_playing();
    struct thing *mark = rig_add_monster(rig, "", (struct pos){5, 5});
    STR_COPY(mark->kind, "feature");
    STR_COPY(mark->type, "blow");
    rig_show(rig);
    ASSERT_SHOWS(rig, "STEP ASIDE");
    rig->world.you.x++;
    rig_show(rig);
    ASSERT_HIDES(rig, "STEP ASIDE");
    rig_free(rig);
}

START_TEST(a_long_description_is_whole_on_the_smallest_screen)
{
    struct rig *rig = rig_playing();
    canvas_resize(&rig->canvas, (struct size){60, 18});
    rig_update(rig);
    rig_type(rig, "x");
    struct buf text = {0};
    for (int i = 0; i < 50; i++)
        buf_add_text(&text, "whiskers, ");
    struct look look = {.name = "King"};
    STR_FORMAT(look.text, "%sforecast.", buf_text(&text));
    RIG_SEND(rig, REPLY_LOOK, .look = look);
    rig_update(rig);
    ASSERT_SHOWS(rig, "forecast.");
    ck_assert_int_eq(rig_count(rig, ','), 50);
    buf_free(&text);
    rig_free(rig);
}

START_TEST(a_message_too_long_for_its_rows_shows_its_start)
{
    struct rig *rig = rig_playing();
    char text[CHAT_CHARACTERS_MAX] = "";
    memset(text, 'w', sizeof text - 1);
    RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", text, "party"});
    rig_update(rig);
    ASSERT_SHOWS(rig, "Bob: www");
    ASSERT_SHOWS(rig, "M read on");
    for (int i = 0; i < 30; i++)
        rig_add_event(rig, "message", (char[]){'N', (char)('A' + i), '\0'});
    rig_show(rig);
    rig_type(rig, "M");
    ck_assert_int_ge(rig_count(rig, 'w'), CHAT_CHARACTERS_MAX - 1);
    rig_type(rig, "M");
    RIG_SEND(rig, REPLY_CHAT, .chat = {"Bob", "short", "party"});
    rig->world.you.turn++;
    rig_show(rig);
    ASSERT_HIDES(rig, "read on");
    rig_free(rig);
}

START_TEST(an_unanswered_key_is_told_of_after_a_second)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "l");
    rig_wait(rig, 900);
    ASSERT_HIDES(rig, "no answer yet");
    rig_wait(rig, 200);
    ASSERT_SHOWS(rig, "no answer yet");
    rig_answer(rig);
    ASSERT_HIDES(rig, "no answer yet");
    ck_assert_int_lt(rig->frame.wake_in_ms, 0);
    rig_free(rig);
}

START_TEST(the_fade_spreads_from_your_body_and_leaves_no_refusal)
{
    struct rig *rig = rig_playing();
    int bob = rig_add_friend(rig, "Bob", (struct pos){28, 9})->id;
    refuse(rig, "You are down.");
    STR_COPY(rig->world.you.state, "dead");
    rig->world.you.focus = bob;
    rig_show(rig);
    RIG_SEND(rig, REPLY_OVER, .over = {.board = "global"});
    rig_update(rig);
    struct pos friend = rig_find(rig, "@");
    struct pos body = {friend.x - 23, friend.y - 4};
    ck_assert_int_eq(rig_style_at(rig, body) & STYLE_WASH, WASH_BLOOD_DIM);
    ck_assert_int_eq(rig_style_at(rig, friend) & STYLE_WASH, WASH_LIT);
    ASSERT_HIDES(rig, "You are down.");
    rig_free(rig);
}

START_TEST(a_run_opens_with_its_story_and_no_list_of_sights)
{
    struct rig *rig = rig_playing();
    rig->world.run++;
    rig_add_event(rig, "message", "Once upon a time.");
    rig_add_event(rig, "discovery", "There is a signpost.");
    rig_show(rig);
    ASSERT_SHOWS(rig, "Once upon a time.");
    ASSERT_HIDES(rig, "signpost");
    rig_add_event(rig, "discovery", "There is a signpost.");
    rig_show(rig);
    ASSERT_SHOWS(rig, "signpost");
    rig_free(rig);
}

START_TEST(a_long_refusal_is_shown_to_its_end)
{
    struct rig *rig = rig_playing();
    refuse(rig, "There is nothing left to explore. Left behind: 1 item, 1 locked door, 1 chest, 3 "
                "display cases, 3 vending machines. The ticket is still open.");
    ASSERT_SHOWS(rig, "still open.");
    rig_free(rig);
}

START_TEST(news_that_scrolls_off_unread_can_be_read_on)
{
    struct rig *rig = rig_playing();
    for (int lines = 2; lines <= 8; lines += 6) {
        rig_type(rig, ".");
        for (int i = 0; i < lines; i++)
            rig_add_event(rig, "message", (char[]){(char)('0' + lines), (char)('a' + i), '\0'});
        rig->world.you.turn++;
        rig_answer(rig);
        ck_assert(!strstr(rig_screen(rig), "read on") == (lines == 2));
    }
    rig_free(rig);
}

TEST_MAIN(a_run_opens_with_its_story_and_no_list_of_sights,
          a_message_too_long_for_its_rows_shows_its_start,
          an_unanswered_key_is_told_of_after_a_second,
          the_fade_spreads_from_your_body_and_leaves_no_refusal,
          a_blow_aimed_at_you_is_put_in_words, a_long_description_is_whole_on_the_smallest_screen,
          a_refusal_pushes_no_news_away_and_goes_with_the_next_action,
          a_resting_mouse_describes_and_a_passing_one_draws_nothing,
          a_moving_mouse_stops_no_chore_and_closes_no_screen,
          a_split_mouse_report_is_waited_for_but_esc_is_not,
          each_bell_rings_only_where_it_is_wanted, reduced_motion_has_no_flash_and_still_endings,
          a_large_floor_is_a_minimap_that_zooms_in_and_scrolls, a_long_refusal_is_shown_to_its_end,
          news_that_scrolls_off_unread_can_be_read_on)
