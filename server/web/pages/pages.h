/* The pages, and the parts that they share. Each appends HTML. Private to the web. */
#pragma once

#include "server/web/site.h"

void page_board(struct buf *html, const struct site *site, const struct score_query *query,
                const struct score_page *page);
void page_player(struct buf *html, const struct site *site, const struct store_player_page *page);
void page_story(struct buf *html, const struct site *site, const struct store_story_page *page);
void page_refusal(struct buf *html, const struct site *site, const char *title, const char *text);

void page_begin(struct buf *html, const struct site *site, const char *title);
void page_end(struct buf *html);

void page_add_player_link(struct buf *html, const char *name);
/* "Killed by a Tough Mouse", as plain text. */
void page_add_ending(struct buf *html, const struct score *score);
/* One figure, within a <dl class="figures">. */
void page_add_figure(struct buf *html, const char *label, int64_t number);
/* Unranked rows show their board in place of a rank and a player. */
void page_add_scores(struct buf *html, const struct site *site, const struct score_page *page,
                     bool ranked);
/* Draws a full `view` message. Nothing, where it is none. */
void page_add_map(struct buf *html, const struct buf *view_line);
