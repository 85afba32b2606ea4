/* Who may be in a run: `join`, `leave`, `admit` and `remove`. */
#pragma once

#include "server/host/connections/connection.h"
#include "server/host/runs/run.h"

/* Static text. A null code means that nothing was refused. */
struct refusal {
    const char *code;
    const char *text;
};

/* Both are for the end of a lookup. */
/* Whether the player may begin one more character. `daily_day` is its run's, or 0. */
struct refusal party_check_newcomer(const struct connection *connection, int daily_day);
struct refusal party_try_join(struct connection *connection, struct run *run, const char *kit,
                              int64_t beside);

void party_handle_join(struct connection *connection);
void party_handle_leave(struct connection *connection);
void party_handle_admit(struct connection *connection);
void party_handle_remove(struct connection *connection);
