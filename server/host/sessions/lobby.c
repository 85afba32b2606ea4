#include "server/host/sessions/lobby.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/host/connections/output.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/lookup.h"

enum { RUNS_LISTED_MAX = 40, RUNS_EXAMINED_MAX = 200, PLAYERS_LISTED_MAX = 100 };

static const struct lobby_choice modes[] = {
    {"classic", "Classic", "Death is for good, though a friend nearby can revive you. Ranked."},
    {"casual", "Casual", "You are only knocked out, and drop some gold and an item."},
};

static struct lobby_run describe_run(const struct run *run)
{
    struct lobby_run row = {.run = run->stored.id,
                            .floor = run_floor(run),
                            .live = true,
                            .daily = run->stored.daily_day != 0,
                            .is_private = run->stored.is_private};
    STR_COPY(row.campaign, run->stored.campaign);
    STR_COPY(row.mode, run->stored.mode);
    for (size_t i = 0; i < sim_character_count(run->world); i++) {
        struct character_info info = sim_character_at(run->world, i);
        if (info.ended)
            continue;
        size_t used = strlen(row.players);
        str_format(row.players + used, sizeof row.players - used, "%s%s", used ? ", " : "",
                   info.name);
        row.party_size++;
    }
    return row;
}

struct lobby_player lobby_describe_player(const struct connection *connection)
{
    struct lobby_player row = {0};
    const struct run *run = connection->run;
    STR_COPY(row.name, connection->account.name);
    STR_COPY(row.doing, !run ? "lobby" : connection->watching ? "watching" : "playing");
    if (run && !run->stored.is_private) {
        row.run = run->stored.id;
        row.floor = run_character(run, connection->member).floor;
    }
    return row;
}

static bool is_live(const struct run *run)
{
    return run && run->participant_count && !sim_is_over(run->world);
}

static void add_own_runs(struct lobby *lobby, const struct connection *connection)
{
    VEC_EACH (const struct lobby_run, stored, &connection->unfinished) {
        if (lobby->runs.count == RUNS_LISTED_MAX)
            break;
        const struct run *run = id_map_get(&connection->host->runs, stored->run);
        struct lobby_run *row = VEC_PUSH(&lobby->runs);
        *row = is_live(run) ? describe_run(run) : *stored;
        row->yours = true;
    }
}

static void add_live_runs(struct lobby *lobby, const struct host *host)
{
    size_t own_count = lobby->runs.count;
    const struct run *run = TAILQ_FIRST(&host->public_runs);
    for (int i = 0; run && i < RUNS_EXAMINED_MAX && lobby->runs.count < RUNS_LISTED_MAX; i++) {
        bool is_own = false;
        for (size_t own = 0; own < own_count; own++)
            is_own |= lobby->runs.at[own].run == run->stored.id;
        if (is_live(run) && !is_own)
            *VEC_PUSH(&lobby->runs) = describe_run(run);
        run = TAILQ_NEXT(run, link);
    }
}

static void add_choice(choice_list *list, const char *id, const char *name, const char *text)
{
    struct lobby_choice *choice = VEC_PUSH(list);
    STR_COPY(choice->id, id);
    STR_COPY(choice->name, name);
    STR_COPY(choice->text, text);
}

static void add_choices(struct lobby *lobby, const struct catalogue *catalogue)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions) {
        const struct campaign *campaign = (*version)->campaign;
        if ((*version)->offered)
            add_choice(&lobby->campaigns, campaign->id, campaign->title, campaign->text);
    }
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        *VEC_PUSH(&lobby->modes) = modes[i];
    VEC_EACH (const struct kit_def, kit, &catalogue_find_offer(catalogue, "")->campaign->kits)
        add_choice(&lobby->kits, kit->id, kit->name, kit->text);
}

static void send_now(struct connection *connection)
{
    struct host *host = connection->host;
    struct reply reply = {.type = REPLY_LOBBY,
                          .lobby = {.online_total = (int)host->accounts.count}};
    struct lobby *lobby = &reply.lobby;
    add_own_runs(lobby, connection);
    add_live_runs(lobby, host);
    add_choices(lobby, &host->catalogue);
    const struct connection *online = TAILQ_FIRST(&host->online);
    for (; online && lobby->online.count < PLAYERS_LISTED_MAX;
         online = TAILQ_NEXT(online, login_link))
        *VEC_PUSH(&lobby->online) = lobby_describe_player(online);
    output_reply(connection, &reply);
    lobby_free(lobby);
    if (connection->is_outside)
        broadcast_subscribe(&host->lobby_broadcast, &connection->lobby_place);
}

static void publish(struct host *host)
{
    struct lobby lobby = {.online_total = (int)host->accounts.count};
    add_live_runs(&lobby, host);
    host->publish(host->publish_context, &lobby);
    lobby_free(&lobby);
}

static void serve(struct broadcast *broadcast, struct subscriber *place)
{
    struct host *host = CONTAINER_OF(broadcast, struct host, lobby_broadcast);
    if (place == &host->publisher_place)
        publish(host);
    else
        send_now(CONTAINER_OF(place, struct connection, lobby_place));
}

void lobby_init(struct host *host)
{
    static const struct broadcast_kind kind = {.turn_size = 8, .rest_us = 10000, .serve = serve};
    TAILQ_INIT(&host->outside);
    broadcast_init(&host->lobby_broadcast, host->loop, &kind);
}

void host_publish_to(struct host *host, host_publish_fn *publish_to, void *context)
{
    host->publish = publish_to;
    host->publish_context = context;
    if (publish_to)
        broadcast_subscribe(&host->lobby_broadcast, &host->publisher_place);
    else
        broadcast_unsubscribe(&host->lobby_broadcast, &host->publisher_place);
}

void lobby_enter(struct connection *connection)
{
    struct host *host = connection->host;
    connection->is_outside = true;
    TAILQ_INSERT_TAIL(&host->outside, connection, outside_link);
    broadcast_changed(&host->lobby_broadcast);
}

void lobby_exit(struct connection *connection)
{
    struct host *host = connection->host;
    if (connection->is_outside)
        TAILQ_REMOVE(&host->outside, connection, outside_link);
    connection->is_outside = false;
    broadcast_unsubscribe(&host->lobby_broadcast, &connection->lobby_place);
    broadcast_changed(&host->lobby_broadcast);
}

void lobby_handle(struct connection *connection)
{
    lookup_begin(connection, NULL, send_now);
}

static void on_runs_listed(void *context, const struct store_run_list *list)
{
    struct connection *connection = context;
    if (!connection_resume(connection) || !connection->is_outside)
        return;
    VEC_ASSIGN(&connection->unfinished, &list->unfinished);
    send_now(connection);
}

/* Not by a lookup, since the connection may be in the middle of one. */
void lobby_send(struct connection *connection)
{
    connection_wait(connection);
    store_list_runs(connection->host->store, connection->account.id, on_runs_listed, connection);
}
