#include "server/ssh/guest.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/socket.h"
#include "common/os/log.h"
#include "server/host/limits/rate_limit.h"
#include "server/ssh/pty_child.h"
#include "server/ssh/relay.h"

/* What a client would have sent as it quit: the mouse, paste marks and the alternate screen off,
 * and the colours and the cursor back. */
#define TERMINAL_RESET                                                                             \
    "\030\033[?1006l\033[?1003l\033[?1000l\033[?2004l\033[0m\033[?1049l\033[?25h\r\n"
#define COME_BACK "Your game is saved. Run the same ssh line again"

enum {
    BANNER_TIMEOUT_MS = 10 * SECOND_MS,
    /* These two wait for a person: to accept the host key and type a passphrase, and for a name. */
    AUTH_TIMEOUT_MS = 2 * MINUTE_MS,
    LOGIN_TIMEOUT_MS = 5 * MINUTE_MS,
    STALL_TIMEOUT_MS = MINUTE_MS,
    CLOSE_TIMEOUT_MS = SECOND_MS,
};

/* In bytes. A mouse that never rests sends about a quarter of this. */
static const struct rate input_rate = {
    .count = 32 << 10, .period_ms = SECOND_MS, .burst = 256 << 10};

enum phase {
    PHASE_KEY_EXCHANGE,
    PHASE_AUTH,
    PHASE_SETUP, /* Waiting for a channel, a terminal and the request for a shell. */
    PHASE_PLAYING,
    PHASE_LAST_OUTPUT,
    PHASE_CHANNEL_CLOSED, /* Waiting for the client to hang up, so that no reset loses output. */
    PHASE_OVER,
};

struct guest {
    const struct guest_handler *handler;
    void *owner;
    struct peer_identity peer;
    enum phase phase;

    ssh_session session;
    int descriptor; /* Ours to watch. libssh has a copy, which it may close at any time. */
    uv_poll_t poll;
    uv_timer_t timer;
    uint64_t opened_at_ms;
    uint64_t due_at_ms;     /* When the phase times out, or 0. */
    uint64_t stalled_at_ms; /* Since when output has been waiting, or 0. */
    struct token_bucket input;
    uint64_t input_bytes; /* That have been charged to it. */

    struct auth auth;
    ssh_message waiting; /* The request that awaits the guest's standing. */

    struct relay relay;
    bool has_terminal;
    char term[PTY_TERM_BYTES];
    struct size window;
    struct pty_child *child;
    int exit_status;
};

static void serve(struct guest *guest);

static uint64_t now_ms(const struct guest *guest)
{
    return uv_now(guest->timer.loop);
}

/* Ends it without waiting. A client shows `why`, if it has got far enough to read it. */
static void disconnect(struct guest *guest, const char *why)
{
#if LIBSSH_VERSION_INT >= SSH_VERSION_INT(0, 10, 0)
    ssh_session_set_disconnect_message(guest->session, why);
#else
    (void)why;
#endif
    guest->phase = PHASE_OVER;
}

static void finish(struct guest *guest, int exit_status)
{
    guest->exit_status = exit_status;
    guest->phase = PHASE_LAST_OUTPUT;
    guest->due_at_ms = now_ms(guest) + CLOSE_TIMEOUT_MS;
}

static void finish_with(struct guest *guest, const char *sentence)
{
    buf_format(&guest->relay.output, "%s%s", sentence, guest->has_terminal ? "\r\n" : "\n");
    finish(guest, EXIT_FAILURE);
}

static int end_child(struct guest *guest)
{
    int status = pty_child_end(guest->child);
    guest->child = NULL;
    if (!WIFEXITED(status))
        buf_add_text(&guest->relay.output, TERMINAL_RESET);
    return status;
}

static void dismiss(struct guest *guest, const char *sentence)
{
    if (guest->phase == PHASE_PLAYING) {
        end_child(guest);
        finish_with(guest, sentence);
    } else if (guest->phase < PHASE_PLAYING) {
        disconnect(guest, sentence);
    }
}

static void on_child_ready(void *guest)
{
    serve(guest);
}

static void on_child_connected(void *context, int socket)
{
    struct guest *guest = context;
    guest->handler->connected(guest->owner, socket, &guest->peer);
}

static void on_child_logged_in(void *context)
{
    struct guest *guest = context;
    guest->due_at_ms = 0;
    guest->handler->logged_in(guest->owner);
    serve(guest);
}

static void start_child(struct guest *guest)
{
    char *program = pty_child_find_program();
    struct pty_child_options options = {.program = program,
                                        .term = guest->term,
                                        .window = guest->window,
                                        .invite = guest->auth.code,
                                        .has_key = *guest->auth.key != '\0',
                                        .owner = guest,
                                        .ready = on_child_ready,
                                        .connected = on_child_connected,
                                        .logged_in = on_child_logged_in};
    struct failure failure;
    if (program)
        guest->child = pty_child_start(guest->timer.loop, &options, &failure);
    else
        failure_set(&failure, "the program `mischief` is not beside mischief-server");
    free(program);
    if (guest->child) {
        guest->phase = PHASE_PLAYING;
        guest->due_at_ms = now_ms(guest) + LOGIN_TIMEOUT_MS;
        return;
    }
    log_error("no game for the SSH guest at %s: %s", guest->peer.address.host, failure.text);
    finish_with(guest, "This server cannot start its client for SSH guests. Tell the host, whose "
                       "log says why, or ask them for a link to play in a browser.");
}

/* A stranger has neither the invite nor a known key. One gets a child only where the login may yet
 * let them in: by a link, or, for a guest without a key, by the pass that the client asks for. */
static void start_game(struct guest *guest)
{
    const struct auth *auth = &guest->auth;
    bool is_stranger = !auth->standing.is_invited && !auth->standing.is_known;
    const char *refusal = NULL;
    if (is_stranger && !*auth->code)
        refusal = "That ssh line is wrong or cut short: the part before the @ is not an invite. "
                  "Copy the whole line again, or ask the host for it.";
    else if (is_stranger && *auth->key && !auth->standing.has_link)
        refusal = "That ssh line is out of date, or is for another server, and this one does not "
                  "know your key. Ask the host for the current invite.";
    else if (!guest->has_terminal)
        refusal = "The game needs a terminal. Run the ssh line in one, or add -t to it.";
    else
        refusal = guest->handler->admit(guest->owner, is_stranger);
    if (refusal)
        finish_with(guest, refusal);
    else
        start_child(guest);
}

static void take_window(struct guest *guest, ssh_message request)
{
    guest->window = (struct size){ssh_message_channel_request_pty_width(request),
                                  ssh_message_channel_request_pty_height(request)};
    if (guest->child)
        pty_child_resize(guest->child, guest->window);
}

static void take_terminal(struct guest *guest, ssh_message request)
{
    const char *term = ssh_message_channel_request_pty_term(request);
    const char *banner = ssh_get_clientbanner(guest->session);
    STR_COPY(guest->term, term ? term : "");
    /* PuTTY has 256 colours, yet calls itself by a name that stands for eight. */
    if (str_equal(guest->term, "xterm") && banner && strstr(banner, "PuTTY"))
        STR_COPY(guest->term, "xterm-256color");
    guest->has_terminal = true;
    take_window(guest, request);
}

/* Returns whether it is one of the few that are granted. */
static bool take_channel_request(struct guest *guest, ssh_message request)
{
    int kind = ssh_message_subtype(request);
    bool is_setting_up = guest->phase == PHASE_SETUP;
    if (kind == SSH_CHANNEL_REQUEST_WINDOW_CHANGE)
        take_window(guest, request);
    else if (kind == SSH_CHANNEL_REQUEST_PTY && is_setting_up)
        take_terminal(guest, request);
    else if (kind == SSH_CHANNEL_REQUEST_SHELL && is_setting_up)
        start_game(guest);
    else if (kind == SSH_CHANNEL_REQUEST_EXEC && is_setting_up)
        finish_with(guest, "This server is a game, and runs no commands. Run the ssh line with "
                           "nothing after it.");
    else
        return false;
    return true;
}

static void follow(struct guest *guest, enum auth_step step)
{
    if (step == AUTH_DONE) {
        STR_COPY(guest->peer.proved_key, guest->auth.key);
        guest->phase = PHASE_SETUP;
    } else if (step == AUTH_TOO_LONG) {
        disconnect(guest, "Too many tries to log in. Name one key, with ssh -i.");
    }
}

/* Whatever is not named here is refused: forwarding, subsystems, variables, a second channel. */
static void take_request(struct guest *guest, ssh_message request)
{
    int type = ssh_message_type(request);
    if (type == SSH_REQUEST_AUTH && guest->phase == PHASE_AUTH) {
        enum auth_step step = auth_take(&guest->auth, request);
        if (step == AUTH_NEEDS_STANDING) {
            guest->waiting = request;
            guest->handler->needs_standing(guest->owner, &guest->auth);
            return;
        }
        follow(guest, step);
    } else if (type == SSH_REQUEST_CHANNEL_OPEN && guest->phase == PHASE_SETUP &&
               ssh_message_subtype(request) == SSH_CHANNEL_SESSION && !guest->relay.channel) {
        ssh_channel channel = ssh_message_channel_request_open_reply_accept(request);
        if (channel)
            relay_attach(&guest->relay, channel);
    } else if (type == SSH_REQUEST_CHANNEL && guest->relay.channel &&
               take_channel_request(guest, request)) {
        ssh_message_channel_request_reply_success(request);
    } else {
        ssh_message_reply_default(request);
    }
    ssh_message_free(request);
}

static void charge_input(struct guest *guest)
{
    int bytes = (int)(guest->relay.traffic.in_bytes - guest->input_bytes);
    guest->input_bytes = guest->relay.traffic.in_bytes;
    if (token_bucket_take(&guest->input, input_rate, bytes, now_ms(guest)) ||
        guest->phase > PHASE_PLAYING)
        return;
    log_warning("the SSH guest at %s sent too much, and is dropped", guest->peer.address.host);
    dismiss(guest, "Your terminal sent far more than anyone types. " COME_BACK ".");
}

/* It stops after a few, so that other guests have their turn. Returns whether more may wait. */
static bool take_requests(struct guest *guest)
{
    enum { REQUESTS_PER_TURN_MAX = 8 };
    if (guest->phase == PHASE_KEY_EXCHANGE) {
        int result = ssh_handle_key_exchange(guest->session);
        if (result != SSH_AGAIN)
            guest->phase = result == SSH_OK ? PHASE_AUTH : PHASE_OVER;
    }
    for (int i = 0; i < REQUESTS_PER_TURN_MAX; i++) {
        if (guest->phase == PHASE_KEY_EXCHANGE || guest->phase == PHASE_OVER || guest->waiting)
            return false;
        ssh_message request = ssh_message_get(guest->session);
        if (!request)
            return false;
        take_request(guest, request);
    }
    return true;
}

static void pass_output(struct guest *guest)
{
    struct relay *relay = &guest->relay;
    if (guest->child && !relay->output.size && !pty_child_read(guest->child, &relay->output)) {
        int status = end_child(guest);
        if (WIFEXITED(status)) {
            finish(guest, WEXITSTATUS(status));
        } else {
            log_warning("the client of the SSH guest at %s ended by signal %d",
                        guest->peer.address.host, WTERMSIG(status));
            finish_with(guest, "Your client on the server has crashed. " COME_BACK ".");
        }
    }
    if (guest->phase == PHASE_PLAYING || guest->phase == PHASE_LAST_OUTPUT)
        relay_send(relay);
    if (guest->phase == PHASE_LAST_OUTPUT && !relay->output.size) {
        ssh_channel_request_send_exit_status(relay->channel, guest->exit_status);
        ssh_channel_close(relay->channel);
        guest->phase = PHASE_CHANNEL_CLOSED;
    }
}

static bool has_hung_up(const struct guest *guest)
{
    if (ssh_get_status(guest->session) & (SSH_CLOSED | SSH_CLOSED_ERROR))
        return true;
    return guest->phase < PHASE_CHANNEL_CLOSED && guest->relay.channel &&
           ssh_channel_is_closed(guest->relay.channel);
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct guest *guest = poll->data;
    uv_close((uv_handle_t *)&guest->timer, on_timer_closed);
}

static void close_guest(struct guest *guest)
{
    if (guest->child)
        pty_child_end(guest->child);
    ssh_message_free(guest->waiting);
    ssh_disconnect(guest->session);
    ssh_free(guest->session);
    relay_free(&guest->relay);
    uv_timer_stop(&guest->timer);
    uv_close((uv_handle_t *)&guest->poll, on_poll_closed);
    close(guest->descriptor);
    guest->handler->closed(guest->owner);
}

static uint64_t sooner(uint64_t a_ms, uint64_t b_ms)
{
    return !a_ms || (b_ms && b_ms < a_ms) ? b_ms : a_ms;
}

/* 0 for never. */
static uint64_t deadline_ms(const struct guest *guest)
{
    uint64_t due_ms = guest->due_at_ms;
    if (!ssh_get_clientbanner(guest->session))
        due_ms = sooner(due_ms, guest->opened_at_ms + BANNER_TIMEOUT_MS);
    if (guest->stalled_at_ms)
        due_ms = sooner(due_ms, guest->stalled_at_ms + STALL_TIMEOUT_MS);
    return due_ms;
}

static void on_timer(uv_timer_t *timer)
{
    struct guest *guest = timer->data;
    uint64_t due_ms = deadline_ms(guest);
    if (due_ms && due_ms <= now_ms(guest)) {
        if (guest->phase > PHASE_PLAYING || guest->stalled_at_ms)
            guest->phase = PHASE_OVER;
        else
            dismiss(guest, "Logging in took too long. Run the same ssh line again.");
    }
    serve(guest);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events)
{
    (void)events;
    struct guest *guest = poll->data;
    if (status < 0)
        guest->phase = PHASE_OVER;
    serve(guest);
}

static void wait_for_more(struct guest *guest, bool has_work)
{
    struct relay *relay = &guest->relay;
    bool is_writing = ssh_get_poll_flags(guest->session) & SSH_WRITE_PENDING;
    uv_poll_start(&guest->poll, guest->waiting ? 0 : UV_READABLE | (is_writing ? UV_WRITABLE : 0),
                  on_socket_ready);
    if (guest->child)
        pty_child_watch(guest->child, !relay->output.size, relay->keys.size > 0);

    bool is_stalled = (ssh_get_status(guest->session) & SSH_WRITE_PENDING) ||
                      (relay->output.size && !relay_has_room(relay));
    guest->stalled_at_ms = is_stalled ? sooner(guest->stalled_at_ms, now_ms(guest)) : 0;
    has_work |= relay->output.size && !is_stalled;
    /* With no delay, libuv would run the timer again before any other guest's turn. */
    uint64_t due_ms = has_work ? now_ms(guest) : deadline_ms(guest);
    if (due_ms)
        uv_timer_start(&guest->timer, on_timer, due_ms > now_ms(guest) ? due_ms - now_ms(guest) : 1,
                       0);
    else
        uv_timer_stop(&guest->timer);
}

/* Does all that can be done now. Output comes first, since libssh also reads while it writes. */
static void serve(struct guest *guest)
{
    if (guest->phase != PHASE_OVER)
        pass_output(guest);
    enum phase before = guest->phase;
    bool has_work = take_requests(guest);
    charge_input(guest);
    if (guest->child)
        pty_child_write(guest->child, &guest->relay.keys);
    if (guest->phase == PHASE_OVER || has_hung_up(guest))
        close_guest(guest);
    else
        wait_for_more(guest, has_work || guest->phase != before);
}

/* Compression would let a few bytes stand for very many. */
static ssh_session accept_session(ssh_bind bind, int descriptor)
{
    ssh_session session = ssh_new();
    int copy = session ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy >= 0 && ssh_bind_accept_fd(bind, session, copy) == SSH_OK &&
        ssh_options_set(session, SSH_OPTIONS_COMPRESSION, "none") == SSH_OK) {
        ssh_set_blocking(session, false);
        return session;
    }
    if (copy >= 0 && ssh_get_fd(session) != copy)
        close(copy);
    ssh_free(session);
    return NULL;
}

struct guest *guest_open(uv_loop_t *loop, ssh_bind bind, int descriptor,
                         const struct address *address, const struct guest_handler *handler,
                         void *owner)
{
    struct guest *guest = mem_alloc(1, sizeof *guest);
    *guest = (struct guest){.handler = handler,
                            .owner = owner,
                            .peer = {.address = *address, .way_in = WAY_IN_SSH},
                            .session = accept_session(bind, descriptor),
                            .descriptor = descriptor,
                            .opened_at_ms = uv_now(loop),
                            .due_at_ms = uv_now(loop) + AUTH_TIMEOUT_MS};
    if (!guest->session || uv_poll_init(loop, &guest->poll, descriptor) != 0) {
        ssh_free(guest->session);
        close(descriptor);
        free(guest);
        return NULL;
    }
    socket_tune_tcp(descriptor);
    relay_init(&guest->relay, guest->session);
    uv_timer_init(loop, &guest->timer);
    guest->poll.data = guest->timer.data = guest;
    uv_poll_start(&guest->poll, UV_WRITABLE, on_socket_ready);
    return guest;
}

void guest_set_standing(struct guest *guest, struct standing standing)
{
    ssh_message request = guest->waiting;
    guest->waiting = NULL;
    guest->auth.standing = standing;
    follow(guest, auth_answer(&guest->auth, guest->session, request));
    ssh_message_free(request);
    serve(guest);
}

void guest_dismiss(struct guest *guest, const char *sentence)
{
    dismiss(guest, sentence);
    serve(guest);
}
