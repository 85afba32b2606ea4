#include "server/host/requests/login.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "common/text/name.h"
#include "server/host/connections/output.h"
#include "server/host/runs/load.h"
#include "server/host/runs/scoring.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/participant.h"

#define LINK_CURE "For a new link, run `mischief link` on your other device, or ask the host."

enum { HELLO_TIMEOUT_MS = 10000, FAILED_HELLOS_MAX = 8 };

/* A `hello` on its way through the store, and then through the loading of its run. */
struct attempt {
    struct connection *connection;
    bool invited;
    bool may_create;
    struct score over;
};

static void on_hello_due(uv_timer_t *timer)
{
    struct host *host = CONTAINER_OF(timer, struct host, hello_timer);
    uint64_t now_ms = uv_now(host->loop);
    struct connection *connection;
    while ((connection = TAILQ_FIRST(&host->strangers)) && connection->hello_due_ms <= now_ms) {
        if (connection->wait_count && connection->request.type == REQUEST_HELLO) {
            /* It is we who are late. */
            TAILQ_REMOVE(&host->strangers, connection, login_link);
            login_expect(connection);
        } else {
            connection_dismiss(connection, "timeout", true, "No hello came within ten seconds.");
        }
    }
    if (connection)
        uv_timer_start(timer, on_hello_due, connection->hello_due_ms - now_ms, 0);
}

void login_expect(struct connection *connection)
{
    struct host *host = connection->host;
    connection->hello_due_ms = uv_now(host->loop) + HELLO_TIMEOUT_MS;
    if (TAILQ_EMPTY(&host->strangers))
        uv_timer_start(&host->hello_timer, on_hello_due, HELLO_TIMEOUT_MS, 0);
    TAILQ_INSERT_TAIL(&host->strangers, connection, login_link);
}

static void stop_expecting(struct connection *connection)
{
    struct host *host = connection->host;
    TAILQ_REMOVE(&host->strangers, connection, login_link);
    if (TAILQ_EMPTY(&host->strangers))
        uv_timer_stop(&host->hello_timer);
}

void login_end(struct connection *connection)
{
    struct host *host = connection->host;
    if (!connection->account.id) {
        stop_expecting(connection);
        return;
    }
    log_info("%s logged out", connection->account.name);
    participant_drop(connection);
    lobby_exit(connection);
    broadcast_unsubscribe(&host->announcements.broadcast, &connection->announcements_place);
    TAILQ_REMOVE(&host->online, connection, login_link);
    id_map_remove(&host->accounts, connection->account.id);
}

static void go_online(struct connection *connection, const struct store_account *account)
{
    struct host *host = connection->host;
    struct connection *earlier = id_map_get(&host->accounts, account->id);
    if (earlier)
        connection_dismiss(earlier, "replaced", false, "You have logged in somewhere else.");
    stop_expecting(connection);
    connection->account = *account;
    TAILQ_INSERT_HEAD(&host->online, connection, login_link);
    id_map_add(&host->accounts, account->id, connection);
}

static void welcome(struct connection *connection, struct run *run)
{
    const struct host_options *options = &connection->host->options;
    struct reply reply = {
        .type = REPLY_WELCOME,
        .welcome = {.name = connection->account.name,
                    .server = options->name,
                    .motd = options->motd,
                    .features = {"lobby", "chat", "look", "scores", "watch", "replay", "link",
                                 "daily", "private", "again", "admit", "remove", "whose"},
                    .run = run ? run->stored.id : 0}};
    output_reply(connection, &reply);
    broadcast_subscribe(&connection->host->announcements.broadcast,
                        &connection->announcements_place);
}

static void on_run_fetched(void *context, struct run *run, bool is_set_aside)
{
    struct attempt *attempt = context;
    struct connection *connection = attempt->connection;
    if (connection_resume(connection)) {
        struct member *member = run ? run_member(run, connection->account.id) : NULL;
        bool is_back = member && run_character(run, member).present;
        welcome(connection, is_back ? run : NULL);
        if (is_back)
            participant_return(connection, run, member);
        else
            lobby_enter(connection);

        const char *asked_as = connection->request.hello.name;
        if (!name_equal(asked_as, connection->account.name))
            output_notice(connection, "The host has renamed you from %s to %s.", asked_as,
                          connection->account.name);
        if (attempt->over.id && (!is_back || member->character.ended))
            ending_tell(connection, &attempt->over);
        if (is_set_aside)
            output_notice(connection, "Your last run " RUN_SET_ASIDE_TEXT);
    }
    free(attempt);
}

static void refuse(struct connection *connection, const struct attempt *attempt,
                   enum store_verdict verdict)
{
    const struct request_hello *hello = &connection->request.hello;
    if (verdict == STORE_BANNED) {
        static const char text[] = "The host has banned you from this server.";
        output_refuse(connection, "banned", text);
        connection_dismiss(connection, "banned", false, text);
    } else if (verdict == STORE_LINK_SPENT) {
        output_refuse(
            connection, "link_expired",
            "That link has expired or been used: it works once, for ten minutes. " LINK_CURE);
    } else if (verdict == STORE_NAME_TAKEN && *hello->invite && !attempt->invited) {
        /* Another name would not help. Most likely it is a link that a newer one has replaced. */
        output_refuse(connection, "name_taken",
                      "That link or invite has expired, and this device has no key to the name "
                      "%s. " LINK_CURE,
                      hello->name);
    } else if (verdict == STORE_NAME_TAKEN) {
        output_refuse(connection, "name_taken",
                      "The name %s is taken. Choose another; or, if it is yours, run `mischief "
                      "link` on your other device or ask the host for a link. If the host has "
                      "renamed you, log in once by your old name.",
                      hello->name);
    } else if (attempt->invited) {
        output_refuse(connection, "too_fast",
                      "Too many new names have come from your address. Use one that you have, or "
                      "try again in a few minutes.");
    } else {
        output_refuse(connection, "need_invite", "%s Ask the host for the current invite.",
                      *hello->invite
                          ? "That invite is wrong or out of date, or is a link to another name."
                          : "New players need an invite.");
    }
    if (++connection->failed_hellos == FAILED_HELLOS_MAX)
        connection_close(connection);
}

static struct rate name_rate(const struct host *host)
{
    int count = host->options.limits.new_names_per_hour;
    return (struct rate){.count = count, .period_ms = HOUR_MS, .burst = count};
}

static void on_verdict(void *context, const struct store_account_answer *answer)
{
    struct attempt *attempt = context;
    struct connection *connection = attempt->connection;
    if (attempt->may_create && answer->verdict != STORE_CREATED)
        token_bucket_refund(&connection->usage->new_names, name_rate(connection->host));
    bool is_open = connection_resume(connection);
    bool wants_link = connection->request.hello.link;
    if (is_open && !answer->account.id) {
        refuse(connection, attempt, answer->verdict);
    } else if (is_open && wants_link) {
        log_info("%s asked for a link from %s", answer->account.name, connection->peer.host);
        invites_send_link(connection, answer->account.name);
    }
    if (!is_open || !answer->account.id || wants_link) {
        free(attempt);
        return;
    }

    go_online(connection, &answer->account);
    log_info("%s logged in from %s%s", answer->account.name, connection->peer.host,
             answer->verdict == STORE_CREATED  ? ", for the first time"
             : answer->verdict == STORE_LINKED ? ", on a new device"
                                               : "");
    attempt->over = answer->over;
    connection_wait(connection);
    run_fetch_last(connection->host, answer->account.name, on_run_fetched, attempt);
}

void login_handle_hello(struct connection *connection)
{
    struct host *host = connection->host;
    const struct request_hello *hello = &connection->request.hello;
    if (connection->account.id) {
        output_refuse(connection, "bad_message", "You are logged in already.");
        return;
    }
    struct invite_code code;
    char secret[SECRET_HEX_BYTES];
    bool has_code = invites_read_code(hello->invite, &code, secret);

    struct attempt *attempt = mem_alloc(1, sizeof *attempt);
    attempt->connection = connection;
    attempt->invited = host->options.open || (has_code && invites_accept(host, &code));
    attempt->may_create =
        attempt->invited &&
        token_bucket_take(&connection->usage->new_names, name_rate(host), 1, uv_now(host->loop));
    struct store_login login = {.name = hello->name,
                                .key = hello->key,
                                .link_secret = has_code ? secret : NULL,
                                .may_create = attempt->may_create};
    connection_wait(connection);
    store_login(host->store, &login, on_verdict, attempt);
}
