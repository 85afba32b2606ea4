#include "server/host/sessions/lobby.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/host/runs/registry.h"
#include "server/host/sessions/broadcast.h"
#include "server/host/sessions/online.h"

enum { RUNS_LISTED_MAX = 40, RUNS_EXAMINED_MAX = 200, PLAYERS_LISTED_MAX = 100 };

/* A session that is logged in, and in no run. */
struct lobby_entry {
    struct session *session;
    struct subscriber subscriber; /* Once it has been sent the lobby. */
    TAILQ_ENTRY(lobby_entry) link;
};

struct lobby_feed {
    const struct services *services;
    TAILQ_HEAD(, lobby_entry) entries;
    struct broadcast broadcast;
    struct subscriber publisher;
    host_publish_fn *publish;
    void *publish_context;
};

static const struct lobby_choice modes[] = {
    {"classic", "Classic", "Death is for good, though a friend nearby can revive you. Ranked."},
    {"casual", "Casual", "You are only knocked out, and drop some gold and an item."},
};

static struct lobby_run describe_run(const struct run *run)
{
    struct lobby_run row = {.run = run->stored.id,
                            .floor = run_floor(run),
                            .cuts = run->stored.cuts,
                            .live = true,
                            .daily = run->stored.daily_day != 0,
                            .is_private = run->stored.is_private};
    STR_COPY(row.campaign, run->stored.campaign);
    STR_COPY(row.mode, run->stored.mode);
    int present_count = 0;
    for (size_t i = 0; i < sim_character_count(run->world); i++) {
        struct character_info info = sim_character_at(run->world, i);
        present_count += info.present;
        if (info.ended)
            continue;
        size_t used = strlen(row.players);
        str_format(row.players + used, sizeof row.players - used, "%s%s", used ? ", " : "",
                   info.name);
        row.party_size++;
    }
    row.full = present_count >= PARTY_MAX;
    return row;
}

struct lobby_player lobby_describe_player(const struct session *session)
{
    struct lobby_player row = {0};
    const struct run *run = session->run;
    STR_COPY(row.name, session->account.name);
    STR_COPY(row.doing, !run ? "lobby" : session->watching ? "watching" : "playing");
    row.daily = run && run->stored.daily_day != 0;
    if (run && !run->stored.is_private) {
        row.run = run->stored.id;
        row.floor = run_character(run, session->member).floor;
    }
    return row;
}

static bool is_live(const struct run *run)
{
    return run && run->participant_count && !sim_is_over(run->world);
}

static void add_own_runs(struct lobby *lobby, const struct session *session)
{
    VEC_EACH (const struct lobby_run, stored, &session->lookup.unfinished) {
        if (lobby->runs.count == RUNS_LISTED_MAX)
            break;
        const struct run *run = runs_find(session->services->runs, stored->run);
        struct lobby_run *row = VEC_PUSH(&lobby->runs);
        *row = is_live(run) ? describe_run(run) : *stored;
        row->yours = true;
        STR_COPY(row->kit, stored->kit);
        row->level = stored->level;
        row->played = stored->played;
    }
}

static void add_live_runs(struct lobby *lobby, const struct services *services)
{
    size_t own_count = lobby->runs.count;
    const struct run *run = runs_newest_public(services->runs);
    for (int i = 0; run && i < RUNS_EXAMINED_MAX && lobby->runs.count < RUNS_LISTED_MAX; i++) {
        bool is_own = false;
        for (size_t own = 0; own < own_count; own++)
            is_own |= lobby->runs.at[own].run == run->stored.id;
        if (is_live(run) && !is_own)
            *VEC_PUSH(&lobby->runs) = describe_run(run);
        run = runs_next_public(run);
    }
}

static void add_choice(choice_list *list, const char *id, const char *name, const char *text)
{
    struct lobby_choice *choice = VEC_PUSH(list);
    STR_COPY(choice->id, id);
    STR_COPY(choice->name, name);
    STR_COPY(choice->text, text);
}

void lobby_list_cuts(choice_list *list, const struct campaign *campaign, int rung)
{
    for (int i = 0; i < rung && i < (int)campaign->cuts.count; i++) {
        char id[WORD_BYTES];
        STR_FORMAT(id, "%d", i + 1);
        add_choice(list, id, campaign->cuts.at[i].name, campaign->cuts.at[i].text);
    }
}

/* Not to one who has a run to go back to, or a friend to join. */
static void suggest_tutorial(struct lobby *lobby, const struct session *session)
{
    if (session->lookup.career.has_scored || lobby->runs.count > 0)
        return;
    VEC_EACH (struct campaign_version *, version, &session->services->catalogue->versions)
        if ((*version)->offered && (*version)->campaign->is_tutorial && !*lobby->suggested)
            STR_COPY(lobby->suggested, (*version)->campaign->id);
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
    VEC_EACH (const struct kit_def, kit, &catalogue_default(catalogue)->kits)
        add_choice(&lobby->kits, kit->id, kit->name, kit->text);
}

static bool needs_ladder(const struct lobby *lobby)
{
    VEC_EACH (const struct lobby_run, run, &lobby->runs)
        if (run->cuts)
            return true;
    return lobby->cuts_open > 0;
}

static void send_now(struct session *session)
{
    const struct services *services = session->services;
    struct reply reply = {.type = REPLY_LOBBY,
                          .lobby = {.online_total = (int)online_count(services->online)}};
    struct lobby *lobby = &reply.lobby;
    add_own_runs(lobby, session);
    add_live_runs(lobby, services);
    add_choices(lobby, services->catalogue);
    suggest_tutorial(lobby, session);
    lobby->cuts_open = session->lookup.career.cuts_open;
    if (needs_ladder(lobby))
        lobby_list_cuts(&lobby->cuts, catalogue_default(services->catalogue), CUTS_MAX);
    const struct session *online = online_newest(services->online);
    for (; online && lobby->online.count < PLAYERS_LISTED_MAX; online = online_next(online))
        *VEC_PUSH(&lobby->online) = lobby_describe_player(online);
    session_reply(session, &reply);
    lobby_free(lobby);
    if (lobby_has(session))
        broadcast_subscribe(&services->lobby->broadcast, &session->lobby_entry->subscriber);
}

static void publish_now(const struct lobby_feed *feed)
{
    struct lobby lobby = {.online_total = (int)online_count(feed->services->online)};
    add_live_runs(&lobby, feed->services);
    for (const struct run *run = runs_newest_public(feed->services->runs); run;
         run = runs_next_public(run))
        lobby.runs_total += is_live(run);
    feed->publish(feed->publish_context, &lobby);
    lobby_free(&lobby);
}

static void serve(struct broadcast *broadcast, struct subscriber *subscriber)
{
    const struct lobby_feed *feed = CONTAINER_OF(broadcast, struct lobby_feed, broadcast);
    if (subscriber == &feed->publisher)
        publish_now(feed);
    else
        send_now(CONTAINER_OF(subscriber, struct lobby_entry, subscriber)->session);
}

struct lobby_feed *lobby_feed_new(const struct services *services)
{
    static const struct broadcast_kind kind = {.turn_size = 8, .rest_us = 10000, .serve = serve};
    struct lobby_feed *feed = mem_alloc(1, sizeof *feed);
    feed->services = services;
    TAILQ_INIT(&feed->entries);
    broadcast_init(&feed->broadcast, services->loop, &kind);
    return feed;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct lobby_feed, broadcast.timer));
}

void lobby_feed_free(struct lobby_feed *feed)
{
    uv_close((uv_handle_t *)&feed->broadcast.timer, on_timer_closed);
}

void lobby_changed(struct lobby_feed *feed)
{
    broadcast_changed(&feed->broadcast);
}

void lobby_publish_to(struct lobby_feed *feed, host_publish_fn *publish, void *context)
{
    feed->publish = publish;
    feed->publish_context = context;
    if (publish)
        broadcast_subscribe(&feed->broadcast, &feed->publisher);
    else
        broadcast_unsubscribe(&feed->broadcast, &feed->publisher);
}

void lobby_tell_all(struct lobby_feed *feed, const struct buf *lines)
{
    const struct lobby_entry *entry;
    TAILQ_FOREACH (entry, &feed->entries, link)
        connection_send(entry->session->connection, 0, lines);
}

void lobby_enter(struct session *session)
{
    struct lobby_feed *feed = session->services->lobby;
    struct lobby_entry *entry = mem_alloc(1, sizeof *entry);
    entry->session = session;
    session->lobby_entry = entry;
    TAILQ_INSERT_TAIL(&feed->entries, entry, link);
    lobby_changed(feed);
}

void lobby_exit(struct session *session)
{
    struct lobby_feed *feed = session->services->lobby;
    struct lobby_entry *entry = session->lobby_entry;
    if (entry) {
        TAILQ_REMOVE(&feed->entries, entry, link);
        broadcast_unsubscribe(&feed->broadcast, &entry->subscriber);
        free(entry);
    }
    session->lobby_entry = NULL;
    lobby_changed(feed);
}

bool lobby_has(const struct session *session)
{
    return session->lobby_entry != NULL;
}

void lobby_handle(struct session *session)
{
    session_look_up(session, NULL, send_now);
}

static void on_runs_listed(void *context, const struct store_run_list *list)
{
    struct session *session = context;
    if (!connection_resume(session->connection) || !lobby_has(session))
        return;
    VEC_ASSIGN(&session->lookup.unfinished, &list->unfinished);
    send_now(session);
}

/* Not by a lookup, since the session may be in the middle of one. */
void lobby_send(struct session *session)
{
    connection_wait(session->connection);
    session_look_up_career(session);
    store_list_runs(session->services->store, session->account.id, on_runs_listed, session);
}
