/* The server's own stored values, and the daily tower's seed, which is made from one of them. */
#pragma once

#include <stdint.h>

struct store;

/* The server's two private keys. Each is made where it is missing. */
#define STORE_IDENTITY_KEY "identity"
#define STORE_SSH_HOST_KEY "ssh_host_key"

/* Settings, such as the certificate and the invite's secret, are all read at opening. Null where
 * unset. The text lasts until that setting changes. */
const char *store_setting(const struct store *store, const char *key);
/* The same, but "" where unset. */
const char *store_setting_text(const struct store *store, const char *key);
/* Synced. */
void store_set_setting(struct store *store, const char *key, const char *value);
/* The same, but it writes nothing where that is the value already. */
void store_change_setting(struct store *store, const char *key, const char *value);

/* Always the same for one database and day, and no clue to any other day's. */
uint64_t store_daily_seed(const struct store *store, int day);
/* Synced. Gives every day another seed. */
void store_reseed_days(struct store *store);

/* For store.c, before the writer starts and after it has stopped. */
void settings_load(struct store *store);
void settings_free(struct store *store);
