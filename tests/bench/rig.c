#include "tests/bench/rig.h"

#include <errno.h>
#include <ftw.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"

enum { POLL_MS = 20, ARRIVAL_MS_MAX = 30 * 60 * 1000 };

void rig_start(struct rig *rig)
{
    const char *joins = *rig->league ? "--league" : NULL;
    const char *argv[] = {rig->program, "--state", rig->folder, "--listen",
                          "127.0.0.1",  "--port",  "0",         "--rate-limits",
                          "off",        joins,     rig->league, NULL};
    uint64_t started_ns = uv_hrtime();
    rig->server = process_start(argv, rig->log, &rig->server_output);

    char output[4096] = "";
    for (size_t size = 0; !strstr(output, "listening on");) {
        ssize_t got = read(rig->server_output, output + size, sizeof output - 1 - size);
        if (got <= 0)
            bench_abort("the server did not start: see %s", rig->log);
        size += (size_t)got;
    }
    rig->start_up_us = (int)((uv_hrtime() - started_ns) / 1000);

    char *invite = strstr(output, "mischief://");
    if (!invite)
        bench_abort("the server printed no invite");
    invite[strcspn(invite, "\n")] = '\0';
    STR_COPY(rig->invite, invite);
}

void rig_stop(struct rig *rig)
{
    if (rig->swarm) {
        swarm_close(rig->swarm);
        net_close(rig->net);
        uv_run(rig->loop, UV_RUN_DEFAULT);
        rig->swarm = NULL;
    }
    process_stop(rig->server);
    close(rig->server_output);
}

struct rig rig_open(const char *program, const char *parent)
{
    struct rig rig = {.program = program, .loop = uv_default_loop()};
    rig.folder = path_join(parent, "mischief-bench-XXXXXX");
    if (!mkdtemp(rig.folder))
        bench_abort("cannot make a folder in %s: %s", parent, strerror(errno));
    rig.log = path_join(rig.folder, "log");
    rig_start(&rig);
    return rig;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void rig_close(struct rig *rig)
{
    rig_stop(rig);
    nftw(rig->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(rig->folder);
    free(rig->log);
}

struct invite rig_invite(const struct rig *rig)
{
    struct failure failure;
    struct invite invite;
    if (!invite_parse(rig->invite, &invite, &failure))
        bench_abort("%s", failure.text);
    return invite;
}

void rig_admin(struct rig *rig, const char *command, const char *argument, struct buf *output)
{
    enum { OUTPUT_BYTES_MAX = 1 << 16 };
    const char *argv[] = {rig->program, "admin", "--state", rig->folder, command, argument, NULL};
    char *path = path_join(rig->folder, "admin-output");
    unlink(path);
    pid_t admin = process_start(argv, path, NULL);
    while (!process_has_ended(admin, path))
        rig_run_for(rig, POLL_MS);
    if (output)
        file_read(path, OUTPUT_BYTES_MAX, output, NULL);
    free(path);
}

static void on_time_up(uv_timer_t *timer)
{
    uv_close((uv_handle_t *)timer, NULL);
    uv_stop(timer->loop);
}

void rig_run_for(struct rig *rig, int milliseconds)
{
    uv_timer_t timer;
    uv_update_time(rig->loop);
    uv_timer_init(rig->loop, &timer);
    uv_timer_start(&timer, on_time_up, (uint64_t)milliseconds, 0);
    /* A stopped loop still finishes its turn, and so the closing of the timer. */
    uv_run(rig->loop, UV_RUN_DEFAULT);
}

void rig_populate(struct rig *rig, struct swarm_options options, int floor, int scatter)
{
    struct failure failure;
    struct invite invite = rig_invite(rig);
    rig->net = net_new_client(rig->loop, &failure);
    if (!rig->net)
        bench_abort("%s", failure.text);
    options.name = "Bot";
    options.again = true;
    options.link.net = rig->net;
    options.link.address = invite.address;
    options.link.invite = invite.code;
    options.link.has_invite = true;
    options.link.no_reconnect = true;
    rig->swarm = swarm_open(&options);
    swarm_rush(rig->swarm, floor, scatter);

    for (int waited = 0; swarm_count_arrived(rig->swarm) < options.bots; waited += POLL_MS) {
        const struct swarm_tally *tally = swarm_tally(rig->swarm);
        if (tally->errors > 0)
            bench_abort("%s (see %s)", tally->first_error.text, rig->log);
        if (waited > ARRIVAL_MS_MAX)
            bench_abort("only %d of %d bots reached floor %d", swarm_count_arrived(rig->swarm),
                        options.bots, floor);
        rig_run_for(rig, POLL_MS);
    }
}

int64_t rig_begin(struct rig *rig, int interval_ms)
{
    swarm_pace(rig->swarm, interval_ms);
    return process_cpu_ns(rig->server);
}

struct figures rig_end(struct rig *rig, int64_t begun_cpu_ns)
{
    int64_t cpu_ns = process_cpu_ns(rig->server) - begun_cpu_ns;
    struct swarm_tally *tally = swarm_tally(rig->swarm);
    if (tally->reply_us.count == 0)
        bench_abort("no action was answered: see %s", rig->log);
    if (tally->errors > 0)
        fprintf(stderr, "The first of %d errors: %s\n", tally->errors, tally->first_error.text);
    struct figures figures = {.tally = *tally};
    figures.tally.reply_us = (sample_list){0};
    figures.cpu_us_per_action = (double)cpu_ns / 1e3 / (double)tally->actions;
    figures.median_ms = samples_percentile(&tally->reply_us, 50) / 1e3;
    figures.p99_ms = samples_percentile(&tally->reply_us, 99) / 1e3;
    figures.worst_ms = samples_percentile(&tally->reply_us, 100) / 1e3;
    return figures;
}
