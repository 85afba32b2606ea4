#include "server/host/run_load.h"

#include <inttypes.h>

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/views.h"
#include "server/save/save.h"
#include "server/store/scores.h"

struct run_waiter {
    run_fetched_fn *done;
    void *context;
};

/* A run whose content is still on its way. */
struct pending {
    struct run *run;
    struct store_loaded_run loaded;
};

static void answer_waiters(struct run *run)
{
    struct run_waiter *waiters = run->waiters.at;
    size_t count = run->waiters.count;
    run->waiters.at = NULL;
    run->waiters.count = run->waiters.capacity = 0;
    if (!run->world) {
        run_free(run);
        run = NULL;
    }
    for (size_t i = 0; i < count; i++)
        waiters[i].done(waiters[i].context, run);
    free(waiters);
}

/* Nobody ends inside a journal, since an ending brings a snapshot. */
static bool someone_ended(const struct world *world)
{
    for (size_t i = 0; i < sim_character_count(world); i++)
        if (sim_character_at(world, i).just_ended)
            return true;
    return false;
}

/* Works out the members' views as live play did, which gives their replays back what they lost. */
static void review(struct run *run, const struct input *input, const struct outcome *outcome)
{
    VEC_EACH (struct member *, member, &run->members) {
        struct character_info info = run_character(run, *member);
        views_update(run, *member, &info, input, outcome);
    }
}

/* Sets the run's world to the snapshot and up to `*count` entries. Where the rules disagree with an
 * entry, `*count` becomes the number before it. Returns why it failed, or null. */
static const char *replay(struct run *run, const struct store_loaded_run *loaded, size_t *count)
{
    const char *why = NULL;
    if (run->world)
        sim_destroy(run->world);
    run->world = save_load_world(run->edition->campaign, loaded->snapshot.bytes,
                                 loaded->snapshot.size, &why);
    if (!run->world)
        return why;
    store_drop_replay_pieces(run->host->store, run->stored.id);
    VEC_EACH (struct member *, member, &run->members)
        views_restart(run, *member);

    for (size_t i = 0; i < *count; i++) {
        const struct buf *entry = &loaded->journal.at[i];
        struct input input;
        uint32_t checksum;
        if (!save_load_entry(entry->bytes, entry->size, &input, &checksum))
            return "an entry of its journal is damaged";
        struct outcome outcome = sim_apply(run->world, &input);
        if (outcome.checksum != checksum || someone_ended(run->world))
            *count = i;
        else
            review(run, &input, &outcome);
    }
    return NULL;
}

/* After a rewind, the store may list characters whose joining was undone. */
static void forget_strays(struct run *run)
{
    for (size_t i = run->members.count; i-- > 0;) {
        struct member *member = run->members.at[i];
        struct character_info info = run_character(run, member);
        if (info.account && info.id == member->character.id)
            continue;
        if (!member->character.ended) {
            member->character.ended = true;
            store_put_character(run->host->store, run->stored.id, &member->character);
        }
        if (info.account) {
            member->character.id = info.id;
        } else {
            VEC_REMOVE(&run->members, i);
            free(member);
        }
    }
}

static const char *restore(struct run *run, const struct store_loaded_run *loaded)
{
    VEC_ASSIGN(&run->admitted, &loaded->admitted);
    VEC_EACH (const struct store_character, character, &loaded->characters)
        run_add_member(run, character);

    size_t count = loaded->journal.count;
    const char *why = replay(run, loaded, &count);
    run->rewound = count < loaded->journal.count;
    if (!why && run->rewound)
        why = replay(run, loaded, &count);
    if (why)
        return why;

    forget_strays(run);
    run->entry_count = count;
    run_open(run, run->world);
    if (run->rewound) {
        log_warning("run %" PRId64 ": this release's rules disagree with its journal, so it "
                    "resumes from just before that, without its last %zu entries",
                    run->stored.id, loaded->journal.count - count);
        run_snapshot(run);
    }
    run_apply(run, &(struct input){.kind = INPUT_DROP});
    return NULL;
}

static void finish(struct run *run, const struct store_loaded_run *loaded, struct edition *edition,
                   const char *why)
{
    if (edition) {
        run->edition = edition;
        edition->run_count++;
        why = restore(run, loaded);
    }
    if (why) {
        store_set_run_aside(run->host->store, run->stored.id, why);
        if (run->world)
            sim_destroy(run->world);
        run->world = NULL;
    }
    answer_waiters(run);
}

static void on_content(void *context, const struct buf *bundle)
{
    struct pending *pending = context;
    struct catalogue *catalogue = &pending->run->host->catalogue;
    struct content_report report = {0};
    struct edition *edition = bundle ? catalogue_recall(catalogue, bundle, &report) : NULL;
    finish(pending->run, &pending->loaded, edition,
           report.errors.count ? report.errors.at[0] : "the content that it began with is damaged");
    content_report_free(&report);
    store_loaded_run_free(&pending->loaded);
    free(pending);
}

static void on_loaded(void *context, struct store_loaded_run *loaded)
{
    struct run *run = context;
    if (loaded->state != STORE_RUN_LOADED) {
        answer_waiters(run);
        return;
    }
    run->stored = loaded->run;
    struct edition *edition = catalogue_find_hash(&run->host->catalogue, run->stored.content_hash);
    if (edition) {
        finish(run, loaded, edition, NULL);
        return;
    }
    struct pending *pending = mem_alloc(1, sizeof *pending);
    *pending = (struct pending){run, *loaded};
    *loaded = (struct store_loaded_run){0};
    store_load_content(run->host->store, run->stored.content_hash, on_content, pending);
}

void run_fetch(struct host *host, int64_t id, run_fetched_fn *done, void *context)
{
    struct run *run = table_get(&host->runs, id);
    if (!id || (run && run->world)) {
        done(context, run);
        return;
    }
    if (!run) {
        run = run_allocate(host, id);
        store_load_run(host->store, id, on_loaded, run);
    }
    *VEC_PUSH(&run->waiters) = (struct run_waiter){done, context};
}
