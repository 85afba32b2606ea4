/* The pages, and the parts that they share. Each appends HTML. Private to the web. */
#pragma once

#include "common/model/view.h"
#include "server/web/site.h"

/* `page` has its choices. `names` has a line for each player whom the visitor may have meant. */
void page_board(struct buf *html, const struct site *site, const struct score_query *query,
                const struct score_page *page, const struct buf *names);
/* `query` has the limit and the offset, and `page->latest` its choices. */
void page_player(struct buf *html, const struct site *site, const struct score_query *query,
                 const struct store_player_page *page);
void page_story(struct buf *html, const struct site *site, const struct store_story_page *page,
                const struct score_choices *choices);
void page_refusal(struct buf *html, const struct site *site, const char *title, const char *text,
                  const struct buf *names);

void page_begin(struct buf *html, const struct site *site, const char *title);
void page_end(struct buf *html);

/* The parts of a board's page: the links to other boards, seasons, campaigns and days; the form;
 * the days before; who is playing, and how to join them. */
void page_add_contests(struct buf *html, const char *path, const struct score_query *query,
                       const struct score_page *page);
void page_add_filters(struct buf *html, const char *path, const struct score_query *query,
                      const struct score_choices *choices);
void page_add_days(struct buf *html, const char *path, const struct score_page *page);
void page_add_playing(struct buf *html, const struct site *site,
                      const struct score_choices *choices);
void page_add_directions(struct buf *html, const struct site *site);

void page_add_player_link(struct buf *html, const char *name);
/* A link to each of the players in `names`, a line each, after `label`. Nothing, if it is empty. */
void page_add_names(struct buf *html, const char *label, const struct buf *names);
/* "Killed by a Tough Mouse", as plain text. */
void page_add_ending(struct buf *html, const struct score *score);
/* "Number 3 on the global board, season 2", as plain text. */
void page_add_place(struct buf *html, const struct score *score,
                    const struct score_choices *choices);
/* One figure, within a <dl class="figures">. */
void page_add_figure(struct buf *html, const char *label, int64_t number);
/* With a null `query` the rows are one player's, and show their board in place of who and where. */
void page_add_scores(struct buf *html, const struct site *site, const struct score_query *query,
                     const struct score_page *page);
/* Which rows these are, with links to the pages on either side. `path` is not escaped. */
void page_add_paging(struct buf *html, const char *path, const struct score_query *query,
                     const struct score_page *page);

/* Reads a full `view` message into a zeroed view. False where it is none. */
bool page_read_view(const struct buf *view_line, struct view *view);
void page_add_map(struct buf *html, const struct view *view);
