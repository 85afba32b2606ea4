/* A tunnel's program, played by shell scripts that contact nobody. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/buf.h"
#include "common/os/file.h"
#include "server/sharing/tunnel/tunnel.h"
#include "tests/net/loopback.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

struct rig {
    uv_loop_t loop;
    char *folder;
    struct tunnel *tunnel;
    struct buf changes; /* Each address, or "down", and a space. */
    int log;            /* Reads what has been logged. */
    struct buf logged;
};

static void on_changed(void *context, const struct address *address)
{
    struct rig *rig = context;
    char text[ADDRESS_TEXT_BYTES_MAX];
    buf_format(&rig->changes, "%s ", address ? address_format(address, text) : "down");
}

static void start(struct rig *rig, const char *script, int first_pause_ms)
{
    *rig = (struct rig){.folder = scratch_make()};
    ck_assert_int_eq(chdir(rig->folder), 0);
    ck_assert(file_write("script", script, strlen(script), 0600, NULL));
    ck_assert_ptr_nonnull(freopen("log", "a", stderr));
    setvbuf(stderr, NULL, _IONBF, 0);
    rig->log = open("log", O_RDONLY | O_CLOEXEC);
    uv_loop_init(&rig->loop);
    struct tunnel_options options = {.command = "sh script {port}",
                                     .port = 4040,
                                     .changed = on_changed,
                                     .context = rig,
                                     .first_pause_ms = first_pause_ms};
    rig->tunnel = tunnel_start(&rig->loop, &options, NULL);
    ck_assert_ptr_nonnull(rig->tunnel);
}

static bool has_logged(struct rig *rig, const char *part)
{
    char bytes[256];
    for (ssize_t size; (size = read(rig->log, bytes, sizeof bytes)) > 0;)
        buf_add(&rig->logged, bytes, (size_t)size);
    return strstr(buf_text(&rig->logged), part);
}

static void finish(struct rig *rig)
{
    tunnel_stop(rig->tunnel);
    loopback_finish(&rig->loop);
    close(rig->log);
    buf_free(&rig->logged);
    buf_free(&rig->changes);
    scratch_remove(rig->folder);
}

START_TEST(an_address_may_come_in_pieces_amid_other_output)
{
    struct rig rig;
    start(&rig,
          "head -c 100000 /dev/zero; echo\n"
          "printf 'at https://a.exa'; echo noise >/dev/stderr; sleep 0.1; echo \"mple:$1\"\n"
          "echo https://later.example\n",
          60000);
    RUN_UNTIL(&rig.loop, strstr(buf_text(&rig.changes), "down"));
    ck_assert_str_eq(rig.changes.bytes, "a.example:4040 down ");
    finish(&rig);
}

START_TEST(an_address_needs_no_line_feed)
{
    struct rig rig;
    start(&rig, "printf https://a.example; exec sleep 60", 50);
    RUN_UNTIL(&rig.loop, rig.changes.size);
    ck_assert_str_eq(rig.changes.bytes, "a.example:443 ");
    finish(&rig);
}

START_TEST(a_silent_program_is_reported)
{
    struct rig rig;
    start(&rig, "exec sleep 60", 1);
    RUN_UNTIL(&rig.loop, has_logged(&rig, "--public-address https://HOST"));
    ck_assert_uint_eq(rig.changes.size, 0);
    finish(&rig);
}

START_TEST(a_program_that_dies_is_restarted_ever_more_slowly)
{
    struct rig rig;
    start(&rig, "printf x >>runs; echo https://$(cat runs).example >&2; echo no luck; exit 3", 100);
    RUN_UNTIL(&rig.loop, has_logged(&rig, "again in 0.4 s"));
    ck_assert_str_eq(rig.changes.bytes,
                     "x.example:443 down xx.example:443 down xxx.example:443 down ");
    ASSERT_HOLDS(rig.logged.bytes, "the tunnel said: no luck");
    ASSERT_HOLDS(rig.logged.bytes, "sh exited with status 3; starting it again in 0.2 s");
    finish(&rig);
}

/* All that the script starts holds a named pipe open, so the pipe ends when the last has gone. */
START_TEST(a_stop_ends_a_stubborn_program_and_what_it_started)
{
    struct rig rig;
    start(&rig,
          "mkfifo alive; exec 3>alive; trap '' TERM; sleep 600 & echo https://a.example; wait",
          1000);
    int alive = -1;
    RUN_UNTIL(&rig.loop, (alive = open("alive", O_RDONLY | O_NONBLOCK)) >= 0);
    RUN_UNTIL(&rig.loop, rig.changes.size);
    char byte;
    ck_assert_int_eq(read(alive, &byte, 1), -1);
    finish(&rig);
    fcntl(alive, F_SETFL, 0);
    ck_assert_int_eq(read(alive, &byte, 1), 0);
    close(alive);
}

TEST_MAIN(an_address_may_come_in_pieces_amid_other_output, an_address_needs_no_line_feed,
          a_silent_program_is_reported, a_program_that_dies_is_restarted_ever_more_slowly,
          a_stop_ends_a_stubborn_program_and_what_it_started)
