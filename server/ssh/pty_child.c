#include "server/ssh/pty_child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/model/limits.h"
#include "common/net/guest_control.h"
#include "common/os/path.h"

enum { READ_BYTES = 8 << 10, COLUMNS_DEFAULT = 80, ROWS_DEFAULT = 24 };

struct pty_child {
    struct pty_child_options options; /* Its text does not last. */
    pid_t pid;
    int terminal; /* The master side. */
    int control;
    uv_poll_t terminal_poll;
    uv_poll_t control_poll;
    int polls_open;
    bool is_ending;
};

char *pty_child_find_program(void)
{
    static const char *const places[] = {LIBEXEC_FROM_BIN "/mischief/mischief", "mischief"};
    char own[PATH_MAX] = "";
    if (uv_exepath(own, &(size_t){sizeof own}) != 0)
        return NULL;
    char *folder = path_parent(own);
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(places); i++) {
        char *path = path_join(folder, places[i]);
        if (access(path, X_OK) == 0)
            found = path;
        else
            free(path);
    }
    free(folder);
    return found;
}

/* A client that does not know its size sends 0. */
static unsigned short side(int asked, int otherwise, int most)
{
    return (unsigned short)(asked > 0 ? int_min(asked, most) : otherwise);
}

void pty_child_resize(struct pty_child *child, struct size window)
{
    struct winsize size = {.ws_col = side(window.width, COLUMNS_DEFAULT, PTY_COLUMNS_MAX),
                           .ws_row = side(window.height, ROWS_DEFAULT, PTY_ROWS_MAX)};
    ioctl(child->terminal, TIOCSWINSZ, &size);
}

/* Returns the side for the child, or -1 with errno set. */
static int open_terminal(struct pty_child *child)
{
    child->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (child->terminal < 0 || grantpt(child->terminal) != 0 || unlockpt(child->terminal) != 0)
        return -1;
    const char *name = ptsname(child->terminal);
    int inner = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    struct termios modes;
    if (inner >= 0 && tcgetattr(inner, &modes) == 0) {
        modes.c_cc[VSUSP] = _POSIX_VDISABLE; /* No shell is there to bring it back. */
        modes.c_lflag &= ~(tcflag_t)ECHO;
        tcsetattr(inner, TCSANOW, &modes);
    }
    return inner;
}

/* ncurses makes a path of the name, so only a plain one is passed on. */
static const char *plain_term(const char *term)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_.";
    return *term != '.' && !term[strspn(term, allowed)] ? term : "";
}

/* Returns an errno, or 0. Unlike uv_spawn(), this does not copy the server's page tables, for which
 * the game's loop would have to wait. */
static int spawn(struct pty_child *child, int terminal, int control)
{
    const struct pty_child_options *options = &child->options;
    char term[sizeof "TERM=" + PTY_TERM_BYTES];
    char invite[LINE_BYTES];
    STR_FORMAT(term, "TERM=%s", plain_term(options->term));
    STR_FORMAT(invite, GUEST_INVITE_VARIABLE "=%s", options->invite);
    const char *has_key =
        options->has_key ? GUEST_HAS_KEY_VARIABLE "=yes" : GUEST_HAS_KEY_VARIABLE "=no";
    const char *const environment[] = {term, invite, has_key, "TZ=UTC0", NULL};
    const char *const arguments[] = {"mischief", GUEST_FLAG, NULL};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        posix_spawn_file_actions_adddup2(&actions, terminal, standard);
    posix_spawn_file_actions_adddup2(&actions, control, GUEST_CONTROL_DESCRIPTOR);

    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawn(&child->pid, options->program, &actions, &attributes,
                            (char *const *)arguments, (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool connect_child(struct pty_child *child)
{
    uv_os_sock_t ends[2];
    if (uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE) != 0)
        return false;
    bool is_sent = guest_control_send_socket(child->control, ends[1]);
    close(ends[1]);
    if (is_sent)
        child->options.connected(child->options.owner, ends[0]);
    else
        close(ends[0]);
    return is_sent;
}

static void on_request(uv_poll_t *poll, int status, int events)
{
    (void)events;
    struct pty_child *child = poll->data;
    char request = 0;
    if (status == 0 && read(child->control, &request, 1) < 0 && errno == EAGAIN)
        return;
    if (request == GUEST_LOGGED_IN) {
        child->options.logged_in(child->options.owner);
    } else if (request != GUEST_CONNECT || !connect_child(child)) {
        /* It has exited, or cannot be served. pty_child_read() tells of its end. */
        child->is_ending = true;
        uv_poll_stop(poll);
        kill(child->pid, SIGKILL);
    }
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

struct pty_child *pty_child_start(uv_loop_t *loop, const struct pty_child_options *options,
                                  struct failure *failure)
{
    struct pty_child *child = mem_alloc(1, sizeof *child);
    child->options = *options;
    uv_os_sock_t ends[2] = {-1, -1};
    int inner = open_terminal(child);
    int error = inner < 0 ? errno : -uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0);
    if (!error) {
        pty_child_resize(child, options->window);
        error = spawn(child, inner, ends[1]);
    }
    close_if_open(inner);
    close_if_open(ends[1]);
    if (error) {
        failure_set(failure, "cannot %s: %s",
                    inner < 0 ? "open a pseudo-terminal" : "start the client", uv_strerror(-error));
        close_if_open(child->terminal);
        close_if_open(ends[0]);
        free(child);
        return NULL;
    }

    child->control = ends[0];
    child->polls_open = 2;
    if (uv_poll_init(loop, &child->terminal_poll, child->terminal) != 0 ||
        uv_poll_init(loop, &child->control_poll, child->control) != 0)
        abort();
    child->terminal_poll.data = child->control_poll.data = child;
    uv_poll_start(&child->control_poll, UV_READABLE, on_request);
    return child;
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct pty_child *child = poll->data;
    if (--child->polls_open == 0)
        free(child);
}

int pty_child_end(struct pty_child *child)
{
    /* One that is already exiting keeps its status. */
    kill(child->pid, SIGKILL);
    uv_close((uv_handle_t *)&child->terminal_poll, on_poll_closed);
    uv_close((uv_handle_t *)&child->control_poll, on_poll_closed);
    close(child->terminal);
    close(child->control);
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

void pty_child_write(struct pty_child *child, struct buf *keys)
{
    ssize_t written = keys->size ? write(child->terminal, keys->bytes, keys->size) : 0;
    if (written > 0)
        buf_drop_front(keys, (size_t)written);
    else if (child->is_ending || (written < 0 && errno != EAGAIN))
        buf_free(keys);
}

bool pty_child_read(struct pty_child *child, struct buf *output)
{
    char bytes[READ_BYTES];
    ssize_t got = read(child->terminal, bytes, sizeof bytes);
    if (got > 0)
        buf_add(output, bytes, (size_t)got);
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

static void on_terminal_ready(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    const struct pty_child *child = poll->data;
    child->options.ready(child->options.owner);
}

void pty_child_watch(struct pty_child *child, bool to_read, bool to_write)
{
    uv_poll_start(&child->terminal_poll, (to_read ? UV_READABLE : 0) | (to_write ? UV_WRITABLE : 0),
                  on_terminal_ready);
}
