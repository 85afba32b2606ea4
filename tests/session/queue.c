#include "client/session/act_queue.h"
#include "tests/support/suite.h"

static struct view_diff full_view(int64_t run, int character, int64_t ack)
{
    return (struct view_diff){
        .full = true, .run = run, .you.id = character, .has_ack = true, .ack = ack};
}

/* Character 1 of run 1, with 10 acknowledged, and 11 to 13 under way. */
static struct act_queue three_under_way(void)
{
    struct act_queue queue = {0};
    struct view_diff view = full_view(1, 1, 10);
    act_queue_see_view(&queue, &view);
    for (int seq = 11; seq <= 13; seq++)
        ck_assert_int_eq(act_queue_add(&queue, &(struct command){.item = seq}, 1), seq);
    return queue;
}

START_TEST(only_the_same_character_at_a_known_place_is_resent)
{
    const struct {
        int run, character, ack, resent;
    } cases[] = {
        {1, 1, 10, 3}, {1, 1, 12, 1}, {1, 1, 13, 0}, {1, 1, 14, 0},
        {1, 1, 9, 0},  {2, 1, 11, 0}, {1, 2, 11, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct act_queue queue = three_under_way();
        struct view_diff view = full_view(cases[i].run, cases[i].character, cases[i].ack);
        act_queue_resume(&queue, &view);
        ck_assert_int_eq(queue.acked, cases[i].ack);
        ck_assert_int_eq(queue.acts.count, cases[i].resent);
        ck_assert(!queue.acts.count || queue.acts.at[0].command.item == cases[i].ack + 1);
        VEC_FREE(&queue.acts);
    }
}

START_TEST(the_errors_behind_an_error_spare_newer_actions)
{
    struct act_queue queue = three_under_way();
    const struct reply_error error = {.has_ack = true, .ack = 10};
    ck_assert(act_queue_see_error(&queue, &error));
    ck_assert_int_eq(act_queue_add(&queue, &(struct command){0}, 1), 11);
    ck_assert(!act_queue_see_error(&queue, &error) && !act_queue_see_error(&queue, &error));
    ck_assert_uint_eq(queue.acts.count, 1);
    VEC_FREE(&queue.acts);
}

START_TEST(saved_actions_come_back_as_far_as_their_text_is_whole)
{
    struct act_queue queue = {.run = 7, .character = 2, .acked = 40};
    act_queue_add(&queue, &(struct command){.kind = COMMAND_MOVE, .has_dir = true, .dir = DIR_E},
                  1);
    act_queue_add(&queue, &(struct command){.kind = COMMAND_WAIT}, 1);
    struct buf text = {0};
    act_queue_save(&queue, &text);

    size_t lines = 0;
    for (size_t size = 0; size <= text.size; size++) {
        lines += size > 0 && text.bytes[size - 1] == '\n';
        char *cut = strndup(text.bytes, size);
        struct act_queue restored = {0};
        act_queue_restore(&restored, cut, 2);
        ck_assert_uint_eq(restored.acts.count, lines ? lines - 1 : 0);
        VEC_FREE(&restored.acts);
        free(cut);
    }

    act_queue_restore(&queue, text.bytes, 2);
    struct view_diff view = full_view(7, 2, 41);
    act_queue_resume(&queue, &view);
    ck_assert_uint_eq(queue.acts.count, 1);
    ck_assert_int_eq(queue.acts.at[0].command.kind, COMMAND_WAIT);
    VEC_FREE(&queue.acts);
    buf_free(&text);
}

START_TEST(actions_that_version_1_saved_are_read_and_no_other_version_is)
{
    for (int version = 0; version <= 2; version++) {
        struct buf text = {0};
        buf_format(&text,
                   "%d 7 2 40\n"
                   "{\"t\":\"act\",\"seq\":41,\"do\":\"wait\"}\n",
                   version);
        struct act_queue queue = {0};
        act_queue_restore(&queue, text.bytes, 2);
        ck_assert_uint_eq(queue.acts.count, version == 1);
        VEC_FREE(&queue.acts);
        buf_free(&text);
    }
}

TEST_MAIN(only_the_same_character_at_a_known_place_is_resent,
          saved_actions_come_back_as_far_as_their_text_is_whole,
          actions_that_version_1_saved_are_read_and_no_other_version_is,
          the_errors_behind_an_error_spare_newer_actions)
