/* The front page: a board, its filters, and who is playing now. */
#include "common/base/str.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"

/* In the order of score_boards. */
static const struct {
    const char *title;
    const char *about;
} boards[SCORE_BOARD_COUNT] = {
    {"Hall of fame",
     "Everyone who has climbed the tower here. Winners first, then XP, then kills."},
    {"The daily tower", "One tower a day, the same for all, and one attempt each."},
    {"Casual climbs", "Runs without permanent death, and recruits who joined on the way up."},
    {"Custom runs", "Chosen seeds, designed dungeons, and daily runs that ended too late."},
    {"Imported scores", "Deeds from elsewhere, brought in by the host."},
    {"The league", "The ranked runs of several servers, each played again by the league to check "
                   "that it was legal."},
};

static const char *why_empty(const struct score_query *query, const struct score_page *page)
{
    if (score_query_filters(query))
        return "No scores here match these filters.";
    if (page->daily.closed)
        return "Nobody finished that tower.";
    return "No scores yet. The mice are getting comfortable.";
}

static void add_rows(struct buf *html, const struct site *site, const struct score_query *query,
                     const struct score_page *page)
{
    const char *path = site->audience.board_path;
    if (page->rows.count) {
        page_add_scores(html, site, query, page);
        page_add_paging(html, path, query, page);
    } else if (page->total > 0) {
        struct score_query top = *query;
        top.offset = 0;
        html_add(html, "<p class=\"empty\">The board ends before this page. <a");
        query_string_write_link(html, path, &top);
        html_add(html, ">Back to the top</a></p>\n");
    } else {
        html_add(html, "<p class=\"empty\">%s</p>\n", why_empty(query, page));
    }
}

void page_board(struct buf *html, const struct site *site, const struct score_query *query,
                const struct score_page *page, const struct buf *names)
{
    int board = int_max(0, str_find(score_boards, SCORE_BOARD_COUNT, query->board));
    const char *path = site->audience.board_path;
    page_begin(html, site, boards[board].title);
    html_add(html, "<h1>%s</h1>\n<p class=\"lead\">%s</p>\n", boards[board].title,
             boards[board].about);
    page_add_contests(html, path, query, page);
    html_add(html, "<section class=\"card\">\n");
    /* The form's calendar takes a date, and no word for one. */
    struct score_query dated = *query;
    if (page->daily.day[0])
        STR_COPY(dated.day, page->daily.day);
    page_add_filters(html, path, &dated, &page->choices);
    add_rows(html, site, query, page);
    html_add(html, "</section>\n");
    page_add_names(html, "On every board:", names);
    page_add_days(html, path, page);
    if (site->audience.sees_players)
        page_add_playing(html, site, &page->choices);
    page_add_directions(html, site);
    page_end(html);
}
