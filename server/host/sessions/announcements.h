/* Announcements to everyone online: deaths, wins and records. On a busy server they go round in
 * turns, and each player hears the latest few. */
#pragma once

#include "common/model/score.h"
#include "server/host/sessions/broadcast.h"

enum { ANNOUNCEMENTS_KEPT = 8 };

struct announcements {
    struct broadcast broadcast; /* Of those who are logged in. */
    char *notices[ANNOUNCEMENTS_KEPT];
};

void announcements_init(struct announcements *announcements, uv_loop_t *loop);
void announcements_free(struct announcements *announcements);
void announcements_add(struct announcements *announcements, const struct score *score);
