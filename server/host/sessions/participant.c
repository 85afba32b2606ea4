#include "server/host/sessions/participant.h"

#include "common/base/str.h"
#include "server/host/connections/output.h"
#include "server/host/runs/views.h"
#include "server/host/sessions/lobby.h"

static struct input input_from(const struct connection *connection, enum input_kind kind)
{
    struct input input = {.kind = kind, .account = connection->account.id};
    STR_COPY(input.name, connection->account.name);
    return input;
}

static void attach(struct connection *connection, struct run *run, struct member *member,
                   bool watching)
{
    lobby_exit(connection);
    connection->run = run;
    connection->member = member;
    connection->watching = watching;
    run->participant_count++;
    if (watching)
        *VEC_PUSH(&member->watchers) = connection;
    else
        member->player = connection;
}

static void detach(struct connection *connection)
{
    struct member *member = connection->member;
    if (member->player == connection)
        member->player = NULL;
    for (size_t i = 0; i < member->watchers.count; i++)
        if (member->watchers.at[i] == connection)
            VEC_REMOVE(&member->watchers, i);
    connection->run->participant_count--;
    run_release(connection->run);
    connection->run = NULL;
    connection->member = NULL;
    connection->watching = false;
}

static void show(struct connection *connection, bool with_events)
{
    views_send_full(connection, with_events);
    struct store_character *character = &connection->member->character;
    if (!character->rewound)
        return;
    character->rewound = false;
    store_put_character(connection->host->store, connection->run->stored.id, character);
    connection->run->ticket = store_ticket(connection->host->store);
    output_notice(connection, "The server was upgraded, and its new rules disagreed with one of "
                              "this run's last moves. It resumes from just before that.");
}

void participant_dismiss_watchers(struct run *run, struct member *member)
{
    while (member->watchers.count) {
        struct connection *watcher = member->watchers.at[0];
        output_notice(watcher, "%s has left the run.", run_character(run, member).name);
        detach(watcher);
        lobby_enter(watcher);
        lobby_send(watcher);
    }
}

void participant_leave(struct connection *connection)
{
    struct run *run = connection->run;
    struct member *member = connection->member;
    if (!run)
        return;
    bool was_playing = !connection->watching;
    detach(connection);
    lobby_enter(connection);
    if (!was_playing)
        return;
    participant_dismiss_watchers(run, member);
    struct input input = input_from(connection, INPUT_LEAVE);
    run_apply(run, &input);
    store_set_last_run(connection->host->store, connection->account.id, 0);
}

void participant_drop(struct connection *connection)
{
    struct run *run = connection->run;
    if (!run)
        return;
    bool was_playing = !connection->watching;
    detach(connection);
    if (was_playing) {
        struct input input = input_from(connection, INPUT_DROP);
        run_apply(run, &input);
    }
}

struct outcome participant_join(struct connection *connection, struct run *run, const char *kit,
                                int64_t beside)
{
    struct member *member = run_member(run, connection->account.id);
    bool is_attached = member && member->player == connection;
    bool is_there = member && !member->character.ended && run_character(run, member).present;
    if (is_attached && is_there) {
        views_send_full(connection, false);
        return (struct outcome){0};
    }

    bool is_new = !member || member->character.ended;
    struct input input = input_from(connection, is_there ? INPUT_CONNECT : INPUT_JOIN);
    STR_COPY(input.kit, kit);
    input.beside = beside;
    /* One of the dead who comes back as a recruit gets that character's full view this way. */
    struct outcome outcome = run_apply(run, &input);
    if (outcome.refused)
        return outcome;
    if (is_new)
        character_limit_count(&run->host->character_limit, connection->account.id,
                              connection->usage, uv_now(run->host->loop));
    if (!is_attached)
        participant_leave(connection);
    store_set_last_run(run->host->store, connection->account.id, run->stored.id);
    run->ticket = store_ticket(run->host->store);
    if (!is_attached) {
        attach(connection, run, run_member(run, connection->account.id), false);
        show(connection, true);
    }
    return outcome;
}

void participant_return(struct connection *connection, struct run *run, struct member *member)
{
    struct input input = input_from(connection, INPUT_CONNECT);
    run_apply(run, &input);
    attach(connection, run, member, false);
    show(connection, false);
}

void participant_watch(struct connection *connection, struct run *run, struct member *member)
{
    struct store *store = run->host->store;
    participant_leave(connection);
    run->ticket = store_ticket(store);
    attach(connection, run, member, true);
    views_send_full(connection, false);
}
