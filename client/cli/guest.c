/* `mischief --ssh-guest`: the client that a server runs for an SSH guest, as laid down in
 * common/net/guest_control.h. It has the default settings, and keeps nothing. */
#include <locale.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/cli/commands.h"
#include "client/cli/confine.h"
#include "client/cli/play.h"
#include "client/tty/terminal.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/guest_control.h"
#include "common/net/transports/socket.h"
#include "common/text/pass.h"

struct guest {
    struct net *net;
    const char *invite;
    char name[NAME_BYTES];
    char pass[PASS_BYTES]; /* One that was made or typed on this visit. */
};

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* SSH does not say what the guest's terminal reads, and today's all read UTF-8. */
static void choose_locale(void)
{
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8", "UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names) && !setlocale(LC_CTYPE, names[i]); i++)
        continue;
}

/* The guest's own type may be unknown here. Nearly every terminal passes for an xterm. */
static bool choose_terminal(struct failure *failure)
{
    static const char *const fallbacks[] = {"xterm-256color", "xterm", "vt100"};
    bool is_usable = terminal_check(failure);
    for (size_t i = 0; !is_usable && i < COUNT_OF(fallbacks); i++)
        is_usable = setenv("TERM", fallbacks[i], true) == 0 && terminal_check(failure);
    return is_usable;
}

static struct transport *open_transport(void *context)
{
    const struct guest *guest = context;
    int socket = guest_control_ask(GUEST_CONTROL_DESCRIPTOR, GUEST_CONNECT)
                     ? guest_control_receive_socket(GUEST_CONTROL_DESCRIPTOR)
                     : -1;
    /* The server has gone, and the terminal with it. */
    if (socket < 0)
        _exit(EXIT_FAILURE);
    return socket_adopt(guest->net, socket);
}

static bool sign(void *context, struct request_hello *hello, struct failure *failure)
{
    (void)failure;
    const struct guest *guest = context;
    STR_COPY(hello->invite, guest->invite);
    return true;
}

static void welcomed(void *context, const char *name)
{
    struct guest *guest = context;
    STR_COPY(guest->name, name);
    guest_control_ask(GUEST_CONTROL_DESCRIPTOR, GUEST_LOGGED_IN);
}

/* The one key serves under any name. */
static bool renamed(void *context, const char *old_name, const char *new_name)
{
    (void)context;
    (void)old_name;
    (void)new_name;
    return true;
}

static void remember_pass(void *context, const char *name, const char *pass)
{
    (void)name;
    struct guest *guest = context;
    STR_COPY(guest->pass, pass);
}

static int play(struct guest *guest, uv_loop_t *loop)
{
    bool has_key = str_equal(variable(GUEST_HAS_KEY_VARIABLE), "yes");
    struct link_options options = {.net = guest->net,
                                   .open_transport = open_transport,
                                   .keystore = {.context = guest,
                                                .sign = sign,
                                                .welcomed = welcomed,
                                                .renamed = renamed,
                                                .remember_pass = remember_pass}};
    /* A guest without an SSH key has this one until they leave. */
    uint8_t key[KEY_HEX_BYTES / 2];
    crypto_random(key, sizeof key);
    crypto_to_hex(key, sizeof key, options.key);

    struct ui_plan plan = {.ask_name = true,
                           .ask_whose = true,
                           .pass_showing = has_key ? PASS_WHEN_ASKED : PASS_AT_ONCE};
    STR_COPY(plan.invite, guest->invite);
    struct settings settings;
    settings_default(&settings);
    int status = play_run(loop, &options, &plan, &settings);

    char shown[PASS_SHOWN_BYTES];
    if (!has_key && *guest->pass)
        printf("To come back as %s, run the same ssh line and give this pass:\n%s\n", guest->name,
               pass_format(guest->pass, shown));
    return status;
}

int guest_main(void)
{
    struct failure failure;
    struct stat control;
    /* With the terminal as its own, it hears of new sizes and of the hang-up. */
    if (fstat(GUEST_CONTROL_DESCRIPTOR, &control) != 0 || !S_ISSOCK(control.st_mode) ||
        setsid() < 0 || ioctl(STDIN_FILENO, TIOCSCTTY, 0) != 0) {
        failure_set(&failure,
                    GUEST_FLAG " is for mischief-server to run; to play over SSH, use the "
                               "line from `mischief-server admin invite --ssh`");
        return failure_report("mischief", &failure);
    }
    choose_locale();
    confine_guest();
    if (!choose_terminal(&failure))
        return failure_report("mischief", &failure);
    uv_loop_t loop;
    if (uv_loop_init(&loop) != 0)
        return EXIT_FAILURE;

    struct guest guest = {.net = net_new_plain(&loop), .invite = variable(GUEST_INVITE_VARIABLE)};
    int status = play(&guest, &loop);
    net_close(guest.net);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return status;
}
