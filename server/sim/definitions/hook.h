/* Hooks: how a course, a kit or a piece of gear changes a verb. "When you shove a monster that is
 * oiled, set it alight" is an event, a condition and a list of effects. training/hooks.h runs them.
 */
#pragma once

#include <stdbool.h>

#include "common/base/vec.h"
#include "server/sim/definitions/status.h"

enum hook_event {
#define HOOK(id, ...) HOOK_##id,
#include "server/sim/definitions/hooks.def"
#undef HOOK
    HOOK_EVENT_COUNT
};

/* What a condition can ask that somebody be: a status, or for a monster one of these. */
enum { STATE_ANY = -1, STATE_ASLEEP = STATUS_COUNT, STATE_UNAWARE, STATE_COUNT };

/* All of it must hold, at the moment of the event. */
struct condition {
    int state;    /* JSON: "youAre", "targetIs". */
    int material; /* On their cell, or DEF_NONE. JSON: "youIn", "targetIn". */
    int below;    /* Health, in percent, is at most this. JSON: "below", "targetBelow". */
};

struct effect;

typedef VEC(struct effect) effect_list;

struct hook {
    int number;            /* Unique in the campaign. Snapshots store it. */
    enum hook_event event; /* JSON: "on". */
    struct condition you;
    struct condition target;
    int chance;      /* Percent. Default: 100. */
    int cooldown;    /* In its owner's turns. */
    bool around_you; /* Its effects centre on the owner, and not on where the event was. */
    char *say;       /* To the owner, when it runs. May be empty. */
    effect_list effects;
};

typedef VEC(struct hook) hook_list;

struct hook_event_def {
    const char *words; /* Completes "When you ...". */
    bool has_target;
};

extern const char *const hook_event_names[HOOK_EVENT_COUNT];
extern const struct hook_event_def hook_event_defs[HOOK_EVENT_COUNT];

const char *hook_state_name(int state);
bool condition_is_empty(const struct condition *condition);
