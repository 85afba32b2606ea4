/* What `mischief scores` prints. */
#include <locale.h>

#include "client/cli/scores_format.h"
#include "common/base/str.h"
#include "tests/support/suite.h"

static void check_text(struct buf *out, const char *expected)
{
    ck_assert_str_eq(buf_text(out), expected);
    buf_free(out);
}

START_TEST(the_table_aligns_wide_names_and_shows_local_dates)
{
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    setenv("TZ", "JST-9", 1);
    struct score rows[] = {
        {.id = 31, .rank = 1, .player = "山田", .won = true, .xp = 1200, .floor = 13},
        {.id = 4, .rank = 2, .player = "Zoë", .killed_by = "Bug", .datetime = 5000000000},
    };
    struct score_page page = {3, .rows = {rows, 2, 2}};
    struct score_query query = {.board = "global"};
    struct buf out = {0};
    scores_format_table(&out, &query, &page, (struct scores_table_style){0});
    check_text(&out, "#  Player    XP  Kills  Floor  Fate           Date              Id\n"
                     "1  山田    1200      0     13  Won            1970-01-01 09:00  31\n"
                     "2  Zoë        0      0      0  Killed by Bug  2128-06-11 17:53   4\n"
                     "\n1 to 2 of 3. For more: --offset 2\n");
    scores_format_table(&out, &query, &page, (struct scores_table_style){.colour = true});
    ASSERT_HOLDS(out.bytes, "\033[36mZoë\033[0m");
    buf_free(&out);
}

START_TEST(an_empty_board_and_a_local_game_say_so)
{
    struct buf out = {0};
    struct score_page page = {0};
    scores_format_table(&out, &(struct score_query){.board = "daily"}, &page,
                        (struct scores_table_style){.local = true});
    check_text(&out, "No scores yet: the daily board is empty.\n"
                     "This is your local game, whose scores stay on this machine.\n");
    scores_format_highscores(&out, &page);
    check_text(&out, "[]\n");
}

START_TEST(no_cell_of_the_csv_is_a_formula)
{
    static const char *const cases[][2] = {
        {"=1+1", ",'=1+1,"},
        {" @SUM(A1)", ",' @SUM(A1),"},
        {"-2", ",'-2,"},
        {"＝1", ",'＝1,"},
        {"a;+b", ",\"a;'+b\","},
        {"a, \"b\"", ",\"a, \"\"b\"\"\","},
        {"Half-Mouse", ",Half-Mouse,"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct score score = {0};
        STR_COPY(score.killed_by, cases[i][0]);
        struct buf out = {0};
        scores_format_csv(&out, &(struct score_page){1, .rows = {&score, 1, 1}});
        ck_assert_msg(strstr(out.bytes, cases[i][1]), "%s", out.bytes);
        buf_free(&out);
    }
}

START_TEST(highscores_have_exactly_their_six_fields)
{
    struct score score = {.won = true, .xp = 1, .kills = 2, .floor = 3, .datetime = 5000000000};
    struct buf out = {0};
    scores_format_highscores(&out, &(struct score_page){1, .rows = {&score, 1, 1}});
    check_text(&out, "[\n  {\"xp\":1,\"kills\":2,\"floor\":3,\"defeatedMouseKing\":1,"
                     "\"datetime\":5000000000,\"killedBy\":\"\"}\n]\n");
}

START_TEST(every_format_names_a_daily_tower)
{
    struct score score = {.day = "2026-12-25"};
    struct score_page page = {1, .rows = {&score, 1, 1}};
    struct buf outs[3] = {0};
    scores_format_table(&outs[0], &(struct score_query){0}, &page, (struct scores_table_style){0});
    scores_format_csv(&outs[1], &page);
    scores_format_highscores(&outs[2], &page);
    for (size_t i = 0; i < COUNT_OF(outs); i++) {
        ASSERT_HOLDS(outs[i].bytes, score.day);
        buf_free(&outs[i]);
    }
}

TEST_MAIN(every_format_names_a_daily_tower, the_table_aligns_wide_names_and_shows_local_dates,
          an_empty_board_and_a_local_game_say_so, no_cell_of_the_csv_is_a_formula,
          highscores_have_exactly_their_six_fields)
