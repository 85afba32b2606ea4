#include "server/host/runs/run.h"

#include <assert.h>
#include <inttypes.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/runs/recording.h"
#include "server/host/runs/scoring.h"
#include "server/host/runs/views.h"
#include "server/save/save.h"
#include "server/store/runs/input_log.h"

/* Loading a run replays its journal on the loop, so this bounds that pause. */
enum { JOURNAL_ENTRIES_MAX = 400 };

struct run *run_allocate(struct host *host, int64_t id)
{
    struct run *run = mem_alloc(1, sizeof *run);
    run->host = host;
    run->stored.id = id;
    id_map_add(&host->runs, id, run);
    return run;
}

static void trace(void *context, const char *line)
{
    const struct run *run = context;
    log_debug("run %" PRId64 ": %s", run->stored.id, line);
}

void run_open(struct run *run, struct world *world)
{
    run->world = world;
    if (log_debugging())
        sim_trace(world, trace, run);
    run->listed = !run->stored.is_private;
    if (run->listed)
        TAILQ_INSERT_HEAD(&run->host->public_runs, run, link);
    run_release(run);
}

struct run *run_create(struct host *host, const struct store_run *stored,
                       struct campaign_version *version, uint64_t seed)
{
    struct run *run = run_allocate(host, stored->id);
    run->stored = *stored;
    run->content = version;
    version->run_count++;
    struct world_setup setup = {
        .run = stored->id, .seed = seed, .casual = str_equal(stored->mode, "casual")};
    run_open(run, sim_create(version->campaign, &setup));
    store_put_run(host->store, stored);
    store_begin_input_log(host->store,
                          &(struct store_run_setup){.run = setup.run,
                                                    .seed = setup.seed,
                                                    .casual = setup.casual,
                                                    .rules_version = SIM_RULES_VERSION});
    run_snapshot(run);
    return run;
}

static void free_member(struct member *member)
{
    view_free(&member->view);
    recording_forget(member);
    VEC_FREE(&member->watchers);
    free(member);
}

void run_free(struct run *run)
{
    struct host *host = run->host;
    VEC_EACH (struct member *, member, &run->members)
        free_member(*member);
    VEC_FREE(&run->members);
    VEC_FREE(&run->admitted);
    if (run->world)
        sim_destroy(run->world);
    if (run->content)
        catalogue_release(&host->catalogue, run->content);
    if (run->listed)
        TAILQ_REMOVE(&host->public_runs, run, link);
    id_map_remove(&host->runs, run->stored.id);
    free(run);
}

struct member *run_add_member(struct run *run, const struct store_character *character)
{
    struct member *member = mem_alloc(1, sizeof *member);
    member->character = *character;
    *VEC_PUSH(&run->members) = member;
    return member;
}

struct member *run_member(const struct run *run, int64_t account)
{
    VEC_EACH (struct member *, member, &run->members)
        if ((*member)->character.account == account)
            return *member;
    return NULL;
}

struct character_info run_character(const struct run *run, const struct member *member)
{
    struct character_info info = {0};
    sim_character(run->world, member->character.account, &info);
    return info;
}

int run_floor(const struct run *run)
{
    int floor = 0;
    for (size_t i = 0; i < sim_character_count(run->world); i++) {
        struct character_info info = sim_character_at(run->world, i);
        if (!info.ended)
            floor = int_max(floor, info.floor);
    }
    return floor;
}

bool run_is_admitted(const struct run *run, int64_t account)
{
    VEC_EACH (const int64_t, admitted, &run->admitted)
        if (*admitted == account)
            return true;
    return false;
}

void run_admit(struct run *run, int64_t account, bool admitted)
{
    if (run_is_admitted(run, account) == admitted)
        return;
    if (admitted)
        *VEC_PUSH(&run->admitted) = account;
    for (size_t i = 0; !admitted && i < run->admitted.count; i++)
        if (run->admitted.at[i] == account)
            VEC_REMOVE(&run->admitted, i);
    store_admit(run->host->store, run->stored.id, account, admitted);
    run->ticket = store_ticket(run->host->store);
}

/* A snapshot replaces all that could bring the run back, so it is read once before it is trusted:
 * loading also checks how the values fit together, as that no two actors share a cell. */
static bool write_world(const struct run *run, struct buf *snapshot)
{
    if (!save_world(run->world, snapshot))
        return false;
    const char *why;
    struct world *copy =
        save_load_world(run->content->campaign, snapshot->bytes, snapshot->size, &why);
    if (!copy)
        return false;
    sim_destroy(copy);
    return true;
}

void run_snapshot(struct run *run)
{
    struct store *store = run->host->store;
    struct buf snapshot = {0};
    if (!write_world(run, &snapshot)) {
        if (!run->tried_at_entry)
            log_error("run %" PRId64 " cannot be written as a snapshot, which is a bug; it goes on "
                      "from its last snapshot and its journal, and nothing is lost",
                      run->stored.id);
        run->tried_at_entry = run->entry_count;
        buf_free(&snapshot);
        return;
    }
    /* The recordings are cut here, since the journal that could bring them back is emptied. */
    VEC_EACH (struct member *, member, &run->members)
        recording_cut(run, *member);
    store_snapshot(store, run->stored.id, run_floor(run), &snapshot);
    run->entry_count = run->tried_at_entry = 0;
    run->ticket = store_ticket(store);
}

/* Fixes the board of a character that has just been made. */
static void enrol(struct run *run, int64_t account)
{
    struct character_info info;
    bool exists = sim_character(run->world, account, &info);
    assert(exists);
    struct member *member = run_member(run, account);
    if (member && member->character.id == info.id)
        return;

    struct store_character character = {.account = account, .id = info.id};
    bool is_recruit = info.recruit || member;
    bool is_custom = str_equal(run->stored.board, "custom");
    STR_COPY(character.board, is_recruit && !is_custom ? "casual" : run->stored.board);
    store_put_character(run->host->store, run->stored.id, &character);
    if (member)
        member->character = character;
    else
        run_add_member(run, &character);
}

/* The world forgets only characters that have ended and left, so nobody sits in their seats. */
static void drop_forgotten_members(struct run *run)
{
    for (size_t i = run->members.count; i-- > 0;) {
        if (run_character(run, run->members.at[i]).account)
            continue;
        free_member(run->members.at[i]);
        VEC_REMOVE(&run->members, i);
    }
}

/* False where the input cannot be written, so that only a snapshot can keep it. */
static bool journal(struct run *run, const struct input *input, uint32_t checksum)
{
    struct store *store = run->host->store;
    struct buf entry = {0};
    bool is_written = save_entry(input, checksum, &entry);
    if (is_written) {
        store_append(store, run->stored.id, entry.bytes, entry.size);
    } else {
        log_error("run %" PRId64 " has an input that cannot be journalled, which is a bug; a "
                  "snapshot takes its place",
                  run->stored.id);
        store_abandon_input_log(store, run->stored.id, STORE_LOG_INPUT_LOST);
    }
    buf_free(&entry);
    run->entry_count++;
    run->ticket = store_ticket(store);
    return is_written;
}

/* A character's first arrival on a floor begins a chunk of its replay, for viewers to jump to.
 * Going up and down known stairs begins none, and so costs no more than other steps. */
static bool reaches_new_floor(struct member *member, const struct character_info *info)
{
    bool is_new = info->highest_floor > member->highest_floor;
    member->highest_floor = info->highest_floor;
    return is_new;
}

struct outcome run_apply(struct run *run, const struct input *input)
{
    /* The store deletes a finished run when its last player goes, so only they may write to it. */
    if (input->kind != INPUT_ACT && sim_is_over(run->world))
        return (struct outcome){.refused = "run_over",
                                .refusal_text = "That run is over. Start a new one."};
    struct outcome outcome = sim_apply(run->world, input);
    if (outcome.refused && input->kind != INPUT_ACT)
        return outcome;

    /* All that follows is one transaction, so the views need wait only for this entry. */
    bool is_journalled = journal(run, input, outcome.checksum);
    if (input->kind == INPUT_JOIN) {
        enrol(run, input->account);
        drop_forgotten_members(run);
    }
    bool someone_ended = false;
    bool chunk_is_due = false;
    VEC_EACH (struct member *, each, &run->members) {
        struct member *member = *each;
        struct character_info info = run_character(run, member);
        views_update(run, member, &info, input, &outcome);
        if (info.just_ended && !member->character.ended) {
            scoring_add(run, member, &info);
            someone_ended = true;
        }
        chunk_is_due |= member->recorded_bytes > RECORDING_BYTES_MAX && !run->tried_at_entry;
        chunk_is_due |= outcome.changed_floor && reaches_new_floor(member, &info);
    }

    if (someone_ended || chunk_is_due || !is_journalled ||
        run->entry_count >= run->tried_at_entry + JOURNAL_ENTRIES_MAX)
        run_snapshot(run);
    if (someone_ended && sim_is_over(run->world))
        store_finish_run(run->host->store, run->stored.id);
    if (someone_ended || outcome.changed_floor)
        broadcast_changed(&run->host->lobby_broadcast);
    return outcome;
}

void run_release(struct run *run)
{
    if (run->participant_count)
        return;
    *VEC_PUSH(&run->host->deserted_runs) = run->stored.id;
    host_sweep_soon(run->host);
}

void run_sweep(struct host *host)
{
    VEC_EACH (const int64_t, id, &host->deserted_runs) {
        struct run *run = id_map_get(&host->runs, *id);
        if (!run || !run->world || run->participant_count)
            continue;
        if (run->entry_count && !sim_is_over(run->world))
            run_snapshot(run);
        run_free(run);
    }
    host->deserted_runs.count = 0;
}
