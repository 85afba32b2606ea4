/* "Top Technicians": a page of a leaderboard, after an ending or to browse. */
#pragma once

#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/model/score.h"

struct leaderboard {
    struct score_query query;
    struct score_page page;
    bool loading;
    char problem[LINE_BYTES];
    struct list list;
    bool after_ending;      /* The ending's score is marked, and leaving plays again. */
    int64_t guard_until_ms; /* Keys before then were meant for the game. */
};

extern const struct screen leaderboard_screen;

void leaderboard_browse(struct ui *ui);
/* The page is fetched while the ending plays, and then shown. */
void leaderboard_fetch_ending(struct ui *ui);
void leaderboard_show_ending(struct ui *ui);

/* Fetches the page that `query` names. */
void leaderboard_ask(struct ui *ui);
/* After a reconnect. */
void leaderboard_ask_again(struct ui *ui);
void leaderboard_fail(struct ui *ui, const char *text);
void leaderboard_take_page(struct ui *ui, const struct score_page *page);
