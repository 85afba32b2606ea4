/* The admin commands for stored runs, and for the room that they and the replays take. */
#include <inttypes.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/json_writer.h"
#include "common/text/name.h"
#include "server/host/admin/answers.h"
#include "server/host/admin/commands.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/disk_budget.h"
#include "server/host/sessions/notices.h"
#include "server/store/scores/scores.h"

static const char *state_of(const struct admin_call *call, const struct store_kept_run *run)
{
    return run->is_set_aside                          ? "set-aside"
           : runs_find(call->services->runs, run->id) ? "live"
                                                      : "saved";
}

static void put_run(struct admin_call *call, const struct store_kept_run *run)
{
    struct buf *out = &call->text;
    json_open_object(out, NULL);
    json_put_int(out, "id", run->id);
    json_put_string(out, "state", state_of(call, run));
    json_put_string(out, "campaign", run->campaign);
    json_put_string(out, "board", run->board);
    json_put_int(out, "floor", run->floor);
    json_put_bool(out, "private", run->is_private);
    json_open_array(out, "players");
    VEC_EACH (const struct store_run_member, member, &run->members)
        json_put_string(out, NULL, member->name);
    json_close_array(out);
    answers_put_time(out, "lastPlayed", run->played);
    json_put_int(out, "bytes", run->bytes);
    if (run->is_set_aside)
        json_put_string(out, "reason", run->why);
    json_close_object(out);
}

static void write_run(struct admin_call *call, const struct store_kept_run *run)
{
    struct buf *out = &call->text;
    char when[TIME_BYTES];
    char size[WORD_BYTES];
    buf_format(out, "%" PRId64 "\t%s\t%s, floor %d\t%s\tplayed %s\t", run->id, state_of(call, run),
               run->campaign, run->floor, answers_write_size(run->bytes, size),
               answers_write_time(run->played, when));
    VEC_EACH (const struct store_run_member, member, &run->members)
        buf_format(out, "%s%s", member == run->members.at ? "" : ", ", member->name);
    buf_format(out, "%s%s\n", run->is_set_aside ? "\n  because " : "", run->why);
}

static bool has_player(const struct store_kept_run *run, const char *name)
{
    VEC_EACH (const struct store_run_member, member, &run->members)
        if (name_equal(member->name, name))
            return true;
    return false;
}

static void list_runs(void *context, const struct store_status *status,
                      const struct store_usage *usage)
{
    struct admin_call *call = context;
    if (!answers_check_query(call, status))
        return;
    int count = 0;
    bool has_set_aside = false;
    buf_add_text(&call->text, call->flag ? "{\"runs\":[" : "");
    VEC_EACH (const struct store_kept_run, run, &usage->runs) {
        if (*call->words[0] && !has_player(run, call->words[0]))
            continue;
        (call->flag ? put_run : write_run)(call, run);
        count++;
        has_set_aside |= run->is_set_aside;
    }
    if (call->flag)
        admin_answer(call, true, "]}");
    else if (*call->words[0] && !count)
        admin_answer(call, true,
                     "0 unfinished have a player named %s; `admin accounts` lists names.",
                     call->words[0]);
    else
        admin_answer(call, true, "%d unfinished.%s", count,
                     has_set_aside ? " `admin retry-run ID` tries one that is set aside." : "");
}

void admin_runs(struct admin_call *call)
{
    store_query_usage(call->services->store, true, list_runs, call);
}

/* Null having answered. */
static const struct store_kept_run *find_set_aside(struct admin_call *call,
                                                   const struct store_status *status,
                                                   const struct store_usage *usage)
{
    if (!answers_check_query(call, status))
        return NULL;
    int64_t id = answers_read_id(call->words[0]);
    VEC_EACH (const struct store_kept_run, run, &usage->runs)
        if (run->id == id && run->is_set_aside)
            return run;
    admin_answer(call, false, "no run %s is set aside; `admin runs` lists them all",
                 call->words[0]);
    return NULL;
}

static void explain_failed_retry(void *call, const struct store_status *status,
                                 const struct store_usage *usage)
{
    const struct store_kept_run *run = find_set_aside(call, status, usage);
    if (run)
        admin_answer(call, false,
                     "run %" PRId64 " still does not load: %s. Upgrade, restore a backup, or give "
                     "it up with `admin delete-run`",
                     run->id, run->why);
}

static void on_retried(void *context, struct run *run, bool is_set_aside)
{
    (void)is_set_aside;
    struct admin_call *call = context;
    if (!run) {
        store_query_usage(call->services->store, true, explain_failed_retry, call);
        return;
    }
    VEC_EACH (struct member *, member, &run->members)
        if (!(*member)->character.ended)
            notices_post(call->services, (*member)->character.account,
                         "Your run that was set aside is back.");
    buf_format(&call->text, "Run %s loads, and is back with its players.", call->words[0]);
    answers_send_once_stored(call);
}

void admin_retry_run(struct admin_call *call)
{
    run_retry(call->services->runs, answers_read_id(call->words[0]), on_retried, call);
}

static void answer_once_measured(void *context, const struct store_status *status,
                                 const struct store_usage *usage)
{
    struct admin_call *call = context;
    if (!status->code)
        disk_budget_take(call->services->disk_budget, usage);
    admin_answer(call, true, "%s", "");
}

static void measure(void *context, const struct store_account_answer *answer)
{
    (void)answer;
    const struct admin_call *call = context;
    store_query_usage(call->services->store, false, answer_once_measured, context);
}

/* Room that the host has made counts by the time that they hear of it. */
static void answer_for_room_made(struct admin_call *call)
{
    store_find_account(call->services->store, "", measure, call);
}

static void delete_run(void *context, const struct store_status *status,
                       const struct store_usage *usage)
{
    struct admin_call *call = context;
    const struct store_kept_run *run = find_set_aside(call, status, usage);
    if (!run)
        return;
    store_delete_run_set_aside(call->services->store, run->id);
    VEC_EACH (const struct store_run_member, member, &run->members)
        notices_post(call->services, member->account,
                     "The host has deleted your run that could not be read, on floor %d.",
                     run->floor);
    log_info("admin: delete-run %" PRId64, run->id);
    buf_format(&call->text, "Deleted run %" PRId64 ". Its players are told.", run->id);
    answer_for_room_made(call);
}

void admin_delete_run(struct admin_call *call)
{
    store_query_usage(call->services->store, true, delete_run, call);
}

static void end_run(void *context, struct run *run, bool is_set_aside)
{
    (void)is_set_aside;
    struct admin_call *call = context;
    if (!run || sim_is_over(run->world)) {
        admin_answer(call, false,
                     "no run %s is unfinished and can be read; see `admin runs`, and for one that "
                     "is set aside, `admin delete-run`",
                     call->words[0]);
        return;
    }
    if (run->participant_count) {
        admin_answer(call, false,
                     "run %s is being played or watched; wait, or `admin kick` those in it",
                     call->words[0]);
        return;
    }
    int count = 0;
    int floor = run_floor(run);
    VEC_EACH (struct member *, member, &run->members) {
        const struct store_character *character = &(*member)->character;
        if (character->ended)
            continue;
        run_apply(run, &(struct input){.kind = INPUT_ABANDON, .account = character->account});
        notices_post(
            call->services, character->account,
            "The host has ended your saved run on floor %d. Your score is on the %s board.", floor,
            character->board);
        count++;
    }
    log_info("admin: end-run %s", call->words[0]);
    buf_format(&call->text,
               "Ended run %s. That scored %d character%s as they stood, and each player is told.",
               call->words[0], count, answers_plural(count));
    answer_for_room_made(call);
}

void admin_end_run(struct admin_call *call)
{
    run_fetch(call->services->runs, answers_read_id(call->words[0]), end_run, call);
}

static void on_trimmed(void *context, int64_t count)
{
    struct admin_call *call = context;
    const struct host_options *options = call->services->options;
    buf_format(&call->text,
               "Deleted %" PRId64 " replay%s, which the log lists, and kept each board's %d best "
               "and the %d latest. Scores and stories stay.",
               count, answers_plural(count), options->replays_best, options->replays_latest);
    answer_for_room_made(call);
}

void admin_trim_replays(struct admin_call *call)
{
    store_trim_replays(call->services->store, on_trimmed, call);
}

static void put_disk(struct buf *out, const struct store_usage *usage,
                     const struct disk_standing *standing)
{
    static const char *const states[] = {
        [DISK_HAS_ROOM] = "ok", [DISK_IS_WARNED] = "warning", [DISK_IS_SPENT] = "refusing"};
    json_open_object(out, NULL);
    json_put_string(out, "state", states[standing->state]);
    json_put_int(out, "budgetBytes", standing->budget_bytes);
    json_put_int(out, "usedBytes", standing->used_bytes);
    answers_put_time(out, "graceEnds", standing->grace_ends);
    json_put_int(out, "runs", usage->run_count);
    json_put_int(out, "runBytes", usage->run_bytes);
    json_put_int(out, "replays", usage->replay_count);
    json_put_int(out, "replayBytes", usage->replay_bytes);
    json_put_int(out, "databaseBytes", usage->database_bytes);
    json_close_object(out);
}

static void write_disk(struct buf *out, const struct store_usage *usage,
                       const struct disk_standing *standing)
{
    char size[WORD_BYTES];
    char when[TIME_BYTES];
    buf_format(out, "unfinished runs: %s in %" PRId64 "\n",
               answers_write_size(usage->run_bytes, size), usage->run_count);
    buf_format(out, "replays:         %s in %" PRId64 "\n",
               answers_write_size(usage->replay_bytes, size), usage->replay_count);
    if (standing->budget_bytes)
        buf_format(out, "their budget:    %s, %" PRId64 "%% used\n",
                   answers_write_size(standing->budget_bytes, size),
                   standing->used_bytes * 100 / standing->budget_bytes);
    else
        buf_add_text(out, "their budget:    none\n");
    buf_format(out, "whole database:  %s", answers_write_size(usage->database_bytes, size));
    if (standing->state == DISK_IS_SPENT)
        buf_add_text(out, "\nNew runs are refused. " DISK_CURE ".");
    else if (standing->state == DISK_IS_WARNED)
        buf_format(out, "\nPast the budget, new runs are refused from %s. " DISK_CURE ".",
                   answers_write_time(standing->grace_ends, when));
}

static void show_disk(void *context, const struct store_status *status,
                      const struct store_usage *usage)
{
    struct admin_call *call = context;
    if (!answers_check_query(call, status))
        return;
    disk_budget_take(call->services->disk_budget, usage);
    struct disk_standing standing = disk_budget_standing(call->services->disk_budget);
    (call->flag ? put_disk : write_disk)(&call->text, usage, &standing);
    admin_answer(call, true, "%s", "");
}

void admin_disk(struct admin_call *call)
{
    store_query_usage(call->services->store, false, show_disk, call);
}
