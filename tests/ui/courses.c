/* The dialog that offers courses: when it opens, and that nothing but a choice chooses. */
#include "tests/ui/rig.h"

enum { SETTLED_MS = 1000 };

static void add_offer(struct rig *rig)
{
    static const char *const names[] = {"Logistics", "Catering", "Triage"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct pack_item *course = rig_add_item(rig, names[i], "use");
        STR_COPY(course->type, PACK_TYPE_COURSE);
        STR_FORMAT(course->text,
                   "This is as long as any summary may be, and must be there to its very last "
                   "word, which is number%zu.",
                   i);
    }
}

static struct rig *offered(void)
{
    struct rig *rig = rig_playing();
    rig_add_item(rig, "Spanner", "equip");
    add_offer(rig);
    rig_show(rig);
    return rig;
}

static void expect_taken(const struct rig *rig, size_t row)
{
    ck_assert_uint_eq(rig->acts.count, 1);
    ck_assert_int_eq(rig->acts.at[0].kind, COMMAND_USE);
    ck_assert_int_eq(rig->acts.at[0].item, rig->world.pack.at[1 + row].id);
}

START_TEST(keys_that_were_meant_for_the_map_choose_nothing)
{
    struct rig *rig = offered();
    ASSERT_SHOWS(rig, "choose one");
    rig_type(rig, "j2o\t");
    for (int i = 0; i < 100; i++)
        rig_type(rig, "\r");
    rig_wait(rig, SETTLED_MS);
    rig_type(rig, "13abc");
    ck_assert_uint_eq(rig->acts.count, 0);
    rig_type(rig, "j\r");
    expect_taken(rig, 1);
    rig_wait(rig, SETTLED_MS);
    ASSERT_HIDES(rig, "choose one");
    rig_free(rig);
}

START_TEST(enter_chooses_when_it_is_tapped_again_and_again_but_not_when_it_is_held)
{
    enum { HELD_MS = 40, TAPPED_MS = 250 };
    for (int pause = HELD_MS; pause <= TAPPED_MS; pause += TAPPED_MS - HELD_MS) {
        struct rig *rig = offered();
        for (int ms = 0; ms < 2 * SETTLED_MS && rig->acts.count == 0; ms += pause) {
            rig_type(rig, "\r");
            rig_wait(rig, pause);
        }
        ck_assert_uint_eq(rig->acts.count, pause == TAPPED_MS);
        rig_free(rig);
    }
}

START_TEST(it_waits_for_the_end_of_a_fight_and_can_be_put_off_and_reopened)
{
    struct rig *rig = rig_playing();
    rig->world.you.danger = true;
    add_offer(rig);
    rig_show(rig);
    ASSERT_HIDES(rig, "choose one");
    ASSERT_SHOWS(rig, "+ course");
    rig->world.you.danger = false;
    rig_show(rig);
    ASSERT_SHOWS(rig, "choose one");
    rig_press(rig, (struct key){.code = CODE_ESCAPE});
    rig_show(rig);
    ASSERT_HIDES(rig, "choose one");
    rig_type(rig, "+");
    ASSERT_SHOWS(rig, "choose one");
    rig_type(rig, "oi");
    ASSERT_SHOWS(rig, "Pack, 0 of");
    rig_type(rig, "c");
    ASSERT_SHOWS(rig, "choose one");
    STR_COPY(rig->world.you.state, "down");
    rig_show(rig);
    ASSERT_HIDES(rig, "choose one");
    ck_assert_uint_eq(rig->acts.count, 0);
    rig_free(rig);
}

START_TEST(a_friends_fight_keeps_it_shut_and_a_fight_of_your_own_loses_no_blow)
{
    struct rig *rig = rig_playing();
    struct thing *rat = rig_add_monster(rig, "Rat", (struct pos){1, 1});
    rig->world.you.danger = false;
    add_offer(rig);
    rig_show(rig);
    ASSERT_HIDES(rig, "choose one");
    STR_COPY(rat->state, "asleep");
    rig_show(rig);
    ASSERT_SHOWS(rig, "choose one");
    rig->world.you.danger = true;
    rig_show(rig);
    rig_take_asked(rig);
    rig_type(rig, "\t");
    ASSERT_ASKED(rig, "fight; ");
    ASSERT_HIDES(rig, "choose one");
    rig->world.you.danger = false;
    rig_answer(rig);
    ASSERT_SHOWS(rig, "choose one");
    rig_free(rig);
}

START_TEST(at_every_size_a_first_click_shows_a_course_and_a_second_takes_it)
{
    static const struct size sizes[] = {{40, 14}, {40, 20}, {44, 30}, {60, 14}, {80, 24}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        struct rig *rig = offered();
        rig_resize(rig, sizes[i / 2], i % 2);
        rig_wait(rig, SETTLED_MS);
        ASSERT_SHOWS(rig, "number0.");
        rig_click(rig, rig_find(rig, "Logistics"));
        rig_click(rig, rig_find(rig, "Triage"));
        ASSERT_SHOWS(rig, "number2.");
        ck_assert_uint_eq(rig->acts.count, 0);
        if (i % 2)
            rig_press_button(rig, "Take");
        else
            rig_click(rig, rig_find(rig, "Triage"));
        expect_taken(rig, 2);
        rig_free(rig);
    }
}

START_TEST(the_sheet_names_the_courses_passed)
{
    struct rig *rig = rig_playing();
    STR_COPY(rig->world.you.courses, "Logistics, Wet Floor Awareness, Door Policy, Triage");
    rig_show(rig);
    rig_type(rig, "c");
    ASSERT_SHOWS(rig, "Triage");
    rig_resize(rig, (struct size){40, 14}, false);
    rig_type(rig, "+");
    ASSERT_SHOWS(rig, "Training record");
    ASSERT_SHOWS(rig, "Triage");
    rig_free(rig);
}

TEST_MAIN(enter_chooses_when_it_is_tapped_again_and_again_but_not_when_it_is_held,
          keys_that_were_meant_for_the_map_choose_nothing,
          it_waits_for_the_end_of_a_fight_and_can_be_put_off_and_reopened,
          a_friends_fight_keeps_it_shut_and_a_fight_of_your_own_loses_no_blow,
          at_every_size_a_first_click_shows_a_course_and_a_second_takes_it,
          the_sheet_names_the_courses_passed)
