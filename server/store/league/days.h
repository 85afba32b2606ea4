/* The daily towers that a league shares with its members. It tells them today's seed and
 * tomorrow's, so that their day can turn while it is away, and no more, so that nobody can practise
 * further ahead. */
#pragma once

#include <stdint.h>

struct store;

enum { STORE_LEAGUE_DAYS = 2 };

struct store_day_seed {
    int day;
    uint64_t seed;
};

/* The seed to play on that day: the league's where it is known, and otherwise this server's own. */
uint64_t store_shared_daily_seed(const struct store *store, int day);

/* Ordered. A day whose tower somebody here has entered keeps the seed that it had, since one day's
 * board must be of one tower. */
void store_learn_daily_seeds(struct store *store,
                             const struct store_day_seed offered[static STORE_LEAGUE_DAYS]);

/* Synced. The towers after `today` get new seeds. Those that may have been entered keep theirs. */
void store_replace_daily_secret(struct store *store, int today);
