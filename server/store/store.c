#include "server/store/store.h"

#include <errno.h>
#include <unistd.h>

#include "common/os/path.h"
#include "server/store/jobs/reader.h"
#include "server/store/settings.h"
#include "server/store/state.h"

bool store_exists(const char *folder)
{
    char *database = path_join(folder, STORE_FILE_NAME);
    bool is_missing = access(database, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
    free(database);
    return !is_missing;
}

/* Returns why it failed, or null. */
static const char *start(struct store *store, uv_loop_t *loop)
{
    struct db *db = &store->db;
    settings_load(store);
    store->last_run_id = DB_NUMBER(db, "SELECT seq FROM sqlite_sequence WHERE name = 'runs'");
    DB_RUN(db, "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM runs WHERE content = hash)"
               " AND NOT EXISTS (SELECT 1 FROM input_logs WHERE content = hash)"
               " AND NOT EXISTS (SELECT 1 FROM loaded_campaigns WHERE content = hash)");
    if (db->error)
        return db->why;
    store->scheduler = scheduler_start(loop, db, store->folder.database, &store->options, store);
    return store->scheduler ? NULL : "no thread can be started";
}

static void destroy(struct store *store, bool is_clean)
{
    settings_free(store);
    state_folder_close(&store->folder, &store->db, is_clean);
    free(store);
}

struct store *store_open(uv_loop_t *loop, const struct store_options *options,
                         struct failure *failure)
{
    struct store *store = mem_alloc(1, sizeof *store);
    if (!state_folder_open(&store->folder, options->folder, &store->db, failure)) {
        free(store);
        return NULL;
    }
    store->options = *options;
    store->options.folder = NULL;
    const char *why = start(store, loop);
    if (!why)
        return store;
    failure_set(failure, "cannot open the database %s: %s", store->folder.database, why);
    destroy(store, false);
    return NULL;
}

bool store_flush(struct store *store, struct failure *failure)
{
    return scheduler_flush(store->scheduler, failure);
}

bool store_close(struct store *store)
{
    bool saw_damage;
    bool saved = scheduler_stop(store->scheduler, &saw_damage);
    destroy(store, saved && !saw_damage);
    return saved;
}

void store_keep_replays(struct store *store, int best, int latest)
{
    store->options.replays_best = best;
    store->options.replays_latest = latest;
}

uint64_t store_last_write(const struct store *store)
{
    return scheduler_last_write(store->scheduler);
}

uint64_t store_committed(const struct store *store)
{
    return scheduler_committed(store->scheduler);
}

const char *store_write_error(const struct store *store)
{
    return scheduler_write_error(store->scheduler);
}

struct store_reader *store_reader_open(struct store *store)
{
    return scheduler_open_reader(store->scheduler);
}

void store_reader_close(struct store_reader *reader)
{
    reader_destroy(reader);
}
