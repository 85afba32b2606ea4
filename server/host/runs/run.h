/* A run in memory: its world, its members, and the discipline that makes it durable. Every input
 * goes through run_apply(), which journals it, and all that tells of it waits for `ticket`. */
#pragma once

#include "server/host/state.h"
#include "server/sim/sim.h"
#include "server/store/runs/runs.h"

/* An account that has, or had, a character in the run. */
struct member {
    struct store_character character;
    struct connection *player; /* Or null. */
    int highest_floor;         /* As of the last time that anybody changed floor. */
    VEC(struct connection *) watchers;

    /* views.c */
    struct view
        view; /* Up to date, or else empty. The player and the watchers all have this one. */

    /* recording.c */
    size_t recorded_bytes; /* Since the replay's last chunk. */
    struct buf recording;  /* Those of them that the store has yet to be handed. */
    int recording_floor;
    struct buf messages; /* The latest, for the story. */
};

struct run_waiter;

struct run {
    struct host *host;
    struct store_run stored;
    struct campaign_version *content;
    struct world *world; /* Null while it loads. */
    VEC(struct member *) members;
    VEC(int64_t) admitted; /* To a private run. */

    uint64_t ticket;       /* Of its last write. */
    size_t entry_count;    /* In the journal. */
    size_t tried_at_entry; /* The count at which a snapshot last failed, or 0. */
    int participant_count; /* Of connections, playing or watching. */
    bool listed;
    int64_t sequel; /* The last run that one of its members went on to start. */
    VEC(struct run_waiter) waiters;
    TAILQ_ENTRY(run) link;
};

/* Stores a run that has no member yet. It is unloaded unless somebody takes a seat at once. */
struct run *run_create(struct host *host, const struct store_run *stored,
                       struct campaign_version *version, uint64_t seed);

/* Applies an input, journals it, tells everyone who sees it, and scores whoever it ended. */
struct outcome run_apply(struct run *run, const struct input *input);

/* Null where the account never joined. */
struct member *run_member(const struct run *run, int64_t account);
struct character_info run_character(const struct run *run, const struct member *member);
/* The highest floor that a living member is on. */
int run_floor(const struct run *run);

bool run_is_admitted(const struct run *run, int64_t account);
void run_admit(struct run *run, int64_t account, bool admitted);

/* Has the next sweep unload it, if it has nobody then. */
void run_release(struct run *run);
void run_sweep(struct host *host);

/* For run_load.c. */
struct run *run_allocate(struct host *host, int64_t id);
struct member *run_add_member(struct run *run, const struct store_character *character);
/* Takes the world, and makes the run live. */
void run_open(struct run *run, struct world *world);
/* Where the world cannot be written, it logs that, and the last snapshot and the journal stay. */
void run_snapshot(struct run *run);
void run_free(struct run *run);
