/* The page that the game is played on: `/`, and its files under `/client/`. They are in memory, so
 * the loop serves them itself, and no query of the leaderboard can keep a player waiting. */
#pragma once

#include "server/gateway/assets.h"
#include "server/gateway/visit.h"

/* Whether the build has a browser client. */
bool game_page_exists(const struct assets *assets);
/* Whether the request is for the page or one of its files. */
bool game_page_is_meant(const struct http_request *request);

void game_page_serve(struct assets *assets, struct visit *visit,
                     const struct http_request *request);
/* Tells a guest on the internet to come by HTTPS. It is no redirect, which would teach them to keep
 * using a link whose answer anyone on the way can forge. */
void game_page_refuse_plain(struct visit *visit, const struct http_request *request,
                            const struct origin *link);
