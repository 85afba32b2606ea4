/* Announcements to everyone online: deaths, wins and records. On a busy server they go round in
 * turns, and each player hears the latest few. */
#pragma once

#include "common/model/score.h"
#include "server/host/sessions/broadcast.h"

enum { NEWS_KEPT = 8 };

struct news {
    struct rota rota; /* Of those who are logged in. */
    char *notices[NEWS_KEPT];
};

void news_init(struct news *news, uv_loop_t *loop);
void news_free(struct news *news);
void news_announce(struct news *news, const struct score *score);
