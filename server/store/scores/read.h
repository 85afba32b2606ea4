/* Queries on a connection from store_reader_open(), which wait for the disk. These are the only
 * paths to the leaderboard, so the game, the command line and the web cannot disagree, and none of
 * them can show what is secret. Each fills a zeroed answer, which the caller frees whatever the
 * status. */
#pragma once

#include "server/store/scores/scores.h"

struct store_reader;

struct store_status store_read_scores(struct store_reader *reader, const struct score_query *query,
                                      struct score_page *page);
/* The choices alone. */
struct store_status store_read_choices(struct store_reader *reader, const struct score_query *query,
                                       struct score_choices *choices);
struct store_status store_read_story(struct store_reader *reader, int64_t score,
                                     struct store_story_page *page);
/* `limit` and `offset` choose among their latest games, as in a query. */
struct store_status store_read_player(struct store_reader *reader, const char *name, int limit,
                                      int64_t offset, struct store_player_page *page);
/* A line for each of the first few players of this server whom a query's `search` would find. */
struct store_status store_read_names(struct store_reader *reader, const char *search,
                                     struct buf *names);
struct store_status store_read_replay(struct store_reader *reader, int64_t score, int number,
                                      struct store_replay_chunk *chunk);
