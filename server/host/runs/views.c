#include "server/host/runs/views.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/host/connections/connection.h"
#include "server/host/runs/view_cache.h"

struct view_scratch {
    struct view_cache cache;
    struct view next_view;
    struct view_diff diff;
    struct view_diff shortened; /* Only for the room that its lists have. */
    struct buf line;
};

struct view_scratch *view_scratch_new(void)
{
    return mem_alloc(1, sizeof(struct view_scratch));
}

void view_scratch_free(struct view_scratch *scratch)
{
    view_cache_free(&scratch->cache);
    view_free(&scratch->next_view);
    view_diff_free(&scratch->diff);
    view_diff_free(&scratch->shortened);
    buf_free(&scratch->line);
    free(scratch);
}

static const struct buf *encode(struct view_scratch *scratch)
{
    buf_resize(&scratch->line, 0);
    reply_write_view(&scratch->line, &scratch->diff);
    return &scratch->line;
}

/* Sends the player the short forms that their client has asked for, if the diff has any. Watchers
 * and replays get the long ones, since any release of the client may read those. */
static bool send_shortened(struct run *run, const struct member *member, const struct view *before)
{
    struct view_scratch *scratch = run->shared->view_scratch;
    struct view_diff diff = scratch->diff;
    struct view_diff *room = &scratch->shortened;
    bool shortens_pack = member->short_packs && diff.has_pack;
    bool shortens_map = member->short_maps && (diff.cells.size || diff.things.count);
    if (!member->player || diff.full || !(shortens_pack || shortens_map))
        return false;
    if (shortens_pack) {
        VEC_ASSIGN(&room->pack, &diff.pack);
        view_diff_shorten_pack(room, before);
        diff.pack = room->pack;
    }
    if (shortens_map) {
        VEC_ASSIGN(&room->things, &diff.things);
        view_diff_shorten_map(room, before, &scratch->next_view);
        diff.things = room->things;
        diff.cells = room->cells;
    }
    buf_resize(&scratch->line, 0);
    reply_write_view(&scratch->line, &diff);
    connection_send(member->player, run->last_write, &scratch->line);
    return true;
}

static void tell_watchers(struct run *run, const struct member *member, const char *name)
{
    struct view_diff *diff = &run->shared->view_scratch->diff;
    diff->has_ack = false;
    diff->refused[0] = diff->stop[0] = '\0';
    if (view_diff_is_empty(diff))
        return;
    if (diff->full)
        STR_COPY(diff->watching, name);
    const struct buf *line = encode(run->shared->view_scratch);
    VEC_EACH (struct connection *, watcher, &member->watchers)
        connection_send(*watcher, run->last_write, line);
}

/* A living character's replay goes on while its player is away. */
static bool is_wanted(const struct member *member, const struct character_info *info)
{
    if (member->player || member->watchers.count)
        return true;
    return !member->character.ended && info->id == member->character.id &&
           (info->present || info->just_ended);
}

static bool is_recorded(const struct run *run, const struct member *member,
                        const struct character_info *info, const struct input *input,
                        const struct view_diff *diff)
{
    if (run->stored.is_private || member->character.ended)
        return false;
    /* Comings and goings alone are not worth a chunk. */
    return member->recording.chunk_bytes || input->kind == INPUT_ACT || diff->full ||
           info->just_ended;
}

const struct view *views_current(const struct run *run, const struct member *member)
{
    return view_cache_get(&run->shared->view_scratch->cache, run, member->character.account);
}

struct outcome views_apply_input(struct run *run, const struct input *input)
{
    VEC_EACH (struct member *, member, &run->members)
        if ((*member)->has_view)
            views_current(run, *member);
    return sim_apply(run->world, input);
}

/* Of the change from `before`, which may be null, to the scratch's next view. */
static void tell_change(struct run *run, struct member *member, const struct character_info *info,
                        const struct input *input, const struct outcome *outcome,
                        const struct view *before)
{
    struct view_scratch *scratch = run->shared->view_scratch;
    struct view_diff *diff = &scratch->diff;
    view_diff_between(diff, before, &scratch->next_view);
    sim_events(run->world, info->account, &diff->events);
    if (!member->character.ended)
        progress_note_events(&member->progress, &diff->events);
    bool is_empty = view_diff_is_empty(diff);
    if (input->kind == INPUT_ACT && input->account == info->account) {
        diff->has_ack = true;
        STR_COPY(diff->refused, outcome->refused ? outcome->refused : "");
        STR_COPY(diff->stop, outcome->stop ? outcome->stop : "");
    } else if (is_empty) {
        return;
    }
    diff->has_ack |= diff->full;
    diff->ack = info->seq;

    bool is_shortened = send_shortened(run, member, before);
    const struct buf *line = encode(scratch);
    if (member->player && !is_shortened)
        connection_send(member->player, run->last_write, line);
    if (!(input->skipped && is_empty) && is_recorded(run, member, info, input, diff))
        recording_add(&member->recording, run_replay_id(run, member), before, diff, line);
    if (member->watchers.count)
        tell_watchers(run, member, info->name);
}

void views_update(struct run *run, struct member *member, const struct character_info *info,
                  const struct input *input, const struct outcome *outcome)
{
    struct view_scratch *scratch = run->shared->view_scratch;
    const struct view *before = member->has_view ? views_current(run, member) : NULL;
    member->has_view = is_wanted(member, info);
    if (!member->has_view) {
        view_cache_forget(&scratch->cache, run, member->character.account);
        return;
    }
    sim_view(run->world, info->account, &scratch->next_view);
    tell_change(run, member, info, input, outcome, before);
    view_cache_put(&scratch->cache, run, info->account, &scratch->next_view);
}

void views_restart(struct run *run, struct member *member)
{
    view_cache_forget(&run->shared->view_scratch->cache, run, member->character.account);
    recording_forget(&member->recording);
    struct character_info info = run_character(run, member);
    member->has_view = is_wanted(member, &info);
}

void views_send_full(struct run *run, struct member *member, struct connection *to,
                     bool with_events)
{
    bool watching = to != member->player;
    struct character_info info = run_character(run, member);
    member->has_view = true;

    struct view_diff *diff = &run->shared->view_scratch->diff;
    view_diff_between(diff, NULL, views_current(run, member));
    if (with_events)
        sim_events(run->world, info.account, &diff->events);
    diff->has_ack = !watching;
    diff->ack = info.seq;
    if (watching)
        STR_COPY(diff->watching, info.name);
    connection_send(to, run->last_write, encode(run->shared->view_scratch));
}

void views_send_ack(struct run *run, const struct member *member, int64_t ack)
{
    struct view_diff *diff = &run->shared->view_scratch->diff;
    view_diff_clear(diff);
    diff->has_ack = true;
    diff->ack = ack;
    connection_send(member->player, run->last_write, encode(run->shared->view_scratch));
}
