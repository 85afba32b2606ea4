/* A server in a scratch folder, with bots on loopback to load it. Any failure aborts. */
#pragma once

#include "common/base/buf.h"
#include "tests/bench/process.h"
#include "tests/bot/swarm.h"

#define RIG_SERVER TEST_BIN_DIR "/mischief-server"
#define RIG_FLOOR_SERVER TEST_BIN_DIR "/mischief-floor"

struct rig {
    const char *program;
    char *folder;
    char *log;
    pid_t server;
    int server_output;
    char invite[INVITE_TEXT_BYTES_MAX];
    char league[INVITE_TEXT_BYTES_MAX]; /* Empty, or the one that it joins at its next start. */
    int start_up_us;

    uv_loop_t *loop;
    struct net *net;
    struct swarm *swarm;
};

/* What some seconds of paced play came to. */
struct figures {
    struct swarm_tally tally; /* Without its samples. */
    double cpu_us_per_action;
    double median_ms;
    double p99_ms;
    double worst_ms;
};

/* The scratch folder is made inside `parent`, and goes when the rig is closed. */
struct rig rig_open(const char *program, const char *parent);
void rig_close(struct rig *rig);
/* Stops the bots and the server. It starts again on the same state, and on a new port. */
void rig_stop(struct rig *rig);
void rig_start(struct rig *rig);
struct invite rig_invite(const struct rig *rig);
/* Runs an admin command while the bots play on. `argument` and `output` may be null. */
void rig_admin(struct rig *rig, const char *command, const char *argument, struct buf *output);

/* Returns once they are all on `floor`. It fills in the options' name and server. */
void rig_populate(struct rig *rig, struct swarm_options options, int floor, int scatter);
void rig_run_for(struct rig *rig, int milliseconds);

/* The figures are of all that happens between these two. */
int64_t rig_begin(struct rig *rig, int interval_ms);
struct figures rig_end(struct rig *rig, int64_t begun_cpu_ns);
