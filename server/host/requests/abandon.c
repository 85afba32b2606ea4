/* `abandon`: giving up a saved character from the lobby, without going back into its run. It is
 * scored as if it had given up there, and the run goes on for anyone else in it. */
#include "common/base/str.h"
#include "server/host/requests/handlers.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/online.h"
#include "server/host/sessions/participant.h"

/* Their lobbies still list the one who has gone. */
static void update_friends(const struct session *session, const struct run *run)
{
    VEC_EACH (struct member *, member, &run->members) {
        struct session *friend =
            online_find(session->services->online, (*member)->character.account);
        if (friend && friend != session && lobby_has(friend))
            lobby_send(friend);
    }
}

static void abandon(struct session *session, struct run *run, struct member *member)
{
    struct input input = {.kind = INPUT_ABANDON, .account = session->account.id};
    struct outcome outcome = run_apply(run, &input);
    if (outcome.refused) {
        session_refuse(session, outcome.refused, "%s", outcome.refusal_text);
        return;
    }
    participant_dismiss_watchers(run, member);
    update_friends(session, run);
    /* Not by session_notice(), which outside a run would not wait for the write. */
    char text[LINE_BYTES];
    STR_FORMAT(text, "That run is abandoned. Your score is on the %s board%s.",
               member->character.board,
               sim_is_over(run->world) ? "" : ", and the others can play on");
    connection_reply(session->connection, run->last_write,
                     &(struct reply){.type = REPLY_NOTICE, .notice = text});
    lobby_handle(session);
}

static void on_run_fetched(void *context, struct run *run, bool is_set_aside)
{
    struct session *session = context;
    if (!connection_resume(session->connection))
        return;
    struct member *member = run ? run_member(run, session->account.id) : NULL;
    if (is_set_aside)
        session_refuse(session, "no_such_run", "That run " RUN_SET_ASIDE_TEXT);
    else if (!member || member->character.ended)
        session_refuse(session, "no_such_run",
                       "You have no unfinished character in that run. The lobby lists yours.");
    else
        abandon(session, run, member);
}

void abandon_handle(struct session *session)
{
    if (session->run) {
        session_refuse(session, "bad_message", "Runs are abandoned from the lobby. Leave first.");
        return;
    }
    connection_wait(session->connection);
    run_fetch(session->services->runs, session->request.run, on_run_fetched, session);
}
