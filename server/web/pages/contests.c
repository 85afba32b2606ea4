/* The ways from one list of scores to another: boards, seasons, campaigns and days. */
#include "common/base/str.h"
#include "common/text/name.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"

static void add_tab(struct buf *html, const char *path, struct score_query there, bool is_current,
                    const char *label)
{
    there.offset = 0;
    html_add(html, is_current ? "<a aria-current=\"page\"" : "<a");
    query_string_write_link(html, path, &there);
    html_add(html, ">%s</a>", label);
}

static void add_boards(struct buf *html, const char *path, const struct score_query *query,
                       const struct score_choices *choices)
{
    html_add(html, "<nav class=\"tabs\" aria-label=\"Boards\">");
    for (const char *const *board = score_boards; *board; board++) {
        bool is_current = str_equal(*board, query->board[0] ? query->board : score_boards[0]);
        struct score_query there = *query;
        score_query_change_board(&there, *board);
        if (is_current || choices->has_league || !str_equal(*board, "league"))
            add_tab(html, path, there, is_current, *board);
    }
    html_add(html, "</nav>\n");
}

static void add_seasons(struct buf *html, const char *path, const struct score_query *query,
                        const struct score_page *page)
{
    char shown[WORD_BYTES];
    STR_FORMAT(shown, "%d", page->season);
    html_add(html, "<nav class=\"pills\" aria-label=\"Seasons\">");
    VEC_EACH (const struct score_choice, season, &page->choices.seasons) {
        struct score_query there = *query;
        STR_COPY(there.season, season == page->choices.seasons.at ? "" : season->id);
        add_tab(html, path, there, str_equal(season->id, shown), season->name);
    }
    html_add(html, "</nav>\n");
}

static void add_campaigns(struct buf *html, const char *path, const struct score_query *query,
                          const struct score_choices *choices)
{
    html_add(html, "<nav class=\"pills\" aria-label=\"Campaigns\">");
    VEC_EACH (const struct score_choice, campaign, &choices->campaigns) {
        struct score_query there = *query;
        STR_COPY(there.campaign, campaign->id);
        add_tab(html, path, there,
                str_equal_nocase(campaign->id, query->campaign) ||
                    name_resembles(campaign->name, query->campaign),
                campaign->name);
    }
    html_add(html, "</nav>\n");
}

static void add_day_link(struct buf *html, const char *path, const struct score_query *query,
                         const char *day, const char *label)
{
    struct score_query there = *query;
    STR_COPY(there.day, day);
    if (*day)
        add_tab(html, path, there, false, label);
}

static void add_day_state(struct buf *html, const struct score_day *day)
{
    if (day->winner[0]) {
        html_add(html, "<strong class=\"glory\">Won by</strong> ");
        page_add_player_link(html, day->winner);
        html_add(html, ", with ");
        html_add_number(html, day->winner_xp);
        html_add(html, " XP.");
    } else if (day->closed) {
        html_add(html, "Closed, with no winner.");
    } else if (day->today || day->next[0]) {
        if (day->today) {
            html_add(html, "<a href=\"#play\">Enter</a> by ");
            html_add_date(html, day->turns, true);
            html_add(html, ". ");
        }
        html_add(html, "Runs count until ");
        html_add_date(html, day->closes, true);
        html_add(html, ". Then the winner is named, and the replays open.");
    } else {
        html_add(html, "Not built yet.");
    }
}

static void add_day(struct buf *html, const char *path, const struct score_query *query,
                    const struct score_day *day)
{
    html_add(html, "<section class=\"day\"><h2>%s %s</h2><p>",
             day->today ? "Today’s tower," : "The tower of", day->day);
    add_day_state(html, day);
    html_add(html, "</p><nav class=\"pills\" aria-label=\"Days\">");
    add_day_link(html, path, query, day->previous, "‹ Earlier");
    add_day_link(html, path, query, day->next, "Later ›");
    add_day_link(html, path, query, day->today ? "" : "today", "Today");
    html_add(html, "</nav></section>\n");
}

void page_add_contests(struct buf *html, const char *path, const struct score_query *query,
                       const struct score_page *page)
{
    add_boards(html, path, query, &page->choices);
    html_add(html, "<div class=\"contests\">");
    if (str_equal(query->board, "custom"))
        add_campaigns(html, path, query, &page->choices);
    if (page->daily.day[0])
        add_day(html, path, query, &page->daily);
    else if (!str_equal(query->board, "imported"))
        add_seasons(html, path, query, page);
    html_add(html, "</div>\n");
}

void page_add_days(struct buf *html, const char *path, const struct score_page *page)
{
    size_t count = 0;
    VEC_EACH (const struct score_day, day, &page->choices.days) {
        if (str_equal(day->day, page->daily.day))
            continue;
        if (count++ == 0)
            html_add(html, "<h2>Earlier towers</h2>\n<ul class=\"card days\">\n");
        html_add(html, "<li><a href=\"%s?board=daily&amp;day=%s\"><time>%s</time> <span>", path,
                 day->day, day->day);
        if (day->closed) {
            html_add(html, "Won by <strong><bdi>%s</bdi></strong>, ", day->winner);
            html_add_number(html, day->winner_xp);
            html_add(html, "&nbsp;XP");
        } else {
            html_add(html, "Still open");
        }
        html_add(html, "</span> <small>");
        html_add_number(html, day->total);
        html_add(html, " %s</small></a></li>\n", day->total == 1 ? "score" : "scores");
    }
    if (count)
        html_add(html, "</ul>\n");
}
