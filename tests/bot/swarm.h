/* Bots that play on a real server, each over its own connection, any number on one loop. */
#pragma once

#include "client/link/link.h"
#include "tests/bot/brain.h"
#include "tests/bot/samples.h"

struct swarm_options {
    struct link_options link; /* Each bot makes up its own key. */
    const char *name;         /* With several bots, each adds its number. */
    int bots;
    int party_size;
    bool half_by_websocket; /* Every other bot comes as a page does, to /play over HTTPS. The
                               address is then a number. */
    enum brain_style style;
    struct run_options run;
    const char *join; /* The player whom they all join, or null for runs of their own. */
    bool again;       /* After its end, a bot starts afresh. Otherwise it is finished. */
    void (*scored)(const struct score *score); /* May be null. */
};

/* Since the swarm was last paced. */
struct swarm_tally {
    int64_t actions;
    int64_t actions_in_danger;
    int64_t questions; /* Each a `look`, to learn what an action would do. */
    int64_t steps;     /* Actions that moved a bot by one cell, above floor 0. */
    int64_t step_bytes;
    int floor_changes;
    int ends;
    /* Of paced actions, and of the questions that a bot asks before one. An action that had to wait
     * for the answer before it counts from when it was due, so that a stall shows in full. */
    sample_list reply_us;

    int errors; /* These two are never reset. */
    struct failure first_error;
};

struct swarm;

/* Starts to connect. The bots stand still until they are told how to play. The options' strings
 * outlive the swarm. */
struct swarm *swarm_open(const struct swarm_options *options);
/* Run the loop afterwards. */
void swarm_close(struct swarm *swarm);

/* Each acts as soon as it is answered, and many steps at a time, until it stands on `floor`; and
 * then up to `scatter` times more, so that not all are found at the stairs. */
void swarm_rush(struct swarm *swarm, int floor, int scatter);
/* Each acts once in every interval, spread evenly over it. Resets the tally. */
void swarm_pace(struct swarm *swarm, int interval_ms);

/* How many bots are in a run and have ended their rush; and how many are finished or cut off. */
int swarm_count_arrived(const struct swarm *swarm);
int swarm_count_finished(const struct swarm *swarm);
struct swarm_tally *swarm_tally(struct swarm *swarm);
