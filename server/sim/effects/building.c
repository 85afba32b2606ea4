/* Effects on the building: setting it off, spilling things in it, and arcs that cross it. */
#include "server/sim/actors/harm.h"
#include "server/sim/building/circuits.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/effects/kinds.h"

static void stimulate(const struct impact *impact, enum stimulus stimulus)
{
    reactions_stimulate_area(impact->cause, impact->cause->centre, impact->effect->radius,
                             stimulus);
}

void effect_ignite(const struct impact *impact)
{
    stimulate(impact, STIMULUS_BURNED);
}

void effect_douse(const struct impact *impact)
{
    stimulate(impact, STIMULUS_SOAKED);
}

void effect_jolt(const struct impact *impact)
{
    stimulate(impact, STIMULUS_STRUCK);
}

void effect_spill(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    bool on_self = cause->source && impact->effect->aim == AIM_SELF;
    if (impact->effect->material != DEF_NONE)
        reactions_spill(cause, on_self ? cause->source->pos : cause->centre,
                        &impact->world->campaign->materials.at[impact->effect->material],
                        impact->amount);
}

void effect_switch_power(const struct impact *impact)
{
    circuits_switch_power(impact->cause);
}

/* A monster that was aimed at has had the bolt itself. Whoever sends it from the same pool is not
 * spared. */
static void shock(const struct impact *impact, struct pos pos, const struct material_def *conductor)
{
    struct actor *actor = world_actor_at(impact->world, impact->floor, pos);
    if (!actor || (actor == impact->cause->target && actor->is_monster) ||
        !contact_touches(impact->floor, actor, conductor) ||
        contact_is_proof(actor, STIMULUS_SHOCKED))
        return;
    struct effect harm = {.kind = EFFECT_HARM,
                          .amount = impact->amount,
                          .chance = 100,
                          .monster = DEF_NONE,
                          .material = DEF_NONE};
    struct cause cause = *impact->cause;
    cause.target = actor;
    cause.centre = pos;
    cause.material = conductor;
    cause.subject = "The arc";
    cause.verb = "shocks";
    cause.name = "Electricity";
    effects_apply(&(effect_list){.at = &harm, .count = 1}, &cause);
}

void effect_arc(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    struct floor *floor = impact->floor;
    if (!circuits_conduct(floor, cause->centre)) {
        reactions_stimulate(cause, cause->centre, STIMULUS_SHOCKED);
        return;
    }
    news_seen(impact->world, floor,
              (struct report){.kind = "arc", .at = &cause->centre, .number = ARC_CELLS_MAX});
    struct flood flood;
    circuits_begin_walk(&flood, floor, cause->centre);
    for (struct pos pos; flood_next(&flood, &pos) && flood.steps <= ARC_CELLS_MAX &&
                         work_afford(impact->world, WORK_EFFECTS, 8);) {
        const struct material_def *conductor = NULL;
        LAYERS_EACH (def, floor, pos)
            conductor = def->conducts ? def : conductor;
        if (conductor && cause->source && floor_marked(floor, pos, MARK_ACTOR)) {
            news_seen(impact->world, floor,
                      (struct report){.kind = "missile", .from = &cause->centre, .at = &pos});
            shock(impact, pos, conductor);
        }
        reactions_stimulate(cause, pos, STIMULUS_SHOCKED);
    }
    flood_end(&flood);
}
