#include <inttypes.h>

#include "common/base/str.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"

void page_begin(struct buf *html, const struct site *site, const char *title)
{
    const char *path = site->audience.board_path;
    html_add(html,
             "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta name=\"color-scheme\" content=\"light dark\">\n"
             "<title>%s · %s</title>\n"
             "<link rel=\"icon\" href=\"/mouse.svg\">\n"
             "<link rel=\"stylesheet\" href=\"/style.css?v=" MISCHIEF_VERSION "\">\n"
             "</head>\n<body>\n<header><div>"
             "<a class=\"brand\" href=\"%s\"><img src=\"/mouse.svg\" alt=\"\" width=\"32\" "
             "height=\"32\"><span>%s</span></a>",
             title, site->name, path, site->name);
    if (site->audience.has_game)
        html_add(html, "<a class=\"play\" href=\"/\">Play</a>");
    if (site->audience.sees_players)
        html_add(html, "<a class=\"online%s\" href=\"%s#playing\">%d online</a>",
                 site->playing.online_total ? " lit" : "", str_equal(path, "/") ? path : "",
                 site->playing.online_total);
    html_add(html, "</div></header>\n<main>\n");
}

void page_end(struct buf *html)
{
    html_add(html, "</main>\n<footer>Mischief, a co-op roguelike for the terminal · Dates are in "
                   "UTC · <a href=\"/api/scores\">JSON</a></footer>\n</body>\n</html>\n");
}

void page_refusal(struct buf *html, const struct site *site, const char *title, const char *text)
{
    page_begin(html, site, title);
    html_add(html,
             "<section class=\"card empty\"><h1>%s</h1><p>%s</p>"
             "<p><a href=\"%s\">Back to the leaderboard</a></p></section>\n",
             title, text, site->audience.board_path);
    page_end(html);
}

void page_add_player_link(struct buf *html, const char *name)
{
    html_add(html, "<a class=\"player\" href=\"/players/");
    html_add_url_part(html, name);
    html_add(html, "\"><bdi>%s</bdi></a>", name);
}

void page_add_ending(struct buf *html, const struct score *score)
{
    char outcome[LINE_BYTES];
    score_outcome(score, outcome, sizeof outcome);
    html_add(html, "%s", outcome);
}

void page_add_figure(struct buf *html, const char *label, int64_t number)
{
    html_add(html, "<div><dt>%s</dt><dd>", label);
    html_add_number(html, number);
    html_add(html, "</dd></div>");
}

static void add_number_cell(struct buf *html, const char *class, int64_t number)
{
    html_add(html, "<td class=\"number %s\">", class);
    html_add_number(html, number);
    html_add(html, "</td>");
}

static void add_row(struct buf *html, const struct site *site, const struct score *score,
                    bool ranked)
{
    static const char *const medals[] = {"", " first", " second", " third"};
    html_add(html, score->won ? "<tr class=\"won\">" : "<tr>");
    if (ranked) {
        html_add(html, "<td class=\"rank%s\"><span>", medals[score->rank <= 3 ? score->rank : 0]);
        html_add_number(html, score->rank);
        html_add(html, "</span></td><td class=\"who\">");
        page_add_player_link(html, score->player);
    } else {
        html_add(html, "<td class=\"who\"><a class=\"board\" href=\"%s?board=%s\">%s</a>",
                 site->audience.board_path, score->board, score->board);
    }
    if (score->kit[0])
        html_add(html, " <span class=\"tag\">%s</span>", score->kit);
    if (score->party_size > 1)
        html_add(html, " <span class=\"tag\">party of %d</span>", score->party_size);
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

void page_add_scores(struct buf *html, const struct site *site, const struct score_page *page,
                     bool ranked)
{
    html_add(html, ranked ? "<table class=\"scores ranked\"><thead><tr>"
                            "<th class=\"rank\">#</th><th>Player</th>"
                          : "<table class=\"scores\"><thead><tr><th>Board</th>");
    html_add(html, "<th class=\"number\">XP</th><th class=\"number\">Kills</th>"
                   "<th class=\"number\">Floor</th><th class=\"fate\">Fate</th>"
                   "<th class=\"date\">Date</th></tr></thead>\n<tbody>\n");
    VEC_EACH (const struct score, score, &page->rows)
        add_row(html, site, score, ranked);
    html_add(html, "</tbody></table>\n");
}
