#include "server/host/requests/login.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/name.h"
#include "server/host/limits/address_usage.h"
#include "server/host/requests/handlers.h"
#include "server/host/requests/login_key.h"
#include "server/host/requests/login_refusal.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/disk_budget.h"
#include "server/host/sessions/game_over.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/league_news.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/notices.h"
#include "server/host/sessions/online.h"
#include "server/host/sessions/participant.h"

enum { HELLO_TIMEOUT_MS = 10000, FAILED_HELLOS_MAX = 8, DAY_SECONDS = 24 * 60 * 60 };

/* A `hello` on its way through the store, and then through the loading of its run. */
struct attempt {
    struct session *session;
    bool has_invite; /* The current one. */
    bool invited;    /* By that, or because the server is open. */
    bool may_create;
    struct score over;
    struct store_dropped_key dropped;
};

/* A session that has yet to log in. */
struct pending_login {
    struct session *session;
    uint64_t due_ms;
    int failed_hellos;
    TAILQ_ENTRY(pending_login) link;
};

struct logins {
    TAILQ_HEAD(, pending_login) pending; /* The soonest due first. */
    uv_timer_t timer;
};

struct logins *logins_new(uv_loop_t *loop)
{
    struct logins *logins = mem_alloc(1, sizeof *logins);
    TAILQ_INIT(&logins->pending);
    uv_timer_init(loop, &logins->timer);
    logins->timer.data = logins;
    return logins;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void logins_free(struct logins *logins)
{
    uv_close((uv_handle_t *)&logins->timer, on_timer_closed);
}

static void set_deadline(struct logins *logins, struct pending_login *pending)
{
    pending->due_ms = uv_now(logins->timer.loop) + HELLO_TIMEOUT_MS;
    TAILQ_INSERT_TAIL(&logins->pending, pending, link);
}

static void on_hello_due(uv_timer_t *timer)
{
    struct logins *logins = timer->data;
    uint64_t now_ms = uv_now(timer->loop);
    struct pending_login *first;
    while ((first = TAILQ_FIRST(&logins->pending)) && first->due_ms <= now_ms) {
        struct session *session = first->session;
        if (connection_is_waiting(session->connection) && session->request.type == REQUEST_HELLO) {
            /* It is we who are late. */
            TAILQ_REMOVE(&logins->pending, first, link);
            set_deadline(logins, first);
        } else {
            session_dismiss(session, "timeout", true, "No hello came within ten seconds.");
        }
    }
    if (first)
        uv_timer_start(timer, on_hello_due, first->due_ms - now_ms, 0);
}

void login_expect(struct session *session)
{
    struct logins *logins = session->services->logins;
    if (TAILQ_EMPTY(&logins->pending))
        uv_timer_start(&logins->timer, on_hello_due, HELLO_TIMEOUT_MS, 0);
    session->pending_login = mem_alloc(1, sizeof *session->pending_login);
    session->pending_login->session = session;
    set_deadline(logins, session->pending_login);
}

void login_excuse(struct session *session)
{
    struct logins *logins = session->services->logins;
    TAILQ_REMOVE(&logins->pending, session->pending_login, link);
    free(session->pending_login);
    session->pending_login = NULL;
    if (TAILQ_EMPTY(&logins->pending))
        uv_timer_stop(&logins->timer);
}

void login_end(struct session *session)
{
    if (session->pending_login)
        login_excuse(session);
    if (!session->account.id)
        return;
    log_info("%s logged out", session->account.name);
    participant_drop(session);
    lobby_exit(session);
    online_remove(session);
}

static void go_online(struct session *session, const struct store_account *account)
{
    struct session *earlier = online_find(session->services->online, account->id);
    if (earlier)
        session_dismiss(earlier, "replaced", false, "You have logged in somewhere else.");
    login_excuse(session);
    session->account = *account;
    online_add(session);
}

static void welcome(const struct attempt *attempt, const char *name, const struct run *run)
{
    struct session *session = attempt->session;
    const struct host_options *options = session->services->options;
    struct reply reply = {
        .type = REPLY_WELCOME,
        .welcome = {.name = name,
                    .server = options->name,
                    .motd = options->motd,
                    .features = {"lobby",  "chat",   "look",  "scores",  "watch",
                                 "replay", "link",   "daily", "private", "again",
                                 "admit",  "remove", "whose", "seasons", "skip",
                                 "pass",   "cuts",   "recap", "abandon", "league"},
                    .run = run ? run->stored.id : 0,
                    .is_other_code = *session->request.hello.invite && !attempt->has_invite}};
    session_reply(session, &reply);
}

static void tell_of_dropped(struct session *session, const struct store_dropped_key *dropped)
{
    char when[LINE_BYTES] = "at an unknown time";
    if (dropped->used) {
        long long days = (time(NULL) - dropped->used) / DAY_SECONDS;
        STR_FORMAT(when, "%lld %s ago", days, days == 1 ? "day" : "days");
    }
    session_notice(session,
                   "A name has at most %d devices, so your least recent is signed out: %s, last "
                   "used %s. Your pass brings it back.",
                   STORE_DEVICES_MAX,
                   dropped->kind == STORE_KEY_BROWSER ? "a browser"
                   : dropped->kind == STORE_KEY_SSH   ? "an SSH key"
                                                      : "a terminal",
                   when);
}

static void on_run_fetched(void *context, struct run *run, bool is_set_aside)
{
    struct attempt *attempt = context;
    struct session *session = attempt->session;
    if (connection_resume(session->connection)) {
        struct member *member = run ? run_member(run, session->account.id) : NULL;
        bool is_back = member && run_character(run, member).present;
        welcome(attempt, session->account.name, is_back ? run : NULL);
        online_set_welcomed(session);
        if (is_back)
            participant_return(session, run, member);
        else
            lobby_enter(session);

        const char *asked_as = session->request.hello.name;
        if (!name_equal(asked_as, session->account.name))
            session_notice(session, "The host has renamed you from %s to %s.", asked_as,
                           session->account.name);
        if (attempt->over.id && (!is_back || member->character.ended))
            game_over_tell(session, &attempt->over);
        if (attempt->dropped.any)
            tell_of_dropped(session, &attempt->dropped);
        league_news_greet(session);
        disk_budget_greet(session);
        notices_greet(session);
        if (is_set_aside)
            session_notice(session, "Your last run " RUN_SET_ASIDE_TEXT);
    }
    free(attempt);
}

static void refuse(struct session *session, const struct attempt *attempt,
                   enum store_verdict verdict)
{
    bool is_last_try = ++session->pending_login->failed_hellos == FAILED_HELLOS_MAX;
    if (verdict == STORE_WRONG_PASS)
        log_info("a wrong pass for %s came from %s", session->request.hello.name,
                 connection_peer(session->connection)->address.host);
    login_refusal_send(session, verdict, attempt->invited);
    if (is_last_try)
        connection_close(session->connection);
}

static struct rate name_rate(const struct services *services)
{
    int count = services->options->limits.new_names_per_hour;
    return (struct rate){.count = count, .period_ms = HOUR_MS, .burst = count};
}

static const char *const way_in_words[] = {[WAY_IN_TCP] = "",
                                           [WAY_IN_WEBSOCKET] = " by WebSocket",
                                           [WAY_IN_TLS_IN_WEBSOCKET] = " by WebSocket",
                                           [WAY_IN_SSH] = " by SSH"};

static void on_verdict(void *context, const struct store_account_answer *answer)
{
    struct attempt *attempt = context;
    struct session *session = attempt->session;
    const struct peer_identity *peer = connection_peer(session->connection);
    if (attempt->may_create && answer->verdict != STORE_CREATED)
        token_bucket_refund(&connection_usage(session->connection)->new_names,
                            name_rate(session->services));
    if (answer->dropped.any)
        log_info("%s has more than %d devices, so the least recent is signed out",
                 answer->account.name, STORE_DEVICES_MAX);
    const struct request_hello *hello = &session->request.hello;
    bool is_open = connection_resume(session->connection);
    session->key = answer->account.id ? answer->key : 0;
    session->short_packs = hello->short_packs;
    session->short_maps = hello->short_maps;
    if (is_open && !answer->account.id) {
        refuse(session, attempt, answer->verdict);
    } else if (is_open && hello->link) {
        log_info("%s asked for a link from %s%s", answer->account.name, peer->address.host,
                 way_in_words[peer->way_in]);
        device_link_handle(session);
    } else if (is_open && hello->aside) {
        /* It stays a pending login, so the deadline for `hello` ends it. */
        welcome(attempt, answer->account.name, NULL);
    }
    if (!is_open || !answer->account.id || hello->link || hello->aside) {
        free(attempt);
        return;
    }

    go_online(session, &answer->account);
    log_info("%s logged in from %s%s%s", answer->account.name, peer->address.host,
             way_in_words[peer->way_in],
             answer->verdict == STORE_CREATED  ? ", for the first time"
             : answer->verdict == STORE_LINKED ? ", on a new device"
                                               : "");
    attempt->over = answer->over;
    attempt->dropped = answer->dropped;
    connection_wait(session->connection);
    run_fetch_last(session->services->runs, answer->account.name, on_run_fetched, attempt);
}

void login_handle_hello(struct session *session)
{
    const struct services *services = session->services;
    const struct request_hello *hello = &session->request.hello;
    if (session->key) {
        session_refuse(session, "bad_message", "You are logged in already.");
        return;
    }
    struct invite_code code;
    char secret[SECRET_HEX_BYTES];
    bool has_code = invites_read_code(hello->invite, &code, secret);

    struct attempt *attempt = mem_alloc(1, sizeof *attempt);
    attempt->session = session;
    attempt->has_invite = has_code && invites_accept(services->invites, &code);
    attempt->invited = services->options->open || attempt->has_invite;
    attempt->may_create = attempt->invited && !hello->aside &&
                          token_bucket_take(&connection_usage(session->connection)->new_names,
                                            name_rate(services), 1, uv_now(services->loop));
    struct login_key key = login_key_of(connection_peer(session->connection), hello->key);
    struct store_login login = {.name = hello->name,
                                .key = key.text,
                                .kind = key.kind,
                                .pass = *hello->pass ? hello->pass : NULL,
                                .link_secret = has_code ? secret : NULL,
                                .may_create = attempt->may_create};
    connection_wait(session->connection);
    store_login(services->store, &login, on_verdict, attempt);
}
