/* One score, with its story where that may be shown. */
#include <inttypes.h>

#include "common/base/str.h"
#include "server/web/pages/html.h"
#include "server/web/pages/pages.h"
#include "server/web/query_string.h"
#include "server/web/story_list.h"

/* `view` is the character's last, or null. */
static void add_summary(struct buf *html, const struct site *site, const struct score *score,
                        const struct score_choices *choices, const struct view *view)
{
    struct score_query there = {.offset =
                                    (score->place - 1) / SCORE_ROWS_DEFAULT * SCORE_ROWS_DEFAULT};
    score_query_follow(&there, score);
    html_add(html, "<p class=\"kicker\"><a");
    query_string_write_link(html, site->audience.board_path, &there);
    html_add(html, ">");
    page_add_place(html, score, choices);
    html_add(html, "</a></p>\n<h1>");
    if (score->server[0])
        html_add(html, "<bdi>%s</bdi> <small>of <bdi>%s</bdi></small>", score->player,
                 score->server);
    else
        page_add_player_link(html, score->player);
    html_add(html, "</h1>\n<p class=\"lead\"><strong class=\"%s\">", score->won ? "glory" : "foe");
    page_add_ending(html, score);
    if (view || score->last_floor)
        html_add(html, "</strong> on floor %d", view ? view->floor : score->last_floor);
    else
        html_add(html, "</strong>, having reached floor %d", score->floor);
    if (score->campaign[0])
        html_add(html, " · %s", score_choice_name(&choices->campaigns, score->campaign));
    if (score->day[0] && !there.day[0])
        html_add(html, " · the daily tower of %s", score->day);
    if (score->kit[0])
        html_add(html, " · %s", score_choice_name(&choices->kits, score->kit));
    if (score->cuts)
        html_add(html, " · Budget Cuts %d", score->cuts);
    html_add(html, " · ");
    html_add_date(html, score->datetime, true);

    html_add(html, "</p>\n<dl class=\"figures card\">");
    page_add_figure(html, "XP", score->xp);
    page_add_figure(html, "Kills", score->kills);
    page_add_figure(html, "Top floor", score->floor);
    if (score->level) {
        page_add_figure(html, "Level", score->level);
        page_add_figure(html, "Turns", score->turns);
    }
    html_add(html, "</dl>\n");
}

static void add_list(struct buf *html, const char *class, const struct buf *list, const char *none)
{
    html_add(html, "<ul class=\"%s\">", class);
    for (struct story_list items = {.rest = buf_text(list)}; story_list_next(&items);)
        html_add(html, "<li>%s</li>\n", items.item);
    if (list->size == 0)
        html_add(html, "<li class=\"quiet\">%s</li>", none);
    html_add(html, "</ul>\n");
}

static void add_party(struct buf *html, const struct buf *party)
{
    html_add(html, "<h2>Party</h2><ul class=\"chips\">");
    for (struct story_list items = {.rest = buf_text(party)}; story_list_next(&items);) {
        html_add(html, "<li>");
        page_add_player_link(html, items.item);
        html_add(html, "</li>\n");
    }
    if (party->size == 0)
        html_add(html, "<li class=\"quiet\">Alone</li>");
    html_add(html, "</ul>\n");
}

static void add_milestones(struct buf *html, const struct store_story_page *page)
{
    html_add(html, "<section class=\"card note\"><h2>Milestones</h2><ol class=\"timeline\">\n");
    for (struct story_list items = {.rest = buf_text(&page->story.milestones)};
         story_list_next(&items);) {
        int turn;
        const char *text = story_split_milestone(items.item, &turn);
        html_add(html, "<li><small>Turn %d</small> <span>%s</span></li>\n", turn, text);
    }
    if (page->story.milestones.size == 0)
        html_add(html, "<li><small>Turn %d</small> <span>It was over quickly.</span></li>",
                 page->score.turns);
    html_add(html, "</ol></section>\n");
}

static void add_story(struct buf *html, const struct store_story_page *page,
                      const struct view *view)
{
    const struct store_story *story = &page->story;
    html_add(html, "<h2>Last moments</h2>\n<section class=\"screen\">\n");
    if (view)
        page_add_map(html, view);
    add_list(html, "log", &story->messages, "All was quiet.");
    html_add(html, "</section>\n<div class=\"pair\">\n");
    add_milestones(html, page);
    html_add(html, "<section class=\"card note\">");
    add_party(html, &story->party);
    html_add(html, "<h2>Gear</h2>");
    add_list(html, "chips", &story->gear, "Bare hands");
    if (page->score.has_replay)
        buf_format(html, "<h2>Replay</h2><code>mischief replay %" PRId64 "</code>", page->score.id);
    html_add(html, "</section></div>\n");
}

void page_story(struct buf *html, const struct site *site, const struct store_story_page *page,
                const struct score_choices *choices)
{
    struct view last = {0};
    const struct view *view = page_read_view(&page->story.view, &last) ? &last : NULL;
    char title[LINE_BYTES];
    STR_FORMAT(title, "%s, %d XP", page->score.player, page->score.xp);
    page_begin(html, site, title);
    add_summary(html, site, &page->score, choices, view);
    if (site->audience.has_game && page->score.has_replay && !page->withheld)
        buf_format(html,
                   "<p><a class=\"replay\" href=\"/?replay=%" PRId64 "\">Play the replay</a></p>\n",
                   page->score.id);
    if (page->withheld)
        html_add(html, "<p class=\"card empty\">%s</p>\n", page->withheld);
    else
        add_story(html, page, view);
    page_end(html);
    view_free(&last);
}
