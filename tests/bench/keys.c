/* Key to screen: the real client and NetHack, each in an 80x24 pseudo-terminal, stepping to and
 * fro. The time runs from writing a key to reading the write that moves the @. */
#include "tests/bench/rows.h"

#include <errno.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "tests/bench/slow_line.h"

#define NETHACK_FOLDER "/usr/lib/games/nethack"
#define NETHACK (NETHACK_FOLDER "/nethack-console")

enum {
    KEYS = 200,
    KEYS_MIN = 20,
    QUIET_MS = 30,
    CHORE_QUIET_MS = 80,
    FAR_QUIET_MS = 200,
    ANSWER_MS_MAX = 250,
    START_QUIET_MS = 1000
};

struct terminal {
    pid_t process;
    int file;
    /* Since the last key: */
    struct buf heard;
    uint64_t moved_ns; /* When an @ first came, or 0. */
};

/* The program's home is `folder`. */
static struct terminal terminal_open(const char *const *argv, const char *folder)
{
    struct terminal terminal = {0};
    struct winsize size = {.ws_row = 24, .ws_col = 80};
    terminal.process = forkpty(&terminal.file, NULL, NULL, &size);
    if (terminal.process < 0)
        bench_abort("cannot open a pseudo-terminal: %s", strerror(errno));
    if (terminal.process == 0) {
        char home[LINE_BYTES * 4];
        STR_FORMAT(home, "HOME=%s", folder);
        const char *options = "NETHACKOPTIONS=name:bench,role:valkyrie,race:human,gender:female,"
                              "align:lawful,pettype:none,time,color,!legacy,!autopickup";
        const char *environment[] = {home, "TERM=xterm-256color", "LANG=C.UTF-8", options, NULL};
        process_end_with_parent();
        execve(argv[0], (char *const *)argv, (char *const *)environment);
        _exit(EXIT_FAILURE);
    }
    return terminal;
}

static void terminal_close(struct terminal *terminal)
{
    close(terminal->file);
    process_stop(terminal->process);
    buf_free(&terminal->heard);
}

/* Reads until the program has been silent for so long. */
static void listen_until_quiet(struct terminal *terminal, int first_ms, int quiet_ms)
{
    enum { READ_BYTES = 8192 };
    struct pollfd file = {.fd = terminal->file, .events = POLLIN};
    for (int wait_ms = first_ms; poll(&file, 1, wait_ms) > 0; wait_ms = quiet_ms) {
        ssize_t got = read(terminal->file, buf_reserve(&terminal->heard, READ_BYTES), READ_BYTES);
        uint64_t heard_ns = uv_hrtime();
        if (got <= 0)
            bench_abort("a program ended early, saying: %s", buf_text(&terminal->heard));
        buf_resize(&terminal->heard, terminal->heard.size + (size_t)got);
        if (!terminal->moved_ns && memchr(terminal->heard.bytes, '@', terminal->heard.size))
            terminal->moved_ns = heard_ns;
    }
}

/* In microseconds; 0 where no @ was drawn. */
static int press(struct terminal *terminal, char key, int quiet_ms)
{
    buf_resize(&terminal->heard, 0);
    terminal->moved_ns = 0;
    uint64_t pressed_ns = uv_hrtime();
    if (write(terminal->file, &key, 1) != 1)
        bench_abort("cannot press a key: %s", strerror(errno));
    listen_until_quiet(terminal, ANSWER_MS_MAX, quiet_ms);
    return terminal->moved_ns ? (int)((terminal->moved_ns - pressed_ns) / 1000) : 0;
}

static void time_key(struct terminal *terminal, char key, int quiet_ms, sample_list *times_us)
{
    int time_us = press(terminal, key, quiet_ms);
    if (time_us > 0)
        *VEC_PUSH(times_us) = time_us;
    /* NetHack waits for a message to be read, and in explore mode asks before a death. */
    for (int i = 0; i < 9 && (strstr(buf_text(&terminal->heard), "--More--") ||
                              strstr(buf_text(&terminal->heard), "Die?"));
         i++)
        press(terminal, '\033', QUIET_MS);
}

/* NetHack plays in a folder of its own, and so leaves no lock or score on the system. */
static struct terminal open_nethack(const char *folder)
{
    char *data = path_join(folder, "nhdat");
    char *lock = path_join(folder, "perm");
    char *record = path_join(folder, "record");
    if (symlink(NETHACK_FOLDER "/nhdat", data) != 0 || !file_write(lock, "", 0, 0600, NULL) ||
        !file_write(record, "", 0, 0600, NULL))
        bench_abort("cannot prepare %s for NetHack", folder);
    free(data);
    free(lock);
    free(record);
    struct terminal terminal =
        terminal_open((const char *[]){NETHACK, "-d", folder, "-X", NULL}, folder);
    listen_until_quiet(&terminal, 10 * START_QUIET_MS, START_QUIET_MS);
    for (int i = 0; i < 3; i++)
        press(&terminal, '\033', QUIET_MS);
    return terminal;
}

/* In the workshop, where no monster comes to make a step wait for its answer. */
static struct terminal open_client(const char *invite, const char *folder)
{
    const char *program = TEST_BIN_DIR "/mischief";
    const char *argv[] = {program, invite, "--name", "Bench", "--new", "--seed", "1", NULL};
    struct terminal terminal = terminal_open(argv, folder);
    listen_until_quiet(&terminal, 10 * START_QUIET_MS, START_QUIET_MS);
    return terminal;
}

struct contest {
    const char *measure;
    const char *keys; /* Ours, to and fro. */
    int quiet_ms;     /* Within which all that one of them causes is drawn. */
    double ratio_max;
};

static void compare(struct bench *bench, struct terminal *client, struct terminal *nethack,
                    struct contest contest)
{
    sample_list ours = {0};
    sample_list theirs = {0};
    size_t keys = (size_t)int_max(KEYS * bench->percent / 100, KEYS_MIN);
    /* By turns, so that both meet the same machine. */
    for (size_t i = 0; i < keys; i++) {
        time_key(client, contest.keys[i % 2], contest.quiet_ms, &ours);
        time_key(nethack, "hl"[i % 2], contest.quiet_ms, &theirs);
    }
    if (ours.count < keys / 2 || theirs.count < keys / 4)
        bench_abort("too few keys moved the @: %zu of ours and %zu of NetHack's, out of %zu",
                    ours.count, theirs.count, keys);

    double our_ms = samples_percentile(&ours, 50) / 1e3;
    double their_ms = samples_percentile(&theirs, 50) / 1e3;
    char target[WORD_BYTES];
    STR_FORMAT(target, "At most %.1f times", contest.ratio_max);
    verdicts_add(&bench->verdicts, contest.measure, target, our_ms <= contest.ratio_max * their_ms,
                 "%.2f times: %.2f ms against %.2f ms (p99 %.2f and %.2f ms)", our_ms / their_ms,
                 our_ms, their_ms, samples_percentile(&ours, 99) / 1e3,
                 samples_percentile(&theirs, 99) / 1e3);
    VEC_FREE(&ours);
    VEC_FREE(&theirs);
}

static void compare_all(struct bench *bench, const struct rig *rig, const char *invite,
                        const struct contest *contests, size_t count)
{
    if (!file_exists(NETHACK))
        bench_abort("%s is missing: install nethack-console", NETHACK);
    struct terminal client = open_client(invite, rig->folder);
    struct terminal nethack = open_nethack(rig->folder);
    for (size_t i = 0; i < count; i++)
        compare(bench, &client, &nethack, contests[i]);
    terminal_close(&client);
    terminal_close(&nethack);
}

void row_keys(struct bench *bench)
{
    /* The first step of a run is never predicted. */
    static const struct contest contests[] = {
        {"Key to screen on loopback, a plain step, median, against NetHack's", "lh", QUIET_MS, 1.5},
        {"The same for an action that waits for its answer", "LH", CHORE_QUIET_MS, 2.5},
    };
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    compare_all(bench, &rig, rig.invite, contests, COUNT_OF(contests));
    rig_close(&rig);
}

void row_far_keys(struct bench *bench)
{
    static const struct contest contest = {
        "Key to screen over 150 ms, a plain step, median, against local NetHack's", "lh",
        FAR_QUIET_MS, 1.5};
    struct rig rig = rig_open(RIG_SERVER, bench->disk_folder);
    struct slow_line line;
    slow_line_open(&line, &rig);
    compare_all(bench, &rig, line.invite, &contest, 1);
    slow_line_close(&line);
    rig_close(&rig);
}
