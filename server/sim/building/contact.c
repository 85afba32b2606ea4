#include "server/sim/building/contact.h"

#include "server/sim/actors/harm.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/building/shoving.h"
#include "server/sim/map/features.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/party/arrival.h"

enum { BURN_DAMAGE = 2, FLOORS_PER_BURN_DAMAGE = 3, WADING_TURNS = 2 };

/* Whoever set something on it, else whoever led it there. A boss grows with each player who is
 * credited, so one whom it has merely chased is not. */
static int player_to_credit(const struct monster *monster)
{
    if (monster->instigator)
        return monster->instigator;
    bool has_fought = !monster->def->boss;
    VEC_EACH (const struct attacker, attacker, &monster->attackers)
        has_fought |= attacker->player == monster->quarry;
    return has_fought ? monster->quarry : 0;
}

struct cause contact_cause(struct world *world, struct floor *floor, struct actor *actor)
{
    const struct monster *monster = actor_monster(actor);
    return (struct cause){.world = world,
                          .floor = floor,
                          .target = actor,
                          .centre = actor->pos,
                          .level = floor->level->depth,
                          .instigator = monster ? player_to_credit(monster) : actor->id};
}

bool contact_is_proof(const struct actor *actor, enum stimulus stimulus)
{
    if (actor->is_monster)
        return stimulus && ((const struct monster *)actor)->def->immune[stimulus];
    const struct character *who = (const struct character *)actor;
    return (stimulus == STIMULUS_BURNED && character_perk(who, PERK_FIREPROOF) > 0) ||
           (stimulus == STIMULUS_SHOCKED && character_perk(who, PERK_INSULATED) > 0);
}

bool contact_touches(const struct floor *floor, const struct actor *actor,
                     const struct material_def *def)
{
    if (contact_is_proof(actor, def->emits))
        return false;
    if (!actor->is_monster)
        return true;
    const struct monster_def *kind = ((const struct monster *)actor)->def;
    return !(kind->flies && def->layer <= LAYER_SURFACE && !def->frightens) &&
           kind->at_home_in != def - floor->campaign->materials.at;
}

bool contact_spares(const struct floor *floor, const struct actor *actor, struct pos pos)
{
    if (!floor_marked(floor, pos, MARK_DANGER))
        return false;
    LAYERS_EACH (def, floor, pos)
        if (def->dangerous && contact_touches(floor, actor, def))
            return false;
    return true;
}

static bool is_still_on(const struct floor *floor, struct actor *actor, struct pos pos)
{
    const struct character *who = actor_character(actor);
    return pos_equal(actor->pos, pos) &&
           (who ? character_stands_on(who, floor->number) : actor->hp > 0);
}

/* Cheese is for mice. */
static bool is_only_bait(struct actor *actor, const struct material_def *def)
{
    return def->lures && !def->dangerous &&
           (!actor->is_monster || actor_monster(actor)->def->machine);
}

static void apply_material(struct world *world, struct floor *floor, struct actor *actor,
                           const struct material_def *def)
{
    struct cause cause = contact_cause(world, floor, actor);
    const struct active_cell *cell = layers_active(floor, actor->pos, def->layer);
    struct character *who = actor_character(actor);
    struct monster *monster = actor_monster(actor);
    bool was_harmed = who && who->harmed;
    int hp = actor->hp;
    cause.material = def;
    cause.name = def->name;
    if (monster && cell && cell->instigator)
        cause.instigator = monster->instigator = cell->instigator;
    effects_apply(&def->effects, &cause);
    if (who && !def->dangerous && actor->hp >= hp)
        who->harmed = was_harmed; /* Wet feet stop no chore. */
    if (monster && def->slows_small && monster->def->small)
        actor->status[STATUS_SLOWED] = int_max(actor->status[STATUS_SLOWED], WADING_TURNS);
}

static bool is_used_up_underfoot(const struct material_def *def)
{
    const struct reaction *reaction = &def->reactions[STIMULUS_TRODDEN];
    return reaction->exists && reaction->becomes != DEF_NONE;
}

/* What is trodden away, as glue is, gets its turn first. */
void contact_tread(struct world *world, struct floor *floor, struct actor *actor)
{
    struct pos pos = actor->pos;
    struct cause cause = contact_cause(world, floor, actor);
    LAYERS_EACH (def, floor, pos) {
        const struct reaction *reaction = &def->reactions[STIMULUS_TRODDEN];
        if (!reaction->exists || !contact_touches(floor, actor, def) ||
            !is_still_on(floor, actor, pos) || is_only_bait(actor, def))
            continue;
        if (is_used_up_underfoot(def))
            apply_material(world, floor, actor, def);
        reactions_stimulate_layer(&cause, pos, def->layer, STIMULUS_TRODDEN);
    }
    if (actor->is_monster && building_exists(world) && is_still_on(floor, actor, pos))
        features_tread_monster(world, floor, actor_monster(actor));
}

static void swallow(struct world *world, struct floor *floor, struct actor *actor,
                    const struct material_def *def)
{
    struct character *who = actor_character(actor);
    if (who ? floor->number == 0 : actor_monster(actor)->def->boss)
        return;
    news_seen(world, floor,
              (struct report){.kind = "terrain",
                              .on = actor,
                              .what = def->name,
                              .text = "{On} {on:vanish} down the {what}."});
    if (who) {
        arrival_change_floor(world, who, floor->number - 1, true);
        who->harmed = true;
        return;
    }
    struct cause cause = contact_cause(world, floor, actor);
    cause.material = def;
    harm_by_building(&cause, actor, actor->hp);
}

void contact_expose(struct world *world, struct floor *floor, struct actor *actor)
{
    struct pos pos = actor->pos;
    LAYERS_EACH (def, floor, pos) {
        if (def->layer == LAYER_OBJECT || !contact_touches(floor, actor, def) ||
            !is_still_on(floor, actor, pos) || is_only_bait(actor, def))
            continue;
        apply_material(world, floor, actor, def);
        if (is_used_up_underfoot(def)) {
            struct cause cause = contact_cause(world, floor, actor);
            reactions_stimulate_layer(&cause, pos, def->layer, STIMULUS_TRODDEN);
        }
        if (def->swallows && is_still_on(floor, actor, pos))
            swallow(world, floor, actor, def);
    }
    if (actor->status[STATUS_BURNING] && is_still_on(floor, actor, pos)) {
        struct cause cause = contact_cause(world, floor, actor);
        reactions_stimulate(&cause, pos, STIMULUS_BURNED);
    }
}

/* What burning takes from this actor each turn. */
static int burn_damage(const struct floor *floor, const struct actor *actor)
{
    int damage = BURN_DAMAGE + int_max(floor->level->depth, 0) / FLOORS_PER_BURN_DAMAGE;
    return actor->status[STATUS_OILED] ? 2 * damage : damage;
}

static void burn(struct world *world, struct floor *floor, struct actor *actor)
{
    int damage = burn_damage(floor, actor);
    struct cause cause = contact_cause(world, floor, actor);
    cause.name = "Fire";
    if (floor_marked(floor, actor->pos, MARK_IN_SIGHT))
        news_seen(world, floor,
                  (struct report){.kind = "harm",
                                  .tone = TONE_HARM,
                                  .on = actor,
                                  .number = damage,
                                  .text = "{On} {on:burn} for {number}."});
    harm_by_building(&cause, actor, damage);
}

void contact_end_turn(struct world *world, struct floor *floor, struct actor *actor, bool stepped)
{
    bool was_burning = actor->status[STATUS_BURNING] > 0;
    if (floor_marked(floor, actor->pos, MARK_MATERIAL)) {
        if (!stepped)
            shoving_ride_belt(world, floor, actor);
        if (is_still_on(floor, actor, actor->pos))
            contact_expose(world, floor, actor);
    }
    if (was_burning && actor->status[STATUS_BURNING] && is_still_on(floor, actor, actor->pos))
        burn(world, floor, actor);
}
