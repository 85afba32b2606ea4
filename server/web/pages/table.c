/* A table of scores, and the links to its other pages. */
#include <inttypes.h>

#include "common/base/str.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"

static void add_number_cell(struct buf *html, const char *class, int64_t number)
{
    html_add(html, "<td class=\"number %s\">", class);
    html_add_number(html, number);
    html_add(html, "</td>");
}

static void add_who(struct buf *html, const struct score_query *query, const struct score *score)
{
    static const char *const medals[] = {"", " first", " second", " third"};
    int64_t position = score_position(score, query);
    html_add(html, "<td class=\"rank%s\"><span>", medals[position <= 3 ? position : 0]);
    html_add_number(html, position);
    html_add(html, "</span></td><td class=\"who\">");
    /* A league's player has no page here, and one of that name would be somebody else. */
    if (score->server[0])
        html_add(html, "<bdi class=\"player\">%s</bdi> <span class=\"tag server\">%s</span>",
                 score->player, score->server);
    else
        page_add_player_link(html, score->player);
}

static void add_where(struct buf *html, const struct site *site, const struct score *score,
                      const struct score_choices *choices)
{
    struct score_query there = {0};
    score_query_follow(&there, score);
    html_add(html, "<td class=\"who\"><a class=\"board\"");
    query_string_write_link(html, site->audience.board_path, &there);
    html_add(html, ">%s</a>", score->board);
    if (there.campaign[0])
        html_add(html, " <span class=\"tag\">%s</span>",
                 score_choice_name(&choices->campaigns, there.campaign));
    if (there.season[0] && choices->seasons.count &&
        !str_equal(there.season, choices->seasons.at[0].id))
        html_add(html, " <span class=\"tag\">season %d</span>", score->season);
}

static void add_row(struct buf *html, const struct site *site, const struct score_query *query,
                    const struct score_page *page, const struct score *score)
{
    html_add(html, score->won ? "<tr class=\"won\">" : "<tr>");
    if (query)
        add_who(html, query, score);
    else
        add_where(html, site, score, &page->choices);
    if (score->day[0] && !page->daily.day[0])
        html_add(html, " <span class=\"tag\">tower of %s</span>", score->day);
    if (score->kit[0])
        html_add(html, " <span class=\"tag\">%s</span>",
                 score_choice_name(&page->choices.kits, score->kit));
    if (score->party_size > 1)
        html_add(html, " <span class=\"tag\">party of %d</span>", score->party_size);
    if (score->cuts)
        html_add(html, " <span class=\"tag cuts\">Budget Cuts %d</span>", score->cuts);
    html_add(html, "</td>");
    add_number_cell(html, "xp", score->xp);
    add_number_cell(html, "kills", score->kills);
    add_number_cell(html, "floor", score->floor);
    buf_format(html, "<td class=\"fate\"><a href=\"/scores/%" PRId64 "\">", score->id);
    page_add_ending(html, score);
    html_add(html, "</a></td><td class=\"date\">");
    html_add_date(html, score->datetime, false);
    html_add(html, "</td></tr>\n");
}

void page_add_scores(struct buf *html, const struct site *site, const struct score_query *query,
                     const struct score_page *page)
{
    html_add(html, query ? "<table class=\"scores ranked\"><thead><tr>"
                           "<th class=\"rank\">#</th><th>Player</th>"
                         : "<table class=\"scores\"><thead><tr><th>Board</th>");
    html_add(html, "<th class=\"number\">XP</th><th class=\"number\">Kills</th>"
                   "<th class=\"number\">Floor</th><th class=\"fate\">Fate</th>"
                   "<th class=\"date\">Date</th></tr></thead>\n<tbody>\n");
    VEC_EACH (const struct score, score, &page->rows)
        add_row(html, site, query, page, score);
    html_add(html, "</tbody></table>\n");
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

void page_add_paging(struct buf *html, const char *path, const struct score_query *query,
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
