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
    {"Custom runs", "Chosen seeds and designed dungeons."},
    {"Imported scores", "Deeds from elsewhere, brought in by the host."},
    {"The league", "Ranked runs from every server in the league, each one replayed."},
};

static void add_tabs(struct buf *html, const char *path, const struct score_query *query,
                     int current)
{
    html_add(html, "<nav class=\"tabs\" aria-label=\"Boards\">");
    for (int board = 0; board < SCORE_BOARD_COUNT; board++) {
        struct score_query there = *query;
        there.offset = 0;
        STR_COPY(there.board, board ? score_boards[board] : "");
        html_add(html, board == current ? "<a aria-current=\"page\"" : "<a");
        query_string_write_link(html, path, &there);
        html_add(html, ">%s</a>", score_boards[board]);
    }
    html_add(html, "</nav>\n");
}

static void add_input(struct buf *html, const char *label, const char *name, const char *value)
{
    html_add(html,
             "<label>%s<input name=\"%s\" value=\"%s\" placeholder=\"any\" "
             "autocapitalize=\"off\"></label>",
             label, name, value);
}

static void add_options(struct buf *html, const char *const *words, const char *chosen)
{
    for (; *words; words++)
        html_add(html, "<option%s>%s</option>", str_equal(*words, chosen) ? " selected" : "",
                 *words);
}

static void add_filters(struct buf *html, const char *path, const struct score_query *query,
                        int board)
{
    html_add(html,
             "<details%s><summary>Filter</summary><form action=\"%s\">"
             "<input type=\"hidden\" name=\"board\" value=\"%s\">",
             score_query_filters(query) ? " open" : "", path, score_boards[board]);
    add_input(html, "Player", "player", query->player);
    add_input(html, "Kit", "kit", query->kit);
    add_input(html, "Campaign", "campaign", query->campaign);
    html_add(html, "<label>Crew<select name=\"party\"><option value=\"\">any</option>");
    add_options(html, score_parties, query->party);
    html_add(html, "</select></label><label>Period<select name=\"period\">");
    add_options(html, score_periods, query->period);
    html_add(html,
             "</select></label><label class=\"check\"><input type=\"checkbox\" name=\"best\" "
             "value=\"1\"%s>Best of each player</label><button>Show</button></form></details>\n",
             query->best ? " checked" : "");
}

static void add_page_link(struct buf *html, const char *path, const struct score_query *query,
                          int64_t offset, const char *relation, const char *label)
{
    struct score_query there = *query;
    there.offset = offset > 0 ? offset : 0;
    html_add(html, "<a rel=\"%s\"", relation);
    query_string_write_link(html, path, &there);
    html_add(html, ">%s</a>", label);
}

static void add_paging(struct buf *html, const char *path, const struct score_query *query,
                       const struct score_page *page)
{
    int limit = query->limit ? query->limit : SCORE_ROWS_DEFAULT;
    int64_t end = query->offset + (int64_t)page->rows.count;
    html_add(html, "<nav class=\"paging\" aria-label=\"Pages\"><span>");
    html_add_number(html, query->offset + 1);
    html_add(html, "–");
    html_add_number(html, end);
    html_add(html, " of ");
    html_add_number(html, page->total);
    html_add(html, "</span>");
    if (query->offset > 0)
        add_page_link(html, path, query, query->offset - limit, "prev", "Previous");
    if (end < page->total)
        add_page_link(html, path, query, end, "next", "Next");
    html_add(html, "</nav>\n");
}

static void add_nothing(struct buf *html, const char *path, const struct score_query *query,
                        int64_t total)
{
    html_add(html, "<p class=\"empty\">");
    if (total > 0) {
        html_add(html, "The board ends before this page. ");
        add_page_link(html, path, query, 0, "first", "Back to the top");
    } else {
        html_add(html, score_query_filters(query)
                           ? "No scores match these filters."
                           : "No scores yet. The mice are getting comfortable.");
    }
    html_add(html, "</p>\n");
}

/* `players` is like "Ada, Bob", and no name has a comma. */
static void add_watch_links(struct buf *html, const char *players)
{
    html_add(html, "<span class=\"watch\">");
    for (const char *rest = players; *rest; rest += strspn(rest, ", ")) {
        char name[NAME_BYTES];
        size_t size = strcspn(rest, ",");
        STR_FORMAT(name, "%.*s", (int)size, rest);
        rest += size;
        html_add(html, "<a href=\"/?watch=");
        html_add_url_part(html, name);
        html_add(html, "\">Watch %s</a> ", name);
    }
    html_add(html, "</span>");
}

static void add_playing(struct buf *html, const struct site *site)
{
    const struct playing *playing = &site->playing;
    html_add(html, "<section id=\"playing\"><h2>Playing now</h2>\n");
    if (playing->runs.count == 0)
        html_add(html, "<p class=\"quiet\">Nobody is climbing just now.</p>\n");
    html_add(html, "<ul class=\"runs\">\n");
    VEC_EACH (const struct lobby_run, run, &playing->runs) {
        html_add(html,
                 "<li class=\"card\"><span class=\"storey\"><small>floor</small> %d</span>"
                 "<span><strong>%s</strong> <small>%s · %s</small>",
                 run->floor, run->players, run->campaign, run->daily ? "daily" : run->mode);
        if (site->audience.has_game)
            add_watch_links(html, run->players);
        html_add(html, "</span></li>\n");
    }
    html_add(html, "</ul></section>\n");
}

void page_board(struct buf *html, const struct site *site, const struct score_query *query,
                const struct score_page *page)
{
    int board = str_find(score_boards, SCORE_BOARD_COUNT, query->board);
    board = board < 0 ? 0 : board;
    const char *path = site->audience.board_path;
    page_begin(html, site, boards[board].title);
    html_add(html, "<h1>%s</h1>\n<p class=\"lead\">%s</p>\n", boards[board].title,
             boards[board].about);
    add_tabs(html, path, query, board);
    html_add(html, "<section class=\"card\">\n");
    add_filters(html, path, query, board);
    if (page->rows.count) {
        page_add_scores(html, site, page, true);
        add_paging(html, path, query, page);
    } else {
        add_nothing(html, path, query, page->total);
    }
    html_add(html, "</section>\n");
    if (site->audience.sees_players)
        add_playing(html, site);
    page_end(html);
}
