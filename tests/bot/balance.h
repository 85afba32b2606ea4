/* The balance table: many trials, set against the targets of docs/balance.md. */
#pragma once

#include "server/sim/definitions/campaign.h"

enum balance_part {
    BALANCE_ALL,
    BALANCE_MASHER,
    BALANCE_SOLO,
    BALANCE_PARTIES,
    BALANCE_SLOW,
    BALANCE_BUILDING
};

struct balance_options {
    const struct campaign *campaign;
    int first_seed;
    int seeds;
    int threads;
    enum balance_part part;
};

/* Prints the table, and returns whether all targets were met. */
bool balance_report(const struct balance_options *options);
