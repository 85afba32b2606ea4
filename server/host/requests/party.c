#include "server/host/requests/party.h"

#include <time.h>

#include "server/host/connections/output.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/lookup.h"
#include "server/host/sessions/participant.h"
#include "server/store/settings.h"

enum { GUESTS_MAX = 64 };

struct refusal party_check_newcomer(const struct connection *connection, int daily_day)
{
    if (daily_day && daily_day != store_day(time(NULL)))
        return (struct refusal){"daily_closed", "That daily tower's day is over. Play today's."};
    if (daily_day && connection->account.daily_day == daily_day &&
        !connection->account.daily_finished)
        return (struct refusal){"daily_done", "Your one attempt at today's tower is under way. "
                                              "Go back to it from the lobby."};
    if (daily_day && connection->account.daily_day >= daily_day)
        return (struct refusal){"daily_done", "You have had your one attempt at today's tower. "
                                              "The next opens at midnight, UTC."};
    /* Trying a draft in a local game leaves a run behind after each edit. */
    if (connection->unfinished.count >= UNFINISHED_RUNS_MAX && !connection->host->options.local)
        return (struct refusal){"too_many_runs",
                                "You have 8 unfinished runs, which is the most. Join one from the "
                                "lobby, and finish it or give up."};
    const struct host *host = connection->host;
    if (!character_limit_allows(&host->character_limit, connection->account.id, connection->usage,
                                uv_now(host->loop)))
        return (struct refusal){"too_fast", "That is a lot of new characters in a short time. "
                                            "Wait a few seconds, and try again."};
    return (struct refusal){0};
}

struct refusal party_try_join(struct connection *connection, struct run *run, const char *kit,
                              int64_t beside)
{
    if (run->stored.is_private && !run_is_admitted(run, connection->account.id))
        return (struct refusal){"private", "That run is private. Ask a member to admit you."};

    const struct member *member = run_member(run, connection->account.id);
    if (!member || member->character.ended) {
        /* A recruit is unranked, so one of the dead needs no second attempt to come back. */
        struct refusal refusal =
            party_check_newcomer(connection, member ? 0 : run->stored.daily_day);
        if (refusal.code)
            return refusal;
    }
    struct outcome outcome = participant_join(connection, run, kit, beside);
    return (struct refusal){outcome.refused, outcome.refusal_text};
}

static void on_run_fetched(void *context, struct run *run, bool is_set_aside)
{
    struct connection *connection = context;
    const struct store_account *friend = &connection->named;
    if (!connection_resume(connection))
        return;
    if (is_set_aside) {
        output_refuse(connection, "no_such_run", "That run " RUN_SET_ASIDE_TEXT);
    } else if (!run && friend->id) {
        output_refuse(connection, "not_playing",
                      "%s is in no run just now. Start one, and they can join you.", friend->name);
    } else if (!run) {
        output_refuse(connection, "no_such_run", "There is no such run. The lobby lists them.");
    } else {
        struct refusal refusal =
            party_try_join(connection, run, connection->request.join.kit, friend->id);
        if (refusal.code)
            output_refuse(connection, refusal.code, "%s", refusal.text);
    }
}

static void join(struct connection *connection)
{
    int64_t id = connection->named.id ? connection->named.last_run : connection->request.join.run;
    connection_wait(connection);
    run_fetch(connection->host, id, on_run_fetched, connection);
}

void party_handle_join(struct connection *connection)
{
    const char *player = connection->request.join.player;
    lookup_begin(connection, *player ? player : NULL, join);
}

void party_handle_leave(struct connection *connection)
{
    if (!connection->member && connection->told_score) /* So that `over` is told no more. */
        store_set_last_run(connection->host->store, connection->account.id, 0);
    participant_leave(connection);
    lobby_handle(connection);
}

/* A player can be removed from the run while their own lookup is at the store. */
static struct run *run_played(struct connection *connection)
{
    if (!connection->run)
        output_refuse(connection, "not_playing", "You are no longer in that run.");
    return connection->run;
}

static void admit(struct connection *connection)
{
    struct run *run = run_played(connection);
    const struct store_account *guest = &connection->named;
    if (!run)
        return;
    if (!run->stored.is_private || sim_is_over(run->world)) {
        output_refuse(connection, "not_private", "Only a private run in play has a guest list.");
        return;
    }
    bool is_new = !run_is_admitted(run, guest->id);
    size_t guest_count = run->admitted.count - run_is_admitted(run, run->stored.founder);
    if (is_new && guest_count >= GUESTS_MAX) {
        output_refuse(connection, "too_many", "A run admits at most %d guests.", GUESTS_MAX);
        return;
    }
    run_admit(run, guest->id, true);
    output_notice(connection, "%s may now join this run.", guest->name);
    struct connection *online = id_map_get(&connection->host->accounts, guest->id);
    if (is_new && online && online->announcements_place.joined)
        output_notice(online, "%s has admitted you to their private run. Join them by name.",
                      connection->account.name);
}

void party_handle_admit(struct connection *connection)
{
    lookup_begin(connection, connection->request.player, admit);
}

static void expel(struct connection *founder, struct member *member)
{
    struct run *run = founder->run;
    int64_t account = member->character.account;
    struct outcome outcome =
        run_apply(run, &(struct input){.kind = INPUT_EXPEL, .account = account});
    if (outcome.refused) {
        output_refuse(founder, outcome.refused, "%s", outcome.refusal_text);
        return;
    }
    run_admit(run, account, false);
    struct connection *expelled = member->player;
    if (expelled) {
        output_notice(expelled, "%s has removed you from the party.", founder->account.name);
        participant_leave(expelled);
        lobby_send(expelled);
    } else {
        participant_dismiss_watchers(run, member);
        if (founder->named.last_run == run->stored.id)
            store_set_last_run(run->host->store, account, 0);
    }
    output_notice(founder, "%s is removed from the party.", founder->named.name);
}

static void remove_member(struct connection *connection)
{
    struct run *run = run_played(connection);
    if (!run)
        return;
    struct member *member = run_member(run, connection->named.id);
    if (run->stored.founder != connection->account.id)
        output_refuse(connection, "not_founder", "Only the party's founder can remove a member.");
    else if (!member)
        output_refuse(connection, "not_a_member", "%s is not in this party.",
                      connection->named.name);
    else if (member == connection->member)
        output_refuse(connection, "not_a_member", "To go yourself, leave the run or give up.");
    else
        expel(connection, member);
}

void party_handle_remove(struct connection *connection)
{
    lookup_begin(connection, connection->request.player, remove_member);
}
