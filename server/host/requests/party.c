/* Changing who is in a run: `join`, `leave`, `admit` and `remove`. */
#include "common/base/str.h"
#include "server/host/requests/handlers.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/joining.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/online.h"
#include "server/host/sessions/participant.h"

enum { GUESTS_MAX = 64 };

static void on_run_fetched(void *context, struct run *run, bool is_set_aside)
{
    struct session *session = context;
    const struct store_account *friend = &session->lookup.named;
    if (!connection_resume(session->connection))
        return;
    if (is_set_aside) {
        session_refuse(session, "no_such_run", "That run " RUN_SET_ASIDE_TEXT);
    } else if (!run && friend->id) {
        session_refuse(session, "not_playing",
                       "%s is in no run just now. Start one, and they can join you.", friend->name);
    } else if (!run) {
        session_refuse(session, "no_such_run", "There is no such run. The lobby lists them.");
    } else {
        struct refusal refusal = joining_try(session, run, session->request.join.kit, friend->id);
        if (refusal.code)
            session_refuse(session, refusal.code, "%s", refusal.text);
    }
}

static void join(struct session *session)
{
    int64_t id =
        session->lookup.named.id ? session->lookup.named.last_run : session->request.join.run;
    connection_wait(session->connection);
    run_fetch(session->services->runs, id, on_run_fetched, session);
}

void party_handle_join(struct session *session)
{
    const char *player = session->request.join.player;
    session_look_up(session, *player ? player : NULL, join);
}

void party_handle_leave(struct session *session)
{
    if (!session->member && session->told_score) /* So that `over` is told no more. */
        store_set_last_run(session->services->store, session->account.id, 0);
    participant_leave(session);
    lobby_handle(session);
}

/* A player can be removed from the run while their own lookup is at the store. */
static struct run *run_played(struct session *session)
{
    if (!session->run)
        session_refuse(session, "not_playing", "You are no longer in that run.");
    return session->run;
}

static void admit(struct session *session)
{
    struct run *run = run_played(session);
    const struct store_account *guest = &session->lookup.named;
    if (!run)
        return;
    if (!run->stored.is_private || sim_is_over(run->world)) {
        session_refuse(session, "not_private", "Only a private run in play has a guest list.");
        return;
    }
    bool is_new = !run_is_admitted(run, guest->id);
    size_t guest_count = run->admitted.count - run_is_admitted(run, run->stored.founder);
    if (is_new && guest_count >= GUESTS_MAX) {
        session_refuse(session, "too_many", "A run admits at most %d guests.", GUESTS_MAX);
        return;
    }
    run_admit(run, guest->id, true);
    session_notice(session, "%s may now join this run.", guest->name);
    struct session *online = online_find(session->services->online, guest->id);
    char cuts[WORD_BYTES] = "";
    if (run->stored.cuts)
        STR_FORMAT(cuts, ", on Budget Cuts %d", run->stored.cuts);
    if (is_new && online && online_is_welcomed(online))
        session_notice(online, "%s has admitted you to their private run%s. Join them by name.",
                       session->account.name, cuts);
}

void party_handle_admit(struct session *session)
{
    session_look_up(session, session->request.player, admit);
}

static void expel(struct session *founder, struct member *member)
{
    struct run *run = founder->run;
    int64_t account = member->character.account;
    struct outcome outcome =
        run_apply(run, &(struct input){.kind = INPUT_EXPEL, .account = account});
    if (outcome.refused) {
        session_refuse(founder, outcome.refused, "%s", outcome.refusal_text);
        return;
    }
    run_admit(run, account, false);
    if (member->player) {
        struct session *expelled = connection_owner(member->player);
        session_notice(expelled, "%s has removed you from the party.", founder->account.name);
        participant_leave(expelled);
        lobby_send(expelled);
    } else {
        participant_dismiss_watchers(run, member);
        if (founder->lookup.named.last_run == run->stored.id)
            store_set_last_run(run->shared->store, account, 0);
    }
    session_notice(founder, "%s is removed from the party.", founder->lookup.named.name);
}

static void remove_member(struct session *session)
{
    struct run *run = run_played(session);
    if (!run)
        return;
    struct member *member = run_member(run, session->lookup.named.id);
    if (run->stored.founder != session->account.id)
        session_refuse(session, "not_founder", "Only the party's founder can remove a member.");
    else if (!member)
        session_refuse(session, "not_a_member", "%s is not in this party.",
                       session->lookup.named.name);
    else if (member == session->member)
        session_refuse(session, "not_a_member", "To go yourself, leave the run or give up.");
    else
        expel(session, member);
}

void party_handle_remove(struct session *session)
{
    session_look_up(session, session->request.player, remove_member);
}
