#include "server/host/runs/apply.h"

#include <assert.h>
#include <inttypes.h>

#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/runs/scoring.h"
#include "server/host/runs/views.h"
#include "server/save/save.h"
#include "server/store/runs/input_log.h"
#include "server/store/store.h"

/* Loading a run replays its journal on the loop, so this bounds that pause. */
enum { JOURNAL_ENTRIES_MAX = 400 };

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
    struct store *store = run->shared->store;
    struct buf snapshot = {0};
    if (!write_world(run, &snapshot)) {
        if (!run->journal.tried_at_entry)
            log_error("run %" PRId64 " cannot be written as a snapshot, which is a bug; it goes on "
                      "from its last snapshot and its journal, and nothing is lost",
                      run->stored.id);
        run->journal.tried_at_entry = run->journal.entry_count;
        buf_free(&snapshot);
        return;
    }
    /* The recordings are cut here, since the journal that could bring them back is emptied. */
    VEC_EACH (struct member *, member, &run->members) {
        recording_cut(&(*member)->recording, run_replay_id(run, *member));
        progress_store_messages(&(*member)->progress, store, run->stored.id,
                                (*member)->character.account);
    }
    store_snapshot(store, run->stored.id, run_floor(run), &snapshot);
    run->journal.entry_count = run->journal.tried_at_entry = 0;
    run->last_write = store_last_write(store);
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
    store_put_character(run->shared->store, run->stored.id, &character);
    if (member)
        member->character = character;
    else
        run_add_member(run, &character);
}

/* False where the input cannot be written, so that only a snapshot can keep it. */
static bool journal(struct run *run, const struct input *input, uint32_t checksum)
{
    struct store *store = run->shared->store;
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
    run->journal.entry_count++;
    run->last_write = store_last_write(store);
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
    struct outcome outcome = views_apply_input(run, input);
    if (outcome.refused && input->kind != INPUT_ACT)
        return outcome;
    run->shared->action_count += input->kind == INPUT_ACT;

    /* All that follows is one transaction, so the views need wait only for this entry. */
    bool is_journalled = journal(run, input, outcome.checksum);
    if (input->kind == INPUT_JOIN) {
        enrol(run, input->account);
        run_drop_forgotten_members(run);
    }
    bool someone_ended = false;
    bool chunk_is_due = false;
    VEC_EACH (struct member *, each, &run->members) {
        struct member *member = *each;
        struct character_info info = run_character(run, member);
        views_update(run, member, &info, input, &outcome);
        progress_update(&member->progress, run->shared->store, run->stored.id, &info, input);
        if (info.just_ended && !member->character.ended) {
            scoring_add(run, member, &info);
            someone_ended = true;
        }
        chunk_is_due |=
            member->recording.chunk_bytes > RECORDING_BYTES_MAX && !run->journal.tried_at_entry;
        chunk_is_due |= outcome.changed_floor && reaches_new_floor(member, &info);
    }

    if (someone_ended || chunk_is_due || !is_journalled ||
        run->journal.entry_count >= run->journal.tried_at_entry + JOURNAL_ENTRIES_MAX)
        run_snapshot(run);
    if (someone_ended && sim_is_over(run->world))
        store_finish_run(run->shared->store, run->stored.id);
    const struct run_observer *observer = &run->shared->observer;
    if (someone_ended || outcome.changed_floor)
        observer->changed(observer->context);
    return outcome;
}
