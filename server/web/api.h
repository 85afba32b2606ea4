/* The JSON of docs/hosts/web.md. Each appends a whole answer. Private to the web. */
#pragma once

#include "server/web/site.h"

void api_story(struct buf *json, const struct store_story_page *page);
void api_player(struct buf *json, const struct store_player_page *page);
void api_playing(struct buf *json, const struct playing *playing);
void api_refusal(struct buf *json, const struct store_status *status);
