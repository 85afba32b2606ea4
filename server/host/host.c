/* Makes the host's parts, joins them together, and stops them in order. */
#include "server/host/host.h"

#include <string.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/os/log.h"
#include "server/host/admin/commands.h"
#include "server/host/connections/listener.h"
#include "server/host/connections/public_address.h"
#include "server/host/connections/sniffer.h"
#include "server/host/limits/character_limit.h"
#include "server/host/requests/boards.h"
#include "server/host/requests/login.h"
#include "server/host/requests/session_pool.h"
#include "server/host/runs/load.h"
#include "server/host/runs/offers.h"
#include "server/host/sessions/daily_watch.h"
#include "server/host/sessions/disk_budget.h"
#include "server/host/sessions/game_over.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/league_news.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/online.h"
#include "server/league/league.h"
#include "server/store/daily.h"
#include "server/store/settings.h"
#include "server/store/store.h"

/* How long a local server waits for its first client, and for another after its last. */
enum { LOCAL_FIRST_WAIT_MS = 15000, LOCAL_LAST_WAIT_MS = 1000 };

const struct host_limits host_default_limits = {.actions_per_second = 100,
                                                .requests_per_second = 200,
                                                .chat_lines_per_second = 5,
                                                .connections_per_address = 64,
                                                .new_names_per_hour = 20,
                                                .new_characters_per_minute = 15};

struct host {
    struct services services; /* While its net is null, it may have only a store. */
    struct host_options options;
    struct catalogue catalogue;
    struct offers offers;
    struct character_limit character_limit;
    struct session_pool *sessions;
    struct sniffer *sniffer;
    struct daily_watch *daily_watch;
    struct listener *tunnel_listener; /* Or null. */
    struct admin_socket *admin;
    uv_timer_t local_timer;
    bool stopping;
};

static void on_local_wait_over(uv_timer_t *timer)
{
    struct host *host = timer->data;
    if (connections_count(host->services.connections))
        return;
    /* A player who quits on seeing their score would otherwise leave it unsent. */
    if (league_is_calling(host->services.league))
        uv_timer_start(timer, on_local_wait_over, LOCAL_LAST_WAIT_MS, 0);
    else
        uv_stop(timer->loop);
}

/* A local server stops if it has no client at the end of the wait. */
static void wait_for_client(struct host *host, uint64_t wait_ms)
{
    if (host->options.local)
        uv_timer_start(&host->local_timer, on_local_wait_over, wait_ms, 0);
}

static void on_empty(void *host)
{
    wait_for_client(host, LOCAL_LAST_WAIT_MS);
}

static void on_admin_call(void *host, struct admin_call *call)
{
    wait_for_client(host, LOCAL_FIRST_WAIT_MS);
    admin_perform(call);
}

static void on_accepted(void *context, int descriptor, const struct address *peer)
{
    struct host *host = context;
    bool from_proxy = false;
    VEC_EACH (const struct network, proxy, &host->options.trusted_proxies)
        from_proxy |= network_holds(proxy, peer->host);
    sniffer_add(host->sniffer, descriptor, peer, from_proxy);
}

static void on_accepted_from_tunnel(void *context, int descriptor, const struct address *peer)
{
    struct host *host = context;
    sniffer_add(host->sniffer, descriptor, peer, true);
}

static void on_game_arrival(void *context, const struct arrival *arrival)
{
    struct host *host = context;
    slot_release(arrival->slot);
    host_adopt(host,
               tls_wrap(host->services.net, socket_adopt(host->services.net, arrival->descriptor)),
               &(struct peer_identity){.address = arrival->peer, .way_in = WAY_IN_TCP});
}

static void on_commit(void *context, uint64_t sequence)
{
    struct host *host = context;
    if (host->services.net)
        connections_release(host->services.connections, sequence);
}

static void on_write_error(void *context, const char *why)
{
    struct host *host = context;
    if (host->services.net && !host->stopping)
        session_pool_set_writes_failing(host->sessions, why != NULL);
}

static void on_run_changed(void *context)
{
    struct host *host = context;
    lobby_changed(host->services.lobby);
    disk_budget_review(host->services.disk_budget);
}

static void on_scored(void *context, int64_t run, int64_t account, const struct score *score)
{
    struct host *host = context;
    game_over_announce(host->services.online, run, account, score);
    league_wake(host->services.league);
}

static void on_league_settled(void *context)
{
    struct host *host = context;
    league_news_tell_everyone(&host->services);
    session_pool_resume_stalled(host->sessions);
}

static bool open_store(struct host *host, struct failure *failure)
{
    struct store_options options = {.folder = host->options.state_folder,
                                    .replays_best = host->options.replays_best,
                                    .replays_latest = host->options.replays_latest,
                                    .context = host,
                                    .on_commit = on_commit,
                                    .on_write_error = on_write_error};
    host->services.store = store_open(host->services.loop, &options, failure);
    return host->services.store != NULL;
}

/* With the server's identity, which is made on a first start. */
static bool open_net(struct host *host, struct failure *failure)
{
    struct store *store = host->services.store;
    if (!store_setting(store, STORE_IDENTITY_KEY)) {
        struct buf made = {0};
        bool is_made = identity_create(&made, failure);
        if (is_made)
            store_set_setting(store, STORE_IDENTITY_KEY, buf_text(&made));
        buf_free(&made);
        if (!is_made)
            return false;
    }
    const char *identity = store_setting(store, STORE_IDENTITY_KEY);
    host->services.net = net_new_server(host->services.loop, identity, strlen(identity), failure);
    return host->services.net != NULL;
}

static void make_parts(struct host *host)
{
    struct services *services = &host->services;
    const struct host_limits *limits = &host->options.limits;
    struct connections_options connections = {.net = host->services.net,
                                              .store = services->store,
                                              .per_address_max = limits->connections_per_address,
                                              .on_empty = on_empty,
                                              .context = host};
    struct run_observer observer = {
        .changed = on_run_changed, .scored = on_scored, .context = host};
    character_limit_init(services->character_limit, limits->new_characters_per_minute);
    services->connections = connections_new(&connections);
    services->runs = runs_new(services->loop, services->store, services->catalogue, &observer);
    services->invites =
        invites_load(services->store, net_fingerprint(host->services.net), &host->options);
    services->online = online_new(services->loop);
    services->lobby = lobby_feed_new(services);
    services->logins = logins_new(services->loop);
    services->boards = boards_new();
    services->disk_budget = disk_budget_new(services);
    host->daily_watch = daily_watch_new(services);
    host->sessions = session_pool_new(services);
    host->sniffer = sniffer_new(services->loop, services->connections);
    sniffer_route(host->sniffer, PROTOCOL_GAME, on_game_arrival, host);
}

static void free_parts(struct host *host)
{
    struct services *services = &host->services;
    sniffer_free(host->sniffer);
    session_pool_free(host->sessions);
    daily_watch_free(host->daily_watch);
    disk_budget_free(services->disk_budget);
    boards_free(services->boards);
    logins_free(services->logins);
    lobby_feed_free(services->lobby);
    online_free(services->online);
    invites_free(services->invites);
    runs_free(services->runs);
    connections_free(services->connections);
    character_limit_free(services->character_limit);
    net_close(host->services.net);
}

static bool start_league(struct host *host, struct failure *failure)
{
    struct league_options options = {.loop = host->services.loop,
                                     .store = host->services.store,
                                     .name = host->options.name,
                                     .invite = host->options.league,
                                     .fingerprint = net_fingerprint(host->services.net),
                                     .on_settled = on_league_settled,
                                     .context = host};
    host->services.league = league_start(&options, failure);
    return host->services.league != NULL;
}

static bool load(struct host *host, struct failure *failure)
{
    if (!open_store(host, failure) || !open_net(host, failure))
        return false;
    /* A league's member keeps the league's turn. */
    if (!host->options.league)
        store_set_daily_turn(host->services.store, host->options.daily_turn_s);
    catalogue_store_titles(&host->catalogue, host->services.store);
    offers_init(&host->offers, &host->catalogue, host->services.store, !host->options.local);
    make_parts(host);
    if (!start_league(host, failure))
        return false;
    run_retry_set_aside(host->services.runs);
    /* An invite is printed only once it is on the disk. The content need only precede its runs. */
    if (!store_flush(host->services.store, failure))
        return false;
    offers_publish(&host->offers);
    return true;
}

static bool open_sockets(struct host *host, struct failure *failure)
{
    struct services *services = &host->services;
    struct listener_options options = {.loop = services->loop,
                                       .number = host->options.listen,
                                       .port = host->options.port,
                                       .on_accepted = on_accepted,
                                       .context = host};
    services->listener = listener_open(&options, failure);
    if (!services->listener)
        return false;
    host->admin = admin_socket_open(services, on_admin_call, host, failure);
    struct address bound = host_address(host);
    struct address invited;
    if (!host->admin || !public_address_choose(&bound, &host->options, &invited, failure))
        return false;
    invites_set_address(services->invites, &invited);
    return true;
}

struct host *host_start(uv_loop_t *loop, const struct host_options *options,
                        struct catalogue *catalogue, struct failure *failure)
{
    struct host *host = mem_alloc(1, sizeof *host);
    host->options = *options;
    host->catalogue = *catalogue;
    *catalogue = (struct catalogue){0};
    host->services = (struct services){.loop = loop,
                                       .options = &host->options,
                                       .started_at_ms = uv_now(loop),
                                       .character_limit = &host->character_limit,
                                       .catalogue = &host->catalogue,
                                       .offers = &host->offers};
    uv_timer_init(loop, &host->local_timer);
    host->local_timer.data = host;
    if (!load(host, failure) || !open_sockets(host, failure)) {
        host_stop(host);
        return NULL;
    }
    wait_for_client(host, LOCAL_FIRST_WAIT_MS);
    if (options->open)
        log_info("the server is open: whoever can reach it may play, without an invite");
    else
        log_info("new players need the invite; paste it to your friends");
    return host;
}

static void sweep(const struct services *services)
{
    connections_sweep(services->connections);
    runs_sweep(services->runs);
}

/* Returns whether all is on the disk. */
static bool save_and_dismiss(struct host *host)
{
    static const struct reply bye = {
        .type = REPLY_BYE,
        .bye = {"shutdown", "The server is shutting down. Your game is saved.", true}};
    const struct services *services = &host->services;
    session_pool_dismiss_all(host->sessions, &bye);

    /* Loads that were under way end while the store is flushed, and leave more to sweep. */
    struct failure failure;
    bool is_saved;
    do {
        sweep(services);
        is_saved = store_flush(services->store, &failure);
    } while (is_saved &&
             (runs_need_sweep(services->runs) || connections_need_sweep(services->connections)));
    if (!is_saved)
        log_error("stopping without the last writes, which no player has been shown: %s",
                  failure.text);

    connections_give_up_held(services->connections, &bye);
    sweep(services);
    return is_saved;
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct host *host = timer->data;
    offers_free(&host->offers);
    catalogue_free(&host->catalogue);
    free(host);
}

bool host_stop(struct host *host)
{
    host->stopping = true;
    if (host->services.league)
        league_stop(host->services.league);
    bool is_saved = !host->services.net || save_and_dismiss(host);
    if (host->admin)
        admin_socket_close(host->admin);
    if (host->services.store)
        is_saved &= store_close(host->services.store);
    if (host->services.league)
        league_free(host->services.league);
    if (host->services.listener)
        listener_close(host->services.listener);
    if (host->tunnel_listener)
        listener_close(host->tunnel_listener);
    if (host->services.net)
        free_parts(host);
    uv_close((uv_handle_t *)&host->local_timer, on_timer_closed);
    return is_saved;
}

void host_set_owner(struct host *host, const struct host_owner *owner)
{
    host->services.owner = *owner;
}

void host_reconfigure(struct host *host, const struct host_options *options,
                      struct catalogue *catalogue, struct buf *report)
{
    const struct services *services = &host->services;
    struct host_options *own = &host->options;
    own->name = options->name;
    own->motd = options->motd;
    own->open = options->open;
    own->trusted_proxies = options->trusted_proxies;
    own->limits = options->limits;
    own->replays_best = options->replays_best;
    own->replays_latest = options->replays_latest;
    own->disk_budget_mib = options->disk_budget_mib;

    league_rename(services->league, own->name);
    connections_set_limit(services->connections, own->limits.connections_per_address);
    character_limit_set(services->character_limit, own->limits.new_characters_per_minute);
    if (!own->league)
        store_set_daily_turn(services->store, options->daily_turn_s);
    store_keep_replays(services->store, own->replays_best, own->replays_latest);
    disk_budget_review(services->disk_budget);
    offers_reconfigure(services->offers, catalogue, report);
    lobby_changed(services->lobby);
}

void host_route(struct host *host, enum protocol protocol, arrival_fn *take, void *context)
{
    sniffer_route(host->sniffer, protocol, take, context);
}

int host_listen_for_tunnel(struct host *host, struct failure *failure)
{
    struct listener_options options = {.loop = host->services.loop,
                                       .number = "127.0.0.1",
                                       .on_accepted = on_accepted_from_tunnel,
                                       .context = host};
    host->tunnel_listener = listener_open(&options, failure);
    return host->tunnel_listener ? listener_address(host->tunnel_listener).port : 0;
}

struct slot *host_take_slot(struct host *host, const struct address *peer, bool *turned_away)
{
    return connections_take_slot(host->services.connections, peer, turned_away);
}

void host_adopt(struct host *host, struct transport *transport, const struct peer_identity *peer)
{
    session_pool_adopt(host->sessions, transport, peer);
}

void host_find_standing(struct host *host, const char *code, const struct peer_identity *peer,
                        standing_fn *done, void *context)
{
    standing_find(&host->services, code, peer, done, context);
}

struct net *host_net(const struct host *host)
{
    return host->services.net;
}

const struct host_options *host_options(const struct host *host)
{
    return &host->options;
}

struct store *host_store(const struct host *host)
{
    return host->services.store;
}

struct address host_address(const struct host *host)
{
    return listener_address(host->services.listener);
}

struct invite host_invite(const struct host *host)
{
    return *invites_current(host->services.invites);
}

char *host_write_invite(const struct host *host, enum invite_form form,
                        char text[static INVITE_TEXT_BYTES_MAX])
{
    const struct invites *invites = host->services.invites;
    return invites_write(invites, &invites_current(invites)->code, form, text);
}

bool host_accepts_code(const struct host *host, const char *code)
{
    struct invite_code parsed;
    return invite_secret_parse(code, &parsed) && invites_accept(host->services.invites, &parsed);
}

struct origin host_link_origin(const struct host *host)
{
    return invites_link_origin(host->services.invites);
}

bool host_link_is_self_signed(const struct host *host)
{
    return invites_link_is_self_signed(host->services.invites);
}

void host_set_public_address(struct host *host, const struct address *address)
{
    invites_set_address(host->services.invites, address);
}

void host_set_link_origin(struct host *host, const struct origin *origin)
{
    invites_set_link_origin(host->services.invites, origin);
}

void host_publish_to(struct host *host, host_publish_fn *publish, void *context)
{
    lobby_publish_to(host->services.lobby, publish, context);
}
