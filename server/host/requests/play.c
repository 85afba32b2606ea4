/* The requests of someone in a run: `act`, `sync` and `look`. */
#include <inttypes.h>

#include "server/host/requests/handlers.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/views.h"

static bool holds(const struct session *session, const struct precondition *only_if)
{
    const struct you *you = &session->member->view.you;
    if (only_if->continues && !session->chore_may_continue)
        return false;
    return !only_if->has_from ||
           (!session->was_skipped && pos_equal(only_if->from, (struct pos){you->x, you->y}));
}

/* A skipped action is journalled like any other, since the client has numbered later ones after it.
 */
static void apply(struct session *session, const struct command *command)
{
    struct input input = {.kind = INPUT_ACT,
                          .account = session->account.id,
                          .command = *command,
                          .skipped = !holds(session, &command->only_if)};
    struct outcome outcome = run_apply(session->run, &input);
    session->chore_may_continue = !outcome.refused && !outcome.stop && !outcome.changed_floor;
    session->was_skipped = input.skipped;
}

void play_handle_act(struct session *session)
{
    const struct request_act *act = &session->request.act;
    int64_t last = run_character(session->run, session->member).seq;
    if (act->seq < 1 || act->seq > last + 1) {
        session_refuse(session, "bad_seq", "The next seq is %" PRId64 ", not %" PRId64 ".",
                       last + 1, act->seq);
    } else if (act->seq <= last) {
        views_send_ack(session->run, session->member, act->seq);
    } else {
        apply(session, &act->command);
    }
}

void play_handle_sync(struct session *session)
{
    views_send_full(session->run, session->member, session->connection, false);
}

void play_handle_look(struct session *session)
{
    struct look_query query = session->request.look;
    struct reply reply = {.type = REPLY_LOOK, .look = {0}};
    if (sim_look(session->run->world, session->member->character.account, query, &reply.look))
        session_reply(session, &reply);
    else if (query.item)
        session_refuse(session, "not_found", "Your pack has no item %d.", query.item);
    else
        session_refuse(session, "not_found", "That cell is off the map.");
}
