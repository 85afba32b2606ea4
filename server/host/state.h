/* A host from the inside. Each group of fields belongs to the file that its comment names. */
#pragma once

#include <sys/queue.h>

#include "common/base/id_map.h"
#include "common/model/view_diff.h"
#include "server/host/host.h"
#include "server/host/limits/address_usage.h"
#include "server/host/limits/character_limit.h"
#include "server/host/limits/fair_queue.h"
#include "server/host/sessions/announcements.h"
#include "server/host/sessions/broadcast.h"
#include "server/store/store.h"

TAILQ_HEAD(connection_list, connection);

struct host {
    /* host.c */
    uv_loop_t *loop;
    struct host_options options;
    struct catalogue catalogue;
    struct store *store;
    struct net *net;
    uint64_t started_at_ms;
    uv_timer_t sweep_timer;
    uv_timer_t local_timer;
    bool stopping;
    size_t closing_count; /* Of handles. */

    /* listener.c */
    uv_tcp_t listener;
    struct address address;
    uint64_t next_warning_at_ms;
    struct address_usages usages;

    /* connection.c and output.c */
    struct connection_list connections; /* Those that are not closed. */
    size_t connection_count;
    struct connection_list holding;  /* Those with output that awaits a commit. */
    struct connection_list finished; /* For the next sweep to free. */
    struct buf reply_line;

    /* login.c */
    struct invite invite;
    struct connection_list strangers; /* Not logged in, oldest first. */
    uv_timer_t hello_timer;
    struct connection_list online; /* Logged in, newest first. */
    struct id_map accounts;        /* The same, by account. */

    /* run.c and run_load.c */
    struct id_map runs;            /* By id, those that are loading included. */
    TAILQ_HEAD(, run) public_runs; /* Newest first. */
    VEC(int64_t) deserted_runs;    /* For the next sweep to unload. */
    int64_t action_count;

    /* views.c: room that every view is worked out in. */
    struct view next_view;
    struct view_diff diff;
    struct buf view_line;

    /* lobby.c */
    struct connection_list outside; /* Logged in, and in no run. */
    struct broadcast lobby_broadcast;
    struct subscriber publisher_place;
    host_publish_fn *publish;
    void *publish_context;

    /* boards.c */
    struct fair_queue queries;
    int queries_running;

    struct character_limit character_limit; /* character_limit.c */
    struct announcements announcements;     /* announcements.c */
    uv_timer_t write_failure_timer;         /* write_failure.c */
    struct admin_socket *admin;             /* admin_socket.c */
};

/* Connections and runs are freed between callbacks, so that no handler has one vanish under it. */
void host_sweep_soon(struct host *host);
/* Keeps a local server running for a client that is about to connect. */
void host_expect_client(struct host *host);
