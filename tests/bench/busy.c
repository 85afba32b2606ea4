/* The row for a server that has everything else to do while people play: it is a league whose
 * member sends a backlog of runs, and visitors fetch its pages and log in over SSH. */
#include "tests/bench/rows.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/bench/checked.h"
#include "tests/gateway/caller.h"
#include "tests/ssh/visitor.h"

enum {
    PLAYERS = 100,
    INTERVAL_MS = 100, /* Quick enough that any pause of the server's catches some bot. */
    RUNS = 40,
    RUNNERS = 4,
    TOP_FLOOR = 99,
    VISIT_PAUSE_US = 200 * 1000,
    PATIENCE_SECONDS = 600,
};

static const char *const pages[] = {"/", "/client/core.wasm", "/scores", "/scores?board=league",
                                    "/api/playing"};

struct visitors {
    struct lab lab;
    int tally; /* A pipe, which takes a byte for each round of visits. */
};

static void visit_for_ever(void *context)
{
    struct visitors *visitors = context;
    struct lab *lab = &visitors->lab;
    char cookie[LINE_BYTES];
    STR_FORMAT(cookie, "Cookie: mischief_invite=%s\r\n", code_of(lab));
    for (int round = 1;; round++) {
        char name[NAME_BYTES];
        STR_FORMAT(name, "Guest %d\r", round);
        struct visitor guest = visitor_open(lab);
        ck_assert_int_eq(ssh_channel_request_shell(guest.channel), SSH_OK);
        visitor_await(&guest, "your name");
        visitor_type(&guest, name);
        visitor_await(&guest, "Lobby");
        visitor_close(&guest);
        for (size_t i = 0; i < COUNT_OF(pages); i++) {
            struct caller *caller = caller_connect(lab, true);
            int status = caller_get(caller, pages[i], cookie);
            ck_assert_msg(status == 200, "%s was answered with %d", pages[i], status);
            caller_close(caller);
        }
        ck_assert_int_eq(write(visitors->tally, "", 1), 1);
        usleep(VISIT_PAUSE_US);
    }
}

/* In a process of their own, since their clients block. */
static pid_t start_visitors(const struct rig *rig, int *tally)
{
    int ends[2];
    pid_t process = pipe(ends) == 0 ? fork() : -1;
    if (process < 0)
        bench_abort("cannot start the visitors: %s", strerror(errno));
    if (process == 0) {
        process_end_with_parent();
        checked_run(visit_for_ever, &(struct visitors){checked_lab(rig), ends[1]});
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    *tally = ends[0];
    return process;
}

/* Returns their rounds of visits. */
static int stop_visitors(const struct rig *rig, pid_t process, int tally)
{
    process_has_ended(process, rig->log); /* Aborts if they have failed. */
    process_stop(process);
    int rounds = 0;
    for (char byte; read(tally, &byte, 1) == 1;)
        rounds++;
    close(tally);
    return rounds;
}

/* Leaves a stopped member with finished runs to send, and returns how many. The league is frozen
 * meanwhile, so that it checks none yet. */
static int build_backlog(const struct bench *bench, struct rig *league, struct rig *member)
{
    struct buf said = {0};
    rig_admin(league, "league-invite", NULL, &said);
    const char *invite = strstr(buf_text(&said), "mischief://");
    if (!invite)
        bench_abort("the league printed no invite: %s", buf_text(&said));
    rig_stop(member);
    STR_FORMAT(member->league, "%.*s", (int)strcspn(invite, "\n"), invite);
    buf_free(&said);
    kill(league->server, SIGSTOP);
    rig_start(member);
    rig_populate(member, bench_bots(RUNNERS, 1), 0, 0);
    swarm_rush(member->swarm, TOP_FLOOR, 0);
    const struct swarm_tally *tally = swarm_tally(member->swarm);
    for (int waited = 0; tally->ends < bench_players(bench, RUNS); waited++) {
        if (waited == PATIENCE_SECONDS)
            break;
        rig_run_for(member, 1000);
    }
    int runs = tally->ends;
    rig_stop(member);
    kill(league->server, SIGCONT);
    if (runs == 0)
        bench_abort("no run ended: see %s", member->log);
    return runs;
}

static bool is_backlog_checked(struct rig *member)
{
    struct buf said = {0};
    rig_admin(member, "league-status", NULL, &said);
    bool is_sent = strstr(buf_text(&said), "\n0 runs waiting");
    if (!strstr(buf_text(&said), "and 0 refused"))
        bench_abort("the league refused a run: %s", buf_text(&said));
    buf_free(&said);
    return is_sent;
}

void row_busy(struct bench *bench)
{
    struct rig league = rig_open(RIG_SERVER, bench->disk_folder);
    struct rig member = rig_open(RIG_SERVER, bench->memory_folder);
    int runs = build_backlog(bench, &league, &member);
    rig_populate(&league, bench_bots(PLAYERS, 1), 1, 4 * SCATTER_ACTIONS);
    rig_start(&member);
    int tally = -1;
    pid_t visitors = start_visitors(&league, &tally);

    int64_t begun = rig_begin(&league, INTERVAL_MS);
    for (int waited = 0; waited < bench->seconds || !is_backlog_checked(&member); waited++) {
        if (waited == PATIENCE_SECONDS)
            bench_abort("the league never checked all the runs: see %s", league.log);
        rig_run_for(&league, 1000);
    }
    struct figures figures = rig_end(&league, begun);
    int rounds = stop_visitors(&league, visitors, tally);

    char name[LINE_BYTES];
    STR_FORMAT(name,
               "Replies to %d players while the league checks %d runs, %d pages are fetched and %d "
               "SSH guests log in",
               PLAYERS, runs, rounds * (int)COUNT_OF(pages), rounds);
    bench_add_replies(bench, name, "None over 50 ms", figures.worst_ms <= 50 && rounds > 0,
                      &figures);
    rig_close(&member);
    rig_close(&league);
}
