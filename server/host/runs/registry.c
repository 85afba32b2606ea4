#include "server/host/runs/registry.h"

#include <inttypes.h>
#include <sys/queue.h>

#include "common/base/id_map.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/views.h"
#include "server/store/runs/input_log.h"

struct registered_run {
    struct run run;
    bool is_public;
    TAILQ_ENTRY(registered_run) link;
};

struct runs {
    struct run_shared shared;
    struct id_map by_id;
    TAILQ_HEAD(, registered_run) public_runs; /* Newest first. */
    VEC(int64_t) deserted;                    /* For the next sweep to unload. */
    uv_timer_t sweep_timer;
};

static struct registered_run *registered(const struct run *run)
{
    return CONTAINER_OF(run, struct registered_run, run);
}

static struct runs *registry_of(const struct run *run)
{
    return CONTAINER_OF(run->shared, struct runs, shared);
}

struct runs *runs_new(uv_loop_t *loop, struct store *store, struct catalogue *catalogue,
                      const struct run_observer *observer)
{
    struct runs *runs = mem_alloc(1, sizeof *runs);
    runs->shared = (struct run_shared){.store = store,
                                       .catalogue = catalogue,
                                       .observer = *observer,
                                       .view_scratch = view_scratch_new()};
    TAILQ_INIT(&runs->public_runs);
    uv_timer_init(loop, &runs->sweep_timer);
    runs->sweep_timer.data = runs;
    return runs;
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct runs *runs = timer->data;
    view_scratch_free(runs->shared.view_scratch);
    id_map_free(&runs->by_id);
    VEC_FREE(&runs->deserted);
    free(runs);
}

void runs_free(struct runs *runs)
{
    uv_close((uv_handle_t *)&runs->sweep_timer, on_timer_closed);
}

const struct run_shared *runs_shared(const struct runs *runs)
{
    return &runs->shared;
}

struct run *runs_find(const struct runs *runs, int64_t id)
{
    return id_map_get(&runs->by_id, id);
}

size_t runs_count(const struct runs *runs)
{
    return runs->by_id.count;
}

const struct run *runs_newest_public(const struct runs *runs)
{
    const struct registered_run *first = TAILQ_FIRST(&runs->public_runs);
    return first ? &first->run : NULL;
}

const struct run *runs_next_public(const struct run *run)
{
    const struct registered_run *next = TAILQ_NEXT(registered(run), link);
    return next ? &next->run : NULL;
}

struct run *run_allocate(struct runs *runs, int64_t id)
{
    struct registered_run *entry = mem_alloc(1, sizeof *entry);
    entry->run.shared = &runs->shared;
    entry->run.stored.id = id;
    id_map_add(&runs->by_id, id, &entry->run);
    return &entry->run;
}

static void trace(void *context, const char *line)
{
    const struct run *run = context;
    log_debug("run %" PRId64 ": %s", run->stored.id, line);
}

void run_open(struct run *run, struct world *world)
{
    struct registered_run *entry = registered(run);
    run->world = world;
    if (log_debugging())
        sim_trace(world, trace, run);
    entry->is_public = !run->stored.is_private;
    if (entry->is_public)
        TAILQ_INSERT_HEAD(&registry_of(run)->public_runs, entry, link);
    run_release(run);
}

struct run *run_create(struct runs *runs, const struct store_run *stored,
                       struct campaign_version *version, uint64_t seed)
{
    struct run *run = run_allocate(runs, stored->id);
    run->stored = *stored;
    run->content = version;
    version->run_count++;
    struct world_setup setup = {.run = stored->id,
                                .seed = seed,
                                .casual = str_equal(stored->mode, "casual"),
                                .cuts = stored->cuts};
    run_open(run, sim_create(version->campaign, &setup));
    store_put_run(runs->shared.store, stored);
    store_begin_input_log(runs->shared.store,
                          &(struct store_run_setup){.run = setup.run,
                                                    .seed = setup.seed,
                                                    .casual = setup.casual,
                                                    .cuts = setup.cuts,
                                                    .rules_version = SIM_RULES_VERSION});
    run_snapshot(run);
    return run;
}

void run_free(struct run *run)
{
    struct runs *runs = registry_of(run);
    struct registered_run *entry = registered(run);
    if (entry->is_public)
        TAILQ_REMOVE(&runs->public_runs, entry, link);
    id_map_remove(&runs->by_id, run->stored.id);
    run_clear(run);
    free(entry);
}

bool runs_need_sweep(const struct runs *runs)
{
    return runs->deserted.count > 0;
}

void runs_sweep(struct runs *runs)
{
    VEC_EACH (const int64_t, id, &runs->deserted) {
        struct run *run = runs_find(runs, *id);
        if (!run || !run->world || run->participant_count)
            continue;
        if (run->journal.entry_count && !sim_is_over(run->world))
            run_snapshot(run);
        run_free(run);
    }
    runs->deserted.count = 0;
}

static void on_sweep_due(uv_timer_t *timer)
{
    runs_sweep(timer->data);
}

void run_release(struct run *run)
{
    struct runs *runs = registry_of(run);
    if (run->participant_count)
        return;
    *VEC_PUSH(&runs->deserted) = run->stored.id;
    uv_timer_start(&runs->sweep_timer, on_sweep_due, 0, 0);
}
