/* One player's record, and their scores on every board. */
#include <inttypes.h>

#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

static void add_best(struct buf *html, const struct store_player_page *page)
{
    const struct score *best = page->season_best.id ? &page->season_best : &page->best;
    buf_format(html, "<a class=\"card note\" href=\"/scores/%" PRId64 "\">", best->id);
    html_add(html, "<h2>Best game%s</h2><strong>", page->season_best.id ? " this season" : "");
    html_add_number(html, best->xp);
    html_add(html, " XP</strong> <span>");
    page_add_place(html, best, &page->latest.choices);
    html_add(html, ". ");
    page_add_ending(html, best);
    html_add(html, ", having reached floor %d.</span></a>\n", best->floor);
}

static void add_games(struct buf *html, const struct site *site, const struct score_query *query,
                      const struct store_player_page *page)
{
    struct buf path = {0};
    buf_add_text(&path, "/players/");
    html_add_url_part(&path, page->name);
    html_add(html, "<h2>All their scores, newest first</h2>\n<section class=\"card\">\n");
    if (page->latest.rows.count) {
        page_add_scores(html, site, NULL, &page->latest);
        page_add_paging(html, path.bytes, query, &page->latest);
    } else {
        html_add(html,
                 "<p class=\"empty\">Their scores end before this page. "
                 "<a href=\"%s\">Back to the newest</a></p>\n",
                 path.bytes);
    }
    html_add(html, "</section>\n");
    buf_free(&path);
}

static void add_nemesis(struct buf *html, const struct store_player_page *page)
{
    html_add(html, "<section class=\"card note\"><h2>Nemesis</h2>");
    if (page->nemesis[0])
        html_add(html, "<strong class=\"foe\">%s</strong> <span>The end of %d %s.</span>",
                 page->nemesis, page->nemesis_deaths, page->nemesis_deaths == 1 ? "game" : "games");
    else
        html_add(html, "<strong>None yet</strong> <span>The mice are working on it.</span>");
    html_add(html, "</section>\n");
}

void page_player(struct buf *html, const struct site *site, const struct score_query *query,
                 const struct store_player_page *page)
{
    page_begin(html, site, page->name);
    html_add(html, "<p class=\"kicker\">Technician</p><h1>%s</h1>\n<dl class=\"figures card\">",
             page->name);
    page_add_figure(html, "Games", page->games);
    page_add_figure(html, "Wins", page->wins);
    page_add_figure(html, "Kills", page->kills);
    page_add_figure(html, "Top floor", page->highest_floor);
    html_add(html, "</dl>\n");
    if (page->games == 0) {
        html_add(html, "<p class=\"card empty\">No finished games yet.</p>\n");
        page_end(html);
        return;
    }
    html_add(html, "<div class=\"pair\">\n");
    add_best(html, page);
    add_nemesis(html, page);
    html_add(html, "</div>\n");
    add_games(html, site, query, page);
    page_end(html);
}
