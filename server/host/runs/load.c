#include "server/host/runs/load.h"

#include <inttypes.h>

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/views.h"
#include "server/save/save.h"
#include "server/store/accounts.h"
#include "server/store/runs/input_log.h"
#include "server/store/scores/scores.h"

struct run_waiter {
    run_fetched_fn *done;
    void *context;
};

/* A run whose content is still on its way. */
struct pending {
    struct run *run;
    struct store_loaded_run loaded;
};

static void answer_waiters(struct run *run, bool is_set_aside)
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
        waiters[i].done(waiters[i].context, run, is_set_aside);
    free(waiters);
}

/* An ending is stored together with its score, so one that has no score never happened. */
static bool someone_ended_unscored(const struct run *run)
{
    VEC_EACH (struct member *, member, &run->members) {
        struct character_info info = run_character(run, *member);
        if (info.just_ended && info.id == (*member)->character.id && !(*member)->character.ended)
            return true;
    }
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

static void recall_messages(struct member *member, const struct store_loaded_run *loaded)
{
    progress_free(&member->progress);
    VEC_EACH (const struct store_messages, messages, &loaded->messages)
        if (messages->account == member->character.account && !member->character.ended)
            buf_add_text(&member->progress.messages, buf_text(&messages->lines));
}

/* Sets the run's world to the snapshot and up to `*count` entries. Where the rules disagree with an
 * entry, `*count` becomes the number before it. Returns why it failed, or null. */
static const char *replay(struct run *run, const struct store_loaded_run *loaded, size_t *count)
{
    const char *why = NULL;
    if (run->world)
        sim_destroy(run->world);
    run->world = save_load_world(run->content->campaign, loaded->snapshot.bytes,
                                 loaded->snapshot.size, &why);
    if (!run->world)
        return why;
    store_drop_replay_pieces(run->shared->store, run->stored.id);
    VEC_EACH (struct member *, member, &run->members) {
        views_restart(run, *member);
        recall_messages(*member, loaded);
    }

    for (size_t i = 0; i < *count; i++) {
        const struct buf *entry = &loaded->journal.at[i];
        struct input input;
        uint32_t checksum;
        if (!save_load_entry(entry->bytes, entry->size, &input, &checksum))
            return save_entry_fault(entry->bytes, entry->size);
        struct outcome outcome = views_apply_input(run, &input);
        if (outcome.checksum != checksum || someone_ended_unscored(run))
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
            store_put_character(run->shared->store, run->stored.id, &member->character);
        }
        if (info.account)
            member->character.id = info.id;
        else
            run_remove_member(run, i);
    }
}

static const char *restore(struct run *run, const struct store_loaded_run *loaded)
{
    VEC_ASSIGN(&run->admitted, &loaded->admitted);
    VEC_EACH (const struct store_character, character, &loaded->characters)
        run_add_member(run, character);

    size_t count = loaded->journal.count;
    const char *why = replay(run, loaded, &count);
    bool is_rewound = count < loaded->journal.count;
    if (!why && is_rewound)
        why = replay(run, loaded, &count);
    if (why)
        return why;

    forget_strays(run);
    run->journal.entry_count = count;
    run_open(run, run->world);
    if (is_rewound) {
        log_warning("run %" PRId64 ": this release's rules disagree with its journal, so it "
                    "resumes from just before that, without its last %zu entries",
                    run->stored.id, loaded->journal.count - count);
        VEC_EACH (struct member *, member, &run->members) {
            (*member)->character.rewound = true;
            store_put_character(run->shared->store, run->stored.id, &(*member)->character);
        }
        store_cut_journal(run->shared->store, run->stored.id, count);
        run_snapshot(run);
    }
    store_resume_input_log(run->shared->store, run->stored.id, SIM_RULES_VERSION);
    run_apply(run, &(struct input){.kind = INPUT_DROP});
    return NULL;
}

static void finish(struct run *run, const struct store_loaded_run *loaded,
                   struct campaign_version *version, const char *why)
{
    if (version) {
        run->content = version;
        version->run_count++;
        why = restore(run, loaded);
    }
    if (why) {
        store_set_run_aside(run->shared->store, run->stored.id, why);
        if (run->world)
            sim_destroy(run->world);
        run->world = NULL;
    }
    answer_waiters(run, why != NULL);
}

static void on_content(void *context, const struct buf *bundle)
{
    struct pending *pending = context;
    struct catalogue *catalogue = pending->run->shared->catalogue;
    struct content_report report = {0};
    struct campaign_version *version = bundle ? catalogue_recall(catalogue, bundle, &report) : NULL;
    finish(pending->run, &pending->loaded, version,
           report.errors.count ? report.errors.at[0] : "the content that it began with is damaged");
    content_report_free(&report);
    store_loaded_run_free(&pending->loaded);
    free(pending);
}

static void on_loaded(void *context, struct store_loaded_run *loaded)
{
    struct run *run = context;
    if (loaded->state != STORE_RUN_LOADED) {
        answer_waiters(run, loaded->state == STORE_RUN_DAMAGED);
        return;
    }
    run->stored = loaded->run;
    struct campaign_version *version =
        catalogue_find_hash(run->shared->catalogue, run->stored.content_hash);
    if (version) {
        finish(run, loaded, version, NULL);
        return;
    }
    struct pending *pending = mem_alloc(1, sizeof *pending);
    *pending = (struct pending){run, *loaded};
    *loaded = (struct store_loaded_run){0};
    store_load_content(run->shared->store, run->stored.content_hash, on_content, pending);
}

void run_fetch(struct runs *runs, int64_t id, run_fetched_fn *done, void *context)
{
    struct run *run = runs_find(runs, id);
    if (!id || (run && run->world)) {
        done(context, run, false);
        return;
    }
    if (!run) {
        run = run_allocate(runs, id);
        store_load_run(runs_shared(runs)->store, id, on_loaded, run);
    }
    *VEC_PUSH(&run->waiters) = (struct run_waiter){done, context};
}

struct last_run_query {
    struct runs *runs;
    struct run_waiter waiter;
};

static void on_account_found(void *context, const struct store_account_answer *answer)
{
    struct last_run_query *query = context;
    run_fetch(query->runs, answer->account.last_run, query->waiter.done, query->waiter.context);
    free(query);
}

void run_fetch_last(struct runs *runs, const char *name, run_fetched_fn *done, void *context)
{
    struct last_run_query *query = mem_alloc(1, sizeof *query);
    *query = (struct last_run_query){runs, {done, context}};
    store_find_account(runs_shared(runs)->store, name, on_account_found, query);
}

/* Runs are tried one at a time, so that any number of them fit in memory. */
struct retry {
    struct runs *runs;
    int64_t run;
};

static void bring_back(struct run *run)
{
    struct store *store = run->shared->store;
    log_info("run %" PRId64 ", which was set aside, loads again and is back", run->stored.id);
    store_bring_run_back(store, run->stored.id);
    VEC_EACH (struct member *, member, &run->members)
        if (!(*member)->character.ended && run_character(run, *member).present)
            store_restore_last_run(store, (*member)->character.account, run->stored.id);
    if (sim_is_over(run->world))
        store_finish_run(store, run->stored.id);
}

static void on_set_aside_loaded(void *context, struct store_loaded_run *loaded);

static void on_retried(void *context, struct run *run, bool is_set_aside)
{
    (void)is_set_aside;
    struct retry *retry = context;
    if (run) {
        bring_back(run);
        runs_sweep(retry->runs);
    }
    store_load_run_set_aside(runs_shared(retry->runs)->store, retry->run, on_set_aside_loaded,
                             retry);
}

static void on_set_aside_loaded(void *context, struct store_loaded_run *loaded)
{
    struct retry *retry = context;
    if (loaded->state == STORE_RUN_MISSING) {
        free(retry);
        return;
    }
    retry->run = loaded->run.id;
    struct run *run = run_allocate(retry->runs, retry->run);
    *VEC_PUSH(&run->waiters) = (struct run_waiter){on_retried, retry};
    on_loaded(run, loaded);
}

/* At every start, since nothing tells whether this build is the one that set a run aside: builds
 * share version numbers, and the host may have mended the database. */
void run_retry_set_aside(struct runs *runs)
{
    struct retry *retry = mem_alloc(1, sizeof *retry);
    retry->runs = runs;
    store_load_run_set_aside(runs_shared(runs)->store, 0, on_set_aside_loaded, retry);
}

struct single_retry {
    struct runs *runs;
    int64_t run;
    struct run_waiter waiter;
};

static void on_one_retried(void *context, struct run *run, bool is_set_aside)
{
    struct single_retry *retry = context;
    if (run)
        bring_back(run);
    retry->waiter.done(retry->waiter.context, run, is_set_aside);
    free(retry);
}

static void on_one_loaded(void *context, struct store_loaded_run *loaded)
{
    struct single_retry *retry = context;
    if (loaded->state == STORE_RUN_MISSING || loaded->run.id != retry->run ||
        runs_find(retry->runs, retry->run)) {
        on_one_retried(retry, NULL, false);
        return;
    }
    struct run *run = run_allocate(retry->runs, retry->run);
    *VEC_PUSH(&run->waiters) = (struct run_waiter){on_one_retried, retry};
    on_loaded(run, loaded);
}

void run_retry(struct runs *runs, int64_t id, run_fetched_fn *done, void *context)
{
    struct single_retry retry = {runs, id, {done, context}};
    store_load_run_set_aside(runs_shared(runs)->store, id - 1, on_one_loaded,
                             mem_clone(&retry, sizeof retry));
}
