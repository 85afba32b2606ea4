#include "common/base/buf.h"
#include "common/base/geom.h"
#include "common/base/rng.h"
#include "common/base/str.h"
#include "common/base/vec.h"
#include "tests/support/suite.h"

START_TEST(a_buffer_holds_text_and_numbers)
{
    struct buf buf = {0};
    ck_assert_str_eq(buf_text(&buf), "");
    buf_add_int(&buf, INT64_MIN);
    buf_format(&buf, " %s ", "and");
    buf_add_int(&buf, 0);
    buf_drop_front(&buf, 1);
    ck_assert_str_eq(buf_text(&buf), "9223372036854775808 and 0");
    buf_free(&buf);
}

START_TEST(text_is_cut_between_characters)
{
    char room[5];
    ck_assert(!STR_COPY(room, "café"));
    ck_assert_str_eq(room, "caf");
    ck_assert(!STR_FORMAT(room, "%s!", "éé"));
    ck_assert_str_eq(room, "éé");
}

START_TEST(numbers_stop_at_64_bits)
{
    uint64_t number = 0;
    ck_assert(str_to_u64("18446744073709551615", &number) && number == UINT64_MAX);
    ck_assert(!str_to_u64("18446744073709551616", &number));
    ck_assert(!str_to_u64("-1", &number) && !str_to_u64("", &number));
}

START_TEST(removing_keeps_the_order)
{
    VEC(int) numbers = {0};
    for (int i = 0; i < 100; i++)
        *VEC_PUSH(&numbers) = i;
    VEC_REMOVE(&numbers, 1);
    ck_assert(numbers.count == 99 && numbers.at[1] == 2 && numbers.at[98] == 99);
    VEC_FREE(&numbers);
}

START_TEST(rolls_are_even_and_streams_differ)
{
    struct rng rng = rng_stream(1, 0);
    struct rng other = rng_stream(1, 1);
    ck_assert(rng_next(&rng) != rng_next(&other));
    int faces[6] = {0};
    for (int i = 0; i < 60000; i++)
        faces[rng_range(&rng, 1, 6) - 1]++;
    for (int face = 0; face < 6; face++)
        ck_assert(faces[face] > 9600 && faces[face] < 10400);
}

START_TEST(a_line_reaches_its_end_in_single_steps)
{
    struct pos from = {3, 3};
    for (size_t i = 0; i < 81; i++) {
        struct pos to = size_pos((struct size){9, 9}, i);
        int steps = pos_distance(from, to);
        for (int step = 0; step < steps; step++)
            ck_assert_int_eq(pos_distance(line_at(from, to, step), line_at(from, to, step + 1)), 1);
        ck_assert(pos_equal(line_at(from, to, steps), to));
    }
}

TEST_MAIN(a_buffer_holds_text_and_numbers, text_is_cut_between_characters, numbers_stop_at_64_bits,
          removing_keeps_the_order, rolls_are_even_and_streams_differ,
          a_line_reaches_its_end_in_single_steps)
