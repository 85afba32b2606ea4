/* What this server is to a league. While it is anything, the end of a ranked run also puts that run
 * in the outbox. */
#pragma once

struct store;

enum store_league_role { STORE_NO_LEAGUE, STORE_LEAGUE_HOST, STORE_LEAGUE_MEMBER };

enum store_league_role store_league_role(const struct store *store);
/* The league's name, or "". */
const char *store_league_name(const struct store *store);
/* Synced. */
void store_set_league(struct store *store, enum store_league_role role, const char *name);
