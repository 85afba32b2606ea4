#include "server/sim/definitions/defs.h"

#include "server/sim/definitions/material.h"
#include "server/sim/definitions/status.h"
#include "server/sim/definitions/ticket.h"

#define FIRST(first, ...) first

const char *const effect_names[EFFECT_KIND_COUNT] = {
#define EFFECT(id, name, ...) [EFFECT_##id] = (name),
#define STATUS(id, effect, ...) [EFFECT_MAKE_##id] = FIRST effect,
#include "server/sim/definitions/effects.def"
#include "server/sim/definitions/statuses.def"
#undef EFFECT
#undef STATUS
};

const struct status_def status_defs[STATUS_COUNT] = {
#define STATUS(id, effect, ...) {__VA_ARGS__},
#include "server/sim/definitions/statuses.def"
#undef STATUS
};

const char *const blow_shape_names[SHAPE_COUNT] = {
    [SHAPE_DIAMOND] = "diamond",
    [SHAPE_LINE] = "line",
    [SHAPE_CHARGE] = "charge",
    [SHAPE_TERRAIN] = "terrain",
};

const char *const effect_aim_names[AIM_COUNT] = {
    [AIM_TARGET] = "target",   [AIM_SELF] = "self",     [AIM_FOES] = "foes",
    [AIM_FRIENDS] = "friends", [AIM_OTHERS] = "others", [AIM_NEAREST] = "nearest",
};

const char *const behaviour_names[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_MELEE] = "melee",        [BEHAVIOUR_CHASE] = "chase",
    [BEHAVIOUR_WANDER] = "wander",      [BEHAVIOUR_SHOOT] = "shoot",
    [BEHAVIOUR_KEEP_AWAY] = "keepAway", [BEHAVIOUR_FLEE] = "flee",
    [BEHAVIOUR_ESCAPE] = "escape",      [BEHAVIOUR_CAST] = "cast",
    [BEHAVIOUR_MEND] = "mend",          [BEHAVIOUR_SMASH] = "smash",
    [BEHAVIOUR_SWARM] = "swarm",        [BEHAVIOUR_GNAW] = "gnaw",
    [BEHAVIOUR_FLIT] = "flit",          [BEHAVIOUR_DART] = "dart",
    [BEHAVIOUR_ROLL] = "roll",          [BEHAVIOUR_QUENCH] = "quench",
    [BEHAVIOUR_FETCH] = "fetch",
};

const char *const item_type_names[ITEM_TYPE_COUNT] = {
#define ITEM_TYPE(id, name, ...) (name),
#include "server/sim/definitions/item_types.def"
#undef ITEM_TYPE
};

const char *const item_grade_names[GRADE_COUNT] = {"common", "special", "prototype"};

const struct perk_def perk_defs[PERK_COUNT] = {
#define PERK(id, ...) {__VA_ARGS__},
#include "server/sim/definitions/perks.def"
#undef PERK
};

const char *const hook_event_names[HOOK_EVENT_COUNT] = {
#define HOOK(id, name, ...) (name),
#include "server/sim/definitions/hooks.def"
#undef HOOK
};

const struct hook_event_def hook_event_defs[HOOK_EVENT_COUNT] = {
#define HOOK(id, name, ...) {__VA_ARGS__},
#include "server/sim/definitions/hooks.def"
#undef HOOK
};

const char *hook_state_name(int state)
{
    if (state < STATUS_COUNT)
        return status_defs[state].name;
    return state == STATE_ASLEEP ? "asleep" : "unaware";
}

bool condition_is_empty(const struct condition *condition)
{
    return condition->state == STATE_ANY && condition->material == DEF_NONE &&
           condition->below == 100;
}

const char *const layer_names[LAYER_COUNT] = {"ground", "surface", "air", "object"};

const char *const stimulus_names[STIMULUS_COUNT] = {
    "nothing", "burned", "soaked", "shocked", "trodden", "struck", "leftAlone", "rewired", "mixed"};

const char *const ticket_goal_names[TICKET_GOAL_COUNT] = {
    "power", "retrieve", "steal", "escort", "accident", "destroy", "switches", "deliver"};
