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

/* Null where the effect names none. */
static const struct material_def *material_of(const struct impact *impact)
{
    int index = impact->effect->material;
    return index == DEF_NONE ? NULL : &impact->world->campaign->materials.at[index];
}

/* One more effect of the same cause, on its target. */
static void follow_with(const struct cause *cause, enum effect_kind kind, int amount)
{
    struct effect effect = {
        .kind = kind, .amount = amount, .chance = 100, .monster = DEF_NONE, .material = DEF_NONE};
    effects_apply(&(effect_list){.at = &effect, .count = 1}, cause);
}

void effect_spill(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    bool on_self = cause->source && impact->effect->aim == AIM_SELF;
    if (material_of(impact))
        reactions_spill(cause, on_self ? cause->source->pos : cause->centre, material_of(impact),
                        impact->amount);
}

/* A conductor joins the pools that it crosses, and does not replace them. */
void effect_lay(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    const struct material_def *def = material_of(impact);
    if (!def || !cause->source)
        return;
    struct pos from = cause->source->pos;
    for (int step = 1; step <= pos_distance(from, cause->centre) && reactions_afford_change(cause);
         step++) {
        struct pos pos = line_at(from, cause->centre, step);
        const struct material_def *old = layers_at(impact->floor, pos, def->layer);
        if (!old || old == def || !(old->conducts && def->conducts))
            reactions_place(cause, pos, def, 0);
    }
}

void effect_rewire(const struct impact *impact)
{
    const struct monster *monster = actor_monster(impact->cause->target);
    if (monster && monster->def->machine)
        follow_with(impact->cause, EFFECT_MAKE_STUNNED, impact->amount);
    stimulate(impact, STIMULUS_REWIRED);
}

void effect_mix(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    if (!reactions_stimulate(cause, cause->centre, STIMULUS_MIXED) && material_of(impact))
        reactions_splash(cause, material_of(impact), impact->amount);
}

/* All over the floor, but for what would then endanger a player who is thinking. */
void effect_replace(const struct impact *impact)
{
    const struct effect *effect = impact->effect;
    const struct material_def *materials = impact->world->campaign->materials.at;
    struct floor *floor = impact->floor;
    if (!work_afford(impact->world, WORK_EFFECTS, size_area(floor->size)))
        return;
    for (size_t i = 0; i < size_area(floor->size); i++) {
        struct pos pos = size_pos(floor->size, i);
        if (!layers_hold(floor, pos, effect->material) ||
            !reactions_may_place(impact->cause, pos, &materials[effect->into]) ||
            !reactions_afford_change(impact->cause))
            continue;
        layers_remove(floor, pos, materials[effect->material].layer);
        reactions_place(impact->cause, pos, &materials[effect->into], 0);
    }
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
    struct cause cause = *impact->cause;
    cause.target = actor;
    cause.centre = pos;
    cause.material = conductor;
    cause.subject = "The arc";
    cause.verb = "shocks";
    cause.name = "Electricity";
    follow_with(&cause, EFFECT_HARM, impact->amount);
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
