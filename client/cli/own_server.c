#include "client/cli/own_server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "client/tty/settings_file.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/hosted.h"
#include "common/os/path.h"
#include "common/text/json_field.h"
#include "common/text/native/text_file.h"
#include "common/text/utf8.h"

#define PROGRAM "mischief-server"
#define LOCAL_FOLDER "mischief-local"
#define NOWHERE "/dev/null"

/* A server that is just starting or ending neither answers nor lets another start. */
enum { START_ATTEMPTS = 12, START_RETRY_MS = 150 };

extern char **environ;

/* Starts the server with its output on `output`, and its errors in `log_path` or, for null, on
 * ours. Returns an errno, or 0. */
static int spawn(const char *const *arguments, int output, const char *log_path, pid_t *child)
{
    char own[PATH_MAX] = "";
    uv_exepath(own, &(size_t){sizeof own});
    char *folder = path_parent(own);
    char *beside = path_join(folder, PROGRAM);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, NOWHERE, O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (log_path) {
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_path,
                                         O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
        /* In a group of its own, so that our Ctrl-C and Ctrl-Z spare its other clients. */
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }
    int error = posix_spawnp(child, *own && file_exists(beside) ? beside : PROGRAM, &actions,
                             &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(beside);
    free(folder);
    return error;
}

static bool is_listening(const struct buf *said)
{
    const char *line = strstr(buf_text(said), "\nlistening on ");
    return line && strchr(line + 1, '\n');
}

enum outcome { OUTCOME_DONE, OUTCOME_FAILED, OUTCOME_NO_PROGRAM };

/* Collects what the server says, until it has ended or is listening. */
static enum outcome run(const char *const *arguments, const char *log_path, struct buf *said)
{
    uv_file ends[2];
    if (uv_pipe(ends, 0, 0) != 0)
        return OUTCOME_FAILED;
    pid_t child = 0;
    int error = spawn(arguments, ends[1], log_path, &child);
    close(ends[1]);
    for (ssize_t got = 1; !error && got && !is_listening(said);) {
        got = read(ends[0], buf_reserve(said, LINE_BYTES), LINE_BYTES);
        if (got < 0 && errno != EINTR)
            break;
        buf_resize(said, said->size + (got > 0 ? (size_t)got : 0));
    }
    close(ends[0]);
    if (error)
        return error == ENOENT ? OUTCOME_NO_PROGRAM : OUTCOME_FAILED;
    int status = 0;
    while (!is_listening(said) && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0 ? OUTCOME_DONE : OUTCOME_FAILED;
}

static enum outcome run_for_invite(const char *const *arguments, const char *log_path,
                                   struct invite *invite)
{
    struct buf said = {0};
    enum outcome outcome = run(arguments, log_path, &said);
    if (outcome == OUTCOME_DONE && !invite_parse(buf_text(&said), invite, NULL))
        outcome = OUTCOME_FAILED;
    buf_free(&said);
    return outcome;
}

static bool ask_hosted(const char *folder, struct hosted_server *hosted)
{
    const char *const for_invite[] = {PROGRAM, "admin", "--state", folder, "invite", NULL};
    const char *const for_status[] = {PROGRAM,  "admin",  "--state", folder,
                                      "status", "--json", NULL};
    char *socket = path_join(folder, "admin.sock");
    bool may_run = file_exists(socket);
    free(socket);
    if (!may_run || run_for_invite(for_invite, NOWHERE, &hosted->invite) != OUTCOME_DONE)
        return false;

    struct buf said = {0};
    run(for_status, NOWHERE, &said);
    struct json_node *status = json_parse_saved(buf_text(&said), said.size, NULL);
    const char *name = "";
    const char *listening = "";
    json_get_string(status, "name", JSON_OPTIONAL, &name, NULL);
    json_get_string(status, "listening", JSON_OPTIONAL, &listening, NULL);
    STR_COPY(hosted->name, name);
    /* An invite has the address for friends, which a home router may not let its own side reach. */
    struct address *address = &hosted->invite.address;
    address_parse(listening, DEFAULT_PORT, address, NULL);
    if (str_equal(address->host, "::") || str_equal(address->host, "0.0.0.0"))
        STR_COPY(address->host, "localhost");
    json_free(status);
    buf_free(&said);
    return true;
}

bool own_server_find_hosted(const struct digest *preferred, struct hosted_server *hosted)
{
    hosted_folders folders = {0};
    hosted_list(&folders);
    /* A server of the first release lists itself nowhere. */
    *VEC_PUSH(&folders) = path_xdg(XDG_STATE, "mischief", NULL);
    bool is_found = false;
    bool is_settled = false;
    VEC_EACH (char *, folder, &folders) {
        struct hosted_server other;
        if (!is_settled && *folder && ask_hosted(*folder, &other)) {
            is_settled = !preferred ||
                         crypto_equal(preferred, &other.invite.code.fingerprint, sizeof *preferred);
            if (is_settled || !is_found)
                *hosted = other;
            is_found = true;
        }
        free(*folder);
    }
    VEC_FREE(&folders);
    return is_found;
}

bool own_server_has_local(void)
{
    char *folder = path_xdg(XDG_STATE, LOCAL_FOLDER, NULL);
    bool found = folder && file_exists(folder);
    free(folder);
    return found;
}

static bool read_settings(struct settings *settings, struct failure *failure)
{
    if (!settings_file_load(settings, failure))
        return false;
    if (!*settings->league_name)
        STR_COPY(settings->league_name, "A local game");
    if (!*settings->league || invite_parse(settings->league, &(struct invite){0}, failure))
        return true;
    failure_prefix(failure, "\"league\" in your settings.json");
    return false;
}

static enum outcome attach_or_start(const struct settings *settings, const char *log_path,
                                    struct invite *invite)
{
    const char *const ask[] = {PROGRAM, "admin", "--local", "invite", NULL};
    const char *const alone[] = {PROGRAM, "--local", NULL};
    const char *const in_league[] = {
        PROGRAM, "--local", "--league", settings->league, "--name", settings->league_name, NULL};
    const char *const *start = *settings->league ? in_league : alone;
    enum outcome outcome = OUTCOME_FAILED;
    for (int attempt = 0; outcome == OUTCOME_FAILED && attempt < START_ATTEMPTS; attempt++) {
        uv_sleep(attempt ? START_RETRY_MS : 0);
        outcome = run_for_invite(ask, NOWHERE, invite);
        if (outcome == OUTCOME_FAILED)
            outcome = run_for_invite(start, log_path, invite);
    }
    return outcome;
}

static void quote_log(const char *log_path, struct failure *failure)
{
    struct buf log = {0};
    buf_add_text(&log, "");
    file_read(log_path, FILE_BYTES_MAX, &log, NULL);
    utf8_trim(log.bytes);
    const char *last_feed = strrchr(log.bytes, '\n');
    failure_set(failure, "the local server does not start; %s says: %s", log_path,
                last_feed ? last_feed + 1 : log.bytes);
    buf_free(&log);
}

bool own_server_start_local(struct invite *invite, struct failure *failure)
{
    struct settings settings;
    if (!read_settings(&settings, failure))
        return false;
    char *folder = path_xdg(XDG_STATE, LOCAL_FOLDER, failure);
    if (!folder || !path_make_private_folder(folder, failure)) {
        free(folder);
        return false;
    }
    char *log_path = path_join(folder, "server.log");
    enum outcome outcome = attach_or_start(&settings, log_path, invite);
    if (outcome == OUTCOME_NO_PROGRAM)
        failure_set(failure, "a local game needs " PROGRAM ", which is neither beside this program "
                             "nor on PATH; install it, or join a friend with 'mischief INVITE'");
    else if (outcome == OUTCOME_FAILED)
        quote_log(log_path, failure);
    free(log_path);
    free(folder);
    return outcome == OUTCOME_DONE;
}

bool own_server_load_draft(const struct draft *draft, bool quiet, char id[static NAME_BYTES],
                           struct failure *failure)
{
    const char *const offered[][2] = {
        {"--width", draft->width},
        {"--walls", draft->walls},
    };
    const char *load[2 * COUNT_OF(offered) + 7] = {PROGRAM, "admin", "--local", "load",
                                                   draft->path};
    size_t count = 5;
    for (size_t i = 0; i < COUNT_OF(offered); i++) {
        if (offered[i][1]) {
            load[count++] = offered[i][0];
            load[count++] = offered[i][1];
        }
    }
    load[count] = draft->skip_unknown ? "--skip-unknown" : NULL;

    struct buf said = {0};
    bool loaded = run(load, quiet ? NOWHERE : NULL, &said) == OUTCOME_DONE;
    str_format(id, NAME_BYTES, "%.*s", (int)strcspn(buf_text(&said), "\n"), buf_text(&said));
    buf_free(&said);
    return loaded || FAIL(failure, "cannot play %s; mend what is listed above", draft->path);
}
