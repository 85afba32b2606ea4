/* A query for scores, to and from the query string of a URL. Private to the web. */
#pragma once

#include "server/store/scores/scores.h"

/* `arguments` is as in a page_request. Empty and unknown ones are passed over. */
struct store_status query_string_read(const struct buf *arguments, struct score_query *query);

/* Appends an `href` attribute that leads to the query's page. `path` is not escaped. */
void query_string_write_link(struct buf *html, const char *path, const struct score_query *query);
