/* Nothing on the screen hides a danger, and no held key overrides a stop for one. */
#include "tests/ui/rig.h"

static void add_thing(struct rig *rig, const char *kind, const char *type, char symbol,
                      struct pos pos)
{
    struct thing *thing = rig_add_monster(rig, "", pos);
    STR_COPY(thing->kind, kind);
    STR_COPY(thing->type, type);
    thing->look.glyph[0] = thing->look.ascii[0] = symbol;
}

static void add_event_at(struct rig *rig, const char *kind, struct pos at)
{
    struct event *event = rig_add_event(rig, kind, "");
    event->has_at = event->has_from = true;
    event->at = at;
    event->from = (struct pos){at.x + 1, at.y};
}

START_TEST(no_item_pointer_or_missile_hides_a_trap)
{
    static const char *const types[] = {"trap", "spikes", "trigger"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct rig *rig = rig_playing();
        struct pos cell = {7, 5};
        add_thing(rig, "feature", types[i], '^', cell);
        add_thing(rig, "item", "gold", '$', cell);
        add_thing(rig, "feature", "pointer", 'O', cell);
        add_event_at(rig, "missile", cell);
        rig_show(rig);
        ck_assert_int_eq(rig_count(rig, '^'), 1);
        rig_free(rig);
    }
}

START_TEST(a_blast_hides_no_cell_and_recolours_no_coming_blow)
{
    struct rig *rig = rig_playing();
    add_thing(rig, "feature", "blow", 'X', (struct pos){6, 5});
    rig_show(rig);
    struct buf before = {0};
    buf_add_text(&before, rig_screen(rig));
    add_event_at(rig, "blast", (struct pos){5, 5});
    rig_show(rig);
    ck_assert_str_eq(rig_screen(rig), before.bytes);
    struct pos you = rig_find(rig, "@X");
    ck_assert_int_eq(rig_style_at(rig, pos_step(you, DIR_W)) & STYLE_WASH, WASH_ALERT);
    ck_assert_int_eq(rig_style_at(rig, pos_step(you, DIR_E)) & STYLE_WASH, WASH_HARM);
    buf_free(&before);
    rig_free(rig);
}

START_TEST(a_held_key_does_not_restart_a_chore_that_stopped_for_harm)
{
    static const char *const held[] = {"oooooooooo", "zzzzzzzzzz", ">>>>>>>>>>", "LLLLLLLLLL"};
    for (size_t i = 0; i < 2 * COUNT_OF(held); i++) {
        struct rig *rig = rig_playing();
        rig_type(rig, held[i / 2]);
        rig_take_asked(rig);
        STR_COPY(rig->extra.stop, i % 2 ? "hurt" : "danger");
        rig_answer(rig);
        rig_type(rig, held[i / 2]);
        ASSERT_ASKED(rig, "");
        rig_wait(rig, 300);
        rig_type(rig, held[i / 2]);
        ck_assert_str_ne(rig_take_asked(rig), "");
        rig_free(rig);
    }
}

START_TEST(a_boss_that_is_awake_has_its_health_over_the_map)
{
    struct rig *rig = rig_playing();
    rig_resize(rig, (struct size){40, 20}, false);
    struct thing *boss = rig_add_monster(rig, "Ogre", (struct pos){7, 5});
    STR_COPY(boss->type, "boss");
    STR_COPY(boss->state, "asleep");
    boss->hp = 123;
    boss->max_hp = 456;
    rig_show(rig);
    ASSERT_HIDES(rig, "123/456");
    STR_COPY(boss->state, "hunting");
    rig_show(rig);
    ASSERT_SHOWS(rig, "123/456");
    ck_assert_int_eq(rig_count(rig, '@'), 1);
    rig_free(rig);
}

TEST_MAIN(a_boss_that_is_awake_has_its_health_over_the_map, no_item_pointer_or_missile_hides_a_trap,
          a_blast_hides_no_cell_and_recolours_no_coming_blow,
          a_held_key_does_not_restart_a_chore_that_stopped_for_harm)
