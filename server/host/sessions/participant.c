#include "server/host/sessions/participant.h"

#include "common/base/str.h"
#include "server/host/limits/character_limit.h"
#include "server/host/runs/apply.h"
#include "server/host/runs/registry.h"
#include "server/host/runs/views.h"
#include "server/host/sessions/daily_watch.h"
#include "server/host/sessions/lobby.h"
#include "server/store/store.h"

static struct input input_from(const struct session *session, enum input_kind kind)
{
    struct input input = {.kind = kind, .account = session->account.id};
    STR_COPY(input.name, session->account.name);
    return input;
}

static void attach(struct session *session, struct run *run, struct member *member, bool watching)
{
    lobby_exit(session);
    session->run = run;
    session->member = member;
    session->watching = watching;
    run->participant_count++;
    if (watching) {
        *VEC_PUSH(&member->watchers) = session->connection;
    } else {
        member->player = session->connection;
        member->short_packs = session->short_packs;
        member->short_maps = session->short_maps;
    }
}

static void detach(struct session *session)
{
    struct member *member = session->member;
    if (member->player == session->connection)
        member->player = NULL;
    for (size_t i = 0; i < member->watchers.count; i++)
        if (member->watchers.at[i] == session->connection)
            VEC_REMOVE(&member->watchers, i);
    session->run->participant_count--;
    run_release(session->run);
    session->run = NULL;
    session->member = NULL;
    session->watching = false;
}

static void show(struct session *session, bool with_events)
{
    views_send_full(session->run, session->member, session->connection, with_events);
    struct store_character *character = &session->member->character;
    if (!character->rewound)
        return;
    character->rewound = false;
    store_put_character(session->services->store, session->run->stored.id, character);
    session->run->last_write = store_last_write(session->services->store);
    session_notice(session, "The server was upgraded, and its new rules disagreed with one of "
                            "this run's last moves. It resumes from just before that.");
}

void participant_dismiss_watchers(struct run *run, struct member *member)
{
    while (member->watchers.count) {
        struct session *watcher = connection_owner(member->watchers.at[0]);
        session_notice(watcher, "%s has left the run.", run_character(run, member).name);
        detach(watcher);
        lobby_enter(watcher);
        lobby_send(watcher);
    }
}

void participant_leave(struct session *session)
{
    struct run *run = session->run;
    struct member *member = session->member;
    if (!run)
        return;
    bool was_playing = !session->watching;
    detach(session);
    lobby_enter(session);
    if (!was_playing)
        return;
    participant_dismiss_watchers(run, member);
    struct input input = input_from(session, INPUT_LEAVE);
    run_apply(run, &input);
    store_set_last_run(session->services->store, session->account.id, 0);
}

void participant_drop(struct session *session)
{
    struct run *run = session->run;
    if (!run)
        return;
    bool was_playing = !session->watching;
    detach(session);
    if (was_playing) {
        struct input input = input_from(session, INPUT_DROP);
        run_apply(run, &input);
    }
}

struct outcome participant_join(struct session *session, struct run *run, const char *kit,
                                int64_t beside)
{
    struct member *member = run_member(run, session->account.id);
    bool is_attached = member && member->player == session->connection;
    bool is_there = member && !member->character.ended && run_character(run, member).present;
    if (is_attached && is_there) {
        views_send_full(session->run, session->member, session->connection, false);
        return (struct outcome){0};
    }

    bool is_new = !member || member->character.ended;
    struct input input = input_from(session, is_there ? INPUT_CONNECT : INPUT_JOIN);
    STR_COPY(input.kit, catalogue_kit_id(run->content->campaign, kit));
    input.beside = beside;
    /* One of the dead who comes back as a recruit gets that character's full view this way. */
    struct outcome outcome = run_apply(run, &input);
    if (outcome.refused)
        return outcome;
    if (is_new)
        character_limit_count(session->services->character_limit, session->account.id,
                              connection_usage(session->connection),
                              uv_now(session->services->loop));
    if (!is_attached)
        participant_leave(session);
    store_set_last_run(run->shared->store, session->account.id, run->stored.id);
    run->last_write = store_last_write(run->shared->store);
    if (!is_attached) {
        attach(session, run, run_member(run, session->account.id), false);
        show(session, true);
        daily_watch_greet(session, is_new);
    }
    return outcome;
}

void participant_return(struct session *session, struct run *run, struct member *member)
{
    struct input input = input_from(session, INPUT_CONNECT);
    run_apply(run, &input);
    attach(session, run, member, false);
    show(session, false);
    daily_watch_greet(session, false);
}

void participant_watch(struct session *session, struct run *run, struct member *member)
{
    struct store *store = run->shared->store;
    participant_leave(session);
    run->last_write = store_last_write(store);
    attach(session, run, member, true);
    views_send_full(session->run, session->member, session->connection, false);
}
