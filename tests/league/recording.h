/* Run files that bots record on the spot, so that none goes stale when the tower changes. */
#pragma once

#include "server/league/runs/run_file.h"
#include "tests/bot/brain.h"

struct recording_plan {
    struct world_setup setup;
    enum brain_style style;
    int bots;         /* They are "Bot 1" and so on. */
    size_t first_kit; /* The others take the kits after it, in turn. */
    int rounds_max;   /* Then whoever is left gives up. */
};

/* Plays the stock tower to the end, and fills a zeroed file. Returns whether the bots won. */
bool recording_make(const struct recording_plan *plan, struct run_file *file);
