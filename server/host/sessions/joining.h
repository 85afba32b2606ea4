/* Who may begin a character, and who may join a run. Both go by the session's last lookup. */
#pragma once

#include "server/host/sessions/session.h"

/* A null code means that nothing was refused. */
struct refusal {
    const char *code;
    char text[LINE_BYTES];
};

/* Whether the player may begin one more character. `daily_day` is its run's, or 0. */
struct refusal joining_check_newcomer(const struct session *session, int daily_day);
struct refusal joining_try(struct session *session, struct run *run, const char *kit,
                           int64_t beside);
