#include <inttypes.h>

#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

static void add_best(struct buf *html, const struct score *best)
{
    buf_format(html, "<a class=\"card note\" href=\"/scores/%" PRId64 "\">", best->id);
    html_add(html, "<h2>Best game</h2><strong>");
    html_add_number(html, best->xp);
    html_add(html, " XP</strong> <span>Number ");
    html_add_number(html, best->rank);
    html_add(html, " on the %s board. ", best->board);
    page_add_ending(html, best);
    html_add(html, " on floor %d.</span></a>\n", best->floor);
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

void page_player(struct buf *html, const struct site *site, const struct store_player_page *page)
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
    add_best(html, &page->best);
    add_nemesis(html, page);
    html_add(html, "</div>\n<h2>Latest games</h2>\n<section class=\"card\">\n");
    page_add_scores(html, site, &page->latest, false);
    html_add(html,
             "<nav class=\"paging\"><a href=\"%s?board=%s&amp;player=", site->audience.board_path,
             page->best.board);
    html_add_url_part(html, page->name);
    html_add(html, "\">All their scores</a></nav></section>\n");
    page_end(html);
}
