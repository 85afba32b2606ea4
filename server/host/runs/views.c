#include "server/host/runs/views.h"

#include "common/base/str.h"
#include "server/host/connections/output.h"
#include "server/host/runs/recording.h"

static const struct buf *encode(struct host *host)
{
    buf_resize(&host->view_line, 0);
    reply_write_view(&host->view_line, &host->diff);
    return &host->view_line;
}

static void tell_watchers(struct run *run, const struct member *member, const char *name)
{
    struct view_diff *diff = &run->host->diff;
    diff->has_ack = false;
    diff->refused[0] = diff->stop[0] = '\0';
    if (view_diff_is_empty(diff))
        return;
    if (diff->full)
        STR_COPY(diff->watching, name);
    const struct buf *line = encode(run->host);
    VEC_EACH (struct connection *, watcher, &member->watchers)
        output_send(*watcher, run->ticket, line);
}

/* A living character's replay goes on while its player is away. */
static bool is_wanted(const struct member *member, const struct character_info *info)
{
    if (member->player || member->watchers.count)
        return true;
    return !member->character.ended && info->id == member->character.id &&
           (info->present || info->just_ended);
}

void views_update(struct run *run, struct member *member, const struct character_info *info,
                  const struct input *input, const struct outcome *outcome)
{
    struct host *host = run->host;
    if (!is_wanted(member, info)) {
        view_free(&member->view);
        return;
    }
    struct view_diff *diff = &host->diff;
    sim_view(run->world, info->account, &host->next_view);
    view_diff_between(diff, &member->view, &host->next_view);
    sim_events(run->world, info->account, &diff->events);
    if (input->kind == INPUT_ACT && input->account == info->account) {
        diff->has_ack = true;
        STR_COPY(diff->refused, outcome->refused ? outcome->refused : "");
        STR_COPY(diff->stop, outcome->stop ? outcome->stop : "");
    } else if (view_diff_is_empty(diff)) {
        return;
    }
    diff->has_ack |= diff->full;
    diff->ack = info->seq;

    const struct buf *line = encode(host);
    if (member->player)
        output_send(member->player, run->ticket, line);
    /* Comings and goings alone are not worth a chunk. */
    if (member->recorded_bytes || input->kind == INPUT_ACT || diff->full || info->just_ended)
        recording_add(run, member, diff, line);
    if (member->watchers.count)
        tell_watchers(run, member, info->name);

    /* A copy takes only the room that it needs, and a new floor gives back the last one's. */
    if (diff->full)
        view_free(&member->view);
    view_copy(&member->view, &host->next_view);
}

void views_restart(struct run *run, struct member *member)
{
    view_free(&member->view);
    recording_forget(member);
    struct character_info info = run_character(run, member);
    if (is_wanted(member, &info))
        sim_view(run->world, info.account, &member->view);
}

void views_send_full(struct connection *connection, bool with_events)
{
    struct run *run = connection->run;
    struct member *member = connection->member;
    struct character_info info = run_character(run, member);
    if (!member->view.cells)
        sim_view(run->world, info.account, &member->view);

    struct view_diff *diff = &run->host->diff;
    view_diff_between(diff, NULL, &member->view);
    if (with_events)
        sim_events(run->world, info.account, &diff->events);
    diff->has_ack = !connection->watching;
    diff->ack = info.seq;
    if (connection->watching)
        STR_COPY(diff->watching, info.name);
    output_send(connection, run->ticket, encode(run->host));
}

void views_send_ack(struct connection *connection, int64_t ack)
{
    struct view_diff *diff = &connection->host->diff;
    view_diff_clear(diff);
    diff->has_ack = true;
    diff->ack = ack;
    output_send(connection, connection->run->ticket, encode(connection->host));
}

void views_write_full(struct buf *out, const struct view *view)
{
    struct view_diff diff = {0};
    view_diff_between(&diff, NULL, view);
    reply_write_view(out, &diff);
    view_diff_free(&diff);
}
