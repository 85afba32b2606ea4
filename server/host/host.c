#include "server/host/host.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/admin/socket.h"
#include "server/host/connections/listener.h"
#include "server/host/connections/output.h"
#include "server/host/connections/public_address.h"
#include "server/host/requests/boards.h"
#include "server/host/requests/write_failure.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/lobby.h"

/* How long a local server waits for its first client, and for another after its last. */
enum { LOCAL_FIRST_WAIT_MS = 15000, LOCAL_LAST_WAIT_MS = 1000 };

const struct host_limits host_default_limits = {.actions_per_second = 100,
                                                .requests_per_second = 200,
                                                .chat_lines_per_second = 5,
                                                .connections_per_address = 64,
                                                .new_names_per_hour = 20,
                                                .new_characters_per_minute = 15};

static void on_local_wait_over(uv_timer_t *timer)
{
    struct host *host = CONTAINER_OF(timer, struct host, local_timer);
    if (host->connection_count == 0)
        uv_stop(host->loop);
}

void host_expect_client(struct host *host)
{
    if (host->options.local)
        uv_timer_start(&host->local_timer, on_local_wait_over, LOCAL_FIRST_WAIT_MS, 0);
}

static void sweep(struct host *host)
{
    connection_sweep(host);
    run_sweep(host);
}

static void on_sweep_due(uv_timer_t *timer)
{
    struct host *host = CONTAINER_OF(timer, struct host, sweep_timer);
    sweep(host);
    if (host->options.local && host->connection_count == 0)
        uv_timer_start(&host->local_timer, on_local_wait_over, LOCAL_LAST_WAIT_MS, 0);
}

void host_sweep_soon(struct host *host)
{
    uv_timer_start(&host->sweep_timer, on_sweep_due, 0, 0);
}

static void on_commit(void *context, uint64_t ticket)
{
    output_release(context, ticket);
}

static struct host *host_new(uv_loop_t *loop, const struct host_options *options)
{
    struct host *host = mem_alloc(1, sizeof *host);
    host->loop = loop;
    host->options = *options;
    host->started_at_ms = uv_now(loop);
    TAILQ_INIT(&host->connections);
    TAILQ_INIT(&host->holding);
    TAILQ_INIT(&host->finished);
    TAILQ_INIT(&host->strangers);
    TAILQ_INIT(&host->online);
    TAILQ_INIT(&host->public_runs);
    uv_tcp_init(loop, &host->listener);
    uv_timer_init(loop, &host->sweep_timer);
    uv_timer_init(loop, &host->local_timer);
    uv_timer_init(loop, &host->hello_timer);
    uv_timer_init(loop, &host->write_failure_timer);
    address_usages_init(&host->usages);
    boards_init(host);
    character_limit_init(&host->character_limit, options->limits.new_characters_per_minute);
    lobby_init(host);
    announcements_init(&host->announcements, loop);
    return host;
}

static bool open_store(struct host *host, struct failure *failure)
{
    struct store_options options = {.folder = host->options.state_folder,
                                    .replays_best = host->options.replays_best,
                                    .replays_latest = host->options.replays_latest,
                                    .context = host,
                                    .on_commit = on_commit,
                                    .on_write_error = write_failure_changed};
    host->store = store_open(host->loop, &options, failure);
    if (!host->store || !invites_load(host, failure))
        return false;
    run_retry_set_aside(host);
    /* An invite is printed only once it is on the disk. The content need only precede its runs. */
    if (!store_flush(host->store, failure))
        return false;
    catalogue_store(&host->catalogue, host->store);
    return true;
}

struct host *host_start(uv_loop_t *loop, const struct host_options *options,
                        struct catalogue *catalogue, struct failure *failure)
{
    struct host *host = host_new(loop, options);
    host->catalogue = *catalogue;
    *catalogue = (struct catalogue){0};
    if (!open_store(host, failure) || !listener_open(host, failure) ||
        !admin_socket_open(host, failure) ||
        !public_address_choose(&host->address, options->public_address, &host->invite.address,
                               failure)) {
        host_stop(host);
        return NULL;
    }
    host_expect_client(host);
    if (options->open)
        log_info("the server is open: whoever can reach it may play, without an invite");
    else
        log_info("new players need the invite; paste it to your friends");
    return host;
}

/* Returns whether all is on the disk. */
static bool save_and_dismiss(struct host *host)
{
    static const struct reply bye = {
        .type = REPLY_BYE,
        .bye = {"shutdown", "The server is shutting down. Your game is saved.", true}};
    struct connection *connection;
    while ((connection = TAILQ_FIRST(&host->connections)))
        connection_dismiss(connection, bye.bye.reason, bye.bye.retry, bye.bye.text);

    /* Loads that were under way end while the store settles, and leave more to sweep. */
    struct failure failure;
    bool is_saved;
    do {
        sweep(host);
        is_saved = store_flush(host->store, &failure);
    } while (is_saved && (host->deserted_runs.count || !TAILQ_EMPTY(&host->finished)));
    if (!is_saved)
        log_error("stopping without the last writes, which no player has been shown: %s",
                  failure.text);

    while ((connection = TAILQ_FIRST(&host->holding))) {
        output_discard(connection);
        output_urgently(connection, &bye);
        connection_drained(connection);
    }
    sweep(host);
    return is_saved;
}

static void on_closed(uv_handle_t *handle)
{
    struct host *host = handle->data;
    if (--host->closing_count)
        return;
    catalogue_free(&host->catalogue);
    address_usages_free(&host->usages);
    character_limit_free(&host->character_limit);
    announcements_free(&host->announcements);
    id_map_free(&host->accounts);
    id_map_free(&host->runs);
    VEC_FREE(&host->deserted_runs);
    view_free(&host->next_view);
    view_diff_free(&host->diff);
    buf_free(&host->view_line);
    buf_free(&host->reply_line);
    free(host);
}

bool host_stop(struct host *host)
{
    host->stopping = true;
    bool is_saved = !host->store || save_and_dismiss(host);
    admin_socket_close(host);
    if (host->store)
        is_saved &= store_close(host->store);
    if (host->net)
        net_close(host->net);

    void *handles[] = {&host->listener,
                       &host->sweep_timer,
                       &host->local_timer,
                       &host->hello_timer,
                       &host->write_failure_timer,
                       &host->lobby_broadcast.timer,
                       &host->announcements.broadcast.timer};
    host->closing_count = COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        uv_handle_set_data(handles[i], host);
        uv_close(handles[i], on_closed);
    }
    return is_saved;
}

struct store *host_store(const struct host *host)
{
    return host->store;
}

struct address host_address(const struct host *host)
{
    return host->address;
}

struct invite host_invite(const struct host *host)
{
    return host->invite;
}
