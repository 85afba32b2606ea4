/* The SSH thread, and all that passes between it and the game's loop. */
#include "server/ssh/ssh_server.h"

#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/transports/socket.h"
#include "common/os/log.h"
#include "server/ssh/guests.h"
#include "server/ssh/host_key.h"
#include "server/ssh/mailbox.h"
#include "server/ssh/pty_child.h"

struct ssh_server {
    /* The game's loop has these. */
    struct host *host;
    struct mailbox to_game;
    bool is_stopped;

    /* The thread has these, from its start until it is joined. */
    uv_thread_t thread;
    uv_loop_t loop;
    struct mailbox to_thread;
    ssh_bind bind;
    struct guests *guests;
};

/* A call from one thread to the other. Each kind uses only some of the members. */
struct call {
    struct letter letter;
    struct ssh_server *server;
    struct arrival arrival;
    struct peer_identity peer;
    uint64_t guest;
    char code[INVITE_CODE_BYTES];
    struct standing standing;
    const char *farewell;
};

static struct call *call_new(struct ssh_server *server)
{
    struct call *call = mem_alloc(1, sizeof *call);
    call->server = server;
    return call;
}

static struct call *call_of(struct letter *letter)
{
    return CONTAINER_OF(letter, struct call, letter);
}

static void thread_add_guest(struct letter *letter)
{
    struct call *call = call_of(letter);
    guests_add(call->server->guests, &call->arrival);
    free(call);
}

static void game_on_arrival(void *context, const struct arrival *arrival)
{
    struct call *call = call_new(context);
    call->arrival = *arrival;
    mailbox_post(&call->server->to_thread, &call->letter, thread_add_guest);
}

static void thread_set_standing(struct letter *letter)
{
    struct call *call = call_of(letter);
    guests_set_standing(call->server->guests, call->guest, call->standing);
    free(call);
}

static void game_on_standing(void *context, struct standing standing)
{
    struct call *call = context;
    call->standing = standing;
    if (call->server->is_stopped)
        free(call);
    else
        mailbox_post(&call->server->to_thread, &call->letter, thread_set_standing);
}

static void game_find_standing(struct letter *letter)
{
    struct call *call = call_of(letter);
    host_find_standing(call->server->host, call->code, &call->peer, game_on_standing, call);
}

static void thread_on_needs_standing(void *context, uint64_t guest, const struct auth *auth)
{
    struct call *call = call_new(context);
    call->guest = guest;
    STR_COPY(call->code, auth->code);
    STR_COPY(call->peer.proved_key, auth->key);
    mailbox_post(&call->server->to_game, &call->letter, game_find_standing);
}

static void game_adopt(struct letter *letter)
{
    struct call *call = call_of(letter);
    struct host *host = call->server->host;
    if (call->server->is_stopped)
        close(call->arrival.descriptor);
    else
        host_adopt(host, socket_adopt(host_net(host), call->arrival.descriptor), &call->peer);
    free(call);
}

static void thread_on_connected(void *context, int socket, const struct peer_identity *peer)
{
    struct call *call = call_new(context);
    call->arrival.descriptor = socket;
    call->peer = *peer;
    mailbox_post(&call->server->to_game, &call->letter, game_adopt);
}

static void game_release(struct letter *letter)
{
    struct call *call = call_of(letter);
    slot_release(call->arrival.slot);
    free(call);
}

static void thread_on_release(void *context, struct slot *slot)
{
    struct call *call = call_new(context);
    call->arrival.slot = slot;
    mailbox_post(&call->server->to_game, &call->letter, game_release);
}

static void thread_stop(struct letter *letter)
{
    struct call *call = call_of(letter);
    guests_dismiss_all(call->server->guests, call->farewell);
    uv_unref((uv_handle_t *)&call->server->to_thread.bell);
    free(call);
}

static void thread_main(void *context)
{
    struct ssh_server *server = context;
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

static void warn_if_no_client(void)
{
    char *program = pty_child_find_program();
    if (!program)
        log_warning("SSH guests cannot play, since the program `mischief` is not beside "
                    "mischief-server; build or install it there, or start with --ssh off");
    free(program);
}

struct ssh_server *ssh_server_start(struct host *host, int guests_max, struct failure *failure)
{
    struct ssh_server *server = mem_alloc(1, sizeof *server);
    server->host = host;
    server->bind = host_key_bind(host_store(host), failure);
    if (!server->bind ||
        (uv_loop_init(&server->loop) != 0 &&
         !FAIL(failure, "out of file descriptors; raise the limit with ulimit -n"))) {
        ssh_bind_free(server->bind);
        free(server);
        return NULL;
    }
    warn_if_no_client();
    struct guests_options options = {.bind = server->bind,
                                     .playing_max = guests_max,
                                     .context = server,
                                     .needs_standing = thread_on_needs_standing,
                                     .connected = thread_on_connected,
                                     .release = thread_on_release};
    server->guests = guests_new(&server->loop, &options);
    mailbox_open(&server->to_game, net_loop(host_net(host)));
    mailbox_open(&server->to_thread, &server->loop);
    if (uv_thread_create(&server->thread, thread_main, server) != 0)
        abort();
    host_route(host, PROTOCOL_SSH, game_on_arrival, server);
    return server;
}

/* By now the store has answered every question, so none can come back to this. */
static void on_mailbox_closed(uv_handle_t *bell)
{
    free(CONTAINER_OF(bell, struct ssh_server, to_game.bell));
}

void ssh_server_stop(struct ssh_server *server, const char *farewell)
{
    host_route(server->host, PROTOCOL_SSH, NULL, NULL);
    server->is_stopped = true;
    struct call *call = call_new(server);
    call->farewell = farewell;
    mailbox_post(&server->to_thread, &call->letter, thread_stop);
    uv_thread_join(&server->thread);

    mailbox_close(&server->to_thread, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    guests_free(server->guests);
    ssh_bind_free(server->bind);
    mailbox_close(&server->to_game, on_mailbox_closed);
}
