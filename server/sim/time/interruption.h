/* Whether an action still stands once the monsters have taken the turns that they owed its player.
 * The player chose without knowing how those would go, so they are asked again where the outcome
 * would change a decision, and told what it was. A scratch changes none. */
#pragma once

#include "server/sim/commands/commands.h"

/* What the player knew when they chose. */
struct premise {
    struct actor self;
    int gold;
    int belongings;
    bool was_low;
    bool under_blow;
    unsigned dangers; /* A bit for each dangerous cell around and under them. */
    const struct monster *foe;
    size_t news_count;
};

/* Of an action that has passed its check. */
struct premise interruption_premise(const struct action *action);
/* Of the same action, checked again since. Returns whether it stands, and refuses it if not. */
bool interruption_check(struct action *action, const struct premise *premise);
