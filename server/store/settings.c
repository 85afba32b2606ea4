#include <openssl/rand.h>
#include <openssl/sha.h>

#include "common/base/str.h"
#include "server/store/settings.h"
#include "server/store/state.h"

#define DAILY_SECRET_KEY "dailySecret"

struct setting {
    char *key;
    char *value;
};

static struct setting *find(const struct store *store, const char *key)
{
    VEC_EACH (struct setting, setting, &store->settings)
        if (str_equal(setting->key, key))
            return setting;
    return NULL;
}

static void remember(struct store *store, const char *key, const char *value)
{
    char *copy = str_clone(value);
    struct setting *setting = find(store, key);
    if (!setting) {
        setting = VEC_PUSH(&store->settings);
        setting->key = str_clone(key);
    }
    free(setting->value);
    setting->value = copy;
}

void settings_load(struct store *store)
{
    sqlite3_stmt *rows = DB_QUERY(&store->db, "SELECT key, value FROM settings");
    while (db_next(&store->db, rows))
        remember(store, db_column_text(rows, 0), db_column_text(rows, 1));
}

void settings_free(struct store *store)
{
    VEC_EACH (struct setting, setting, &store->settings) {
        free(setting->key);
        free(setting->value);
    }
    VEC_FREE(&store->settings);
}

const char *store_setting(const struct store *store, const char *key)
{
    const struct setting *setting = find(store, key);
    return setting ? setting->value : NULL;
}

const char *store_setting_text(const struct store *store, const char *key)
{
    const char *value = store_setting(store, key);
    return value ? value : "";
}

struct setting_job {
    struct job job;
    struct setting setting;
};

static void write_setting(struct job *job, struct db *db)
{
    const struct setting *setting = &((struct setting_job *)job)->setting;
    DB_RUN(db, "REPLACE INTO settings VALUES (?1, ?2)", db_text(setting->key),
           db_text(setting->value));
}

static void release_setting(struct job *job)
{
    struct setting *setting = &((struct setting_job *)job)->setting;
    free(setting->key);
    free(setting->value);
}

void store_set_setting(struct store *store, const char *key, const char *value)
{
    static const struct job_type type = {
        .write = write_setting, .release = release_setting, .synced = true};
    struct setting_job *job = job_create(&type, sizeof *job);
    job->setting = (struct setting){str_clone(key), str_clone(value)};
    remember(store, key, value);
    scheduler_write(store->scheduler, &job->job);
}

void store_change_setting(struct store *store, const char *key, const char *value)
{
    if (!str_equal(store_setting_text(store, key), value))
        store_set_setting(store, key, value);
}

uint64_t store_daily_seed(const struct store *store, int day)
{
    char text[LINE_BYTES];
    STR_FORMAT(text, "%d %s", day, store_setting_text(store, DAILY_SECRET_KEY));
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)text, strlen(text), digest);
    uint64_t seed = 0;
    for (size_t i = 0; i < sizeof seed; i++)
        seed = seed << 8 | digest[i];
    return seed;
}

void store_reseed_days(struct store *store)
{
    unsigned char secret[SHA256_DIGEST_LENGTH];
    if (RAND_bytes(secret, sizeof secret) != 1)
        abort();
    struct buf hex = {0};
    for (size_t i = 0; i < sizeof secret; i++)
        buf_format(&hex, "%02X", secret[i]);
    store_set_setting(store, DAILY_SECRET_KEY, buf_text(&hex));
    buf_free(&hex);
}
