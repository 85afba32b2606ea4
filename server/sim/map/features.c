#include "server/sim/map/features.h"

#include "server/sim/actors/combat.h"
#include "server/sim/actors/harm.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/reactions.h"
#include "server/sim/effects/effects.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/clock.h"

/* To work out again what one player sees. */
enum { SIGHT_WORK = 5000 };

bool features_afford_gates(struct world *world, const struct floor *floor)
{
    return work_afford(world, WORK_RULES,
                       2 * floor->features.count + SIGHT_WORK * (size_t)world_party_size(world));
}

void features_move_gates(struct world *world, struct floor *floor, text_id name,
                         enum gate_move move)
{
    bool moved = false;
    VEC_EACH (const struct feature, gate, &floor->features) {
        if (gate->kind != FEATURE_GATE || gate->name != name || name == TEXT_NONE)
            continue;
        enum terrain shut = (enum terrain)gate->amount;
        bool is_door = shut == TERRAIN_DOOR_CLOSED || shut == TERRAIN_DOOR_LOCKED;
        bool is_open = terrain_defs[floor_terrain(floor, gate->pos)].walkable;
        if (move == (is_open ? GATES_OPEN : GATES_SHUT) ||
            (is_open && floor_marked(floor, gate->pos, MARK_ACTOR | MARK_OBJECT)))
            continue;
        floor_set_terrain(floor, gate->pos,
                          is_open   ? shut
                          : is_door ? TERRAIN_DOOR_OPEN
                                    : TERRAIN_FLOOR);
        moved = true;
    }
    if (!moved)
        return;
    sight_renew(world, floor);
    news_heard(world, floor,
               (struct report){.kind = "door", .text = "Somewhere, something heavy moves."});
}

static void bite(struct world *world, struct floor *floor, struct actor *actor,
                 const struct feature *spikes)
{
    const struct campaign *campaign = world->campaign;
    int damage =
        spikes->on ? campaign->tuning.spikes_up_damage : campaign->tuning.spikes_down_damage;
    news_seen(world, floor,
              (struct report){.kind = "harm",
                              .tone = TONE_HARM,
                              .on = actor,
                              .text = "The spikes {what} {on} for {number}.",
                              .number = damage,
                              .what = spikes->on ? campaign->wording.spikes_up_verb
                                                 : campaign->wording.spikes_down_verb});
    struct cause cause = contact_cause(world, floor, actor);
    if (actor->is_monster)
        harm_by_building(&cause, actor, damage);
    else
        harm_deal(world, floor, actor,
                  (struct harm){.amount = damage, .name = "Spikes", .is_blow = true});
}

static void spring(struct world *world, struct floor *floor, struct actor *actor,
                   struct feature *trap)
{
    const struct trap_def *def = &world->campaign->traps.at[trap->def];
    struct monster_def as_subject = {.name = def->name};
    struct monster subject = {.actor = {.id = trap->id, .is_monster = true, .pos = trap->pos},
                              .def = &as_subject};
    struct character *who = actor_character(actor);
    bool light_footed = who && character_perk(who, PERK_TREAD) > 0;
    trap->hidden = false;
    sight_learn(floor, trap->pos, CODE_TRAP);
    news_seen(
        world, floor,
        (struct report){.kind = "warning",
                        .tone = TONE_WARNING,
                        .by = &subject.actor,
                        .on = actor,
                        .verb = def->verb,
                        .text = light_footed ? "{On} {on:tiptoe} over {by}." : "{By} {by:} {on}!"});
    if (light_footed)
        return;
    if (who)
        who->harmed = true;
    struct cause cause = contact_cause(world, floor, actor);
    cause.name = def->name;
    effects_apply(&def->effects, &cause);
}

/* By index, since what a feature sets off may add others. */
void features_tread(struct world *world, struct character *who)
{
    struct floor *floor = world_floor_of(world, who);
    struct pos pos = who->actor.pos;
    for (size_t i = 0; i < floor->features.count; i++) {
        struct feature *feature = &floor->features.at[i];
        if (!pos_equal(feature->pos, pos) || who->life != LIFE_UP ||
            !pos_equal(who->actor.pos, pos))
            continue;
        if (feature->kind == FEATURE_SPIKES) {
            bite(world, world_floor_of(world, who), &who->actor, feature);
        } else if (feature->kind == FEATURE_TRAP) {
            spring(world, floor, &who->actor, feature);
        } else if (feature->kind == FEATURE_TRIGGER && !feature->on &&
                   features_afford_gates(world, floor)) {
            feature->on = true;
            news_seen(world, floor,
                      (struct report){
                          .kind = "door", .by = &who->actor, .text = "A plate clicks under {by}."});
            features_move_gates(world, floor, feature->text, GATES_TOGGLE);
        }
    }
}

void features_tread_monster(struct world *world, struct floor *floor, struct monster *monster)
{
    struct actor *actor = &monster->actor;
    struct pos pos = actor->pos;
    if (monster->def->flies || !floor_marked(floor, pos, MARK_TRAPPED) ||
        !floor_marked(floor, pos, MARK_IN_SIGHT))
        return;
    for (size_t i = 0; i < floor->features.count; i++) {
        struct feature *feature = &floor->features.at[i];
        if (!pos_equal(feature->pos, pos) || !monster_is_alive(monster) ||
            !pos_equal(actor->pos, pos))
            continue;
        if (feature->kind == FEATURE_SPIKES)
            bite(world, floor, actor, feature);
        else if (feature->kind == FEATURE_TRAP)
            spring(world, floor, actor, feature);
    }
}

bool features_has_gate_at(const struct floor *floor, struct pos pos)
{
    VEC_EACH (const struct feature, gate, &floor->features)
        if (gate->kind == FEATURE_GATE && pos_equal(gate->pos, pos))
            return true;
    return false;
}

void features_linger(struct world *world, struct character *who)
{
    VEC_EACH (const struct feature, feature, &world_floor_of(world, who)->features) {
        if (feature->kind == FEATURE_SPIKES && feature->on &&
            pos_equal(feature->pos, who->actor.pos)) {
            bite(world, world_floor_of(world, who), &who->actor, feature);
            return;
        }
    }
}

/* Returns whether it got up. */
static bool try_rising(struct world *world, struct floor *floor, const struct feature *remains)
{
    const struct monster_def *def = &world->campaign->monsters.at[remains->def];
    if (remains->time / ROUND_TIME < def->rises || !floor_is_free(floor, remains->pos))
        return false;
    struct monster *risen = monster_create(world, floor, def, remains->pos, ORIGIN_EXTRA);
    risen->actor.hp = int_max(risen->actor.hp / 2, 1);
    news_seen(world, floor,
              (struct report){.kind = "warning",
                              .tone = TONE_WARNING,
                              .by = &risen->actor,
                              .text = "{By} was only playing dead!"});
    return true;
}

void features_pass_time(struct world *world, const struct character *who, int time)
{
    struct floor *floor = world_floor_of(world, who);
    for (size_t i = floor->features.count; i-- > 0;) {
        struct feature *feature = &floor->features.at[i];
        if ((feature->kind != FEATURE_SPIKES && feature->kind != FEATURE_REMAINS) ||
            world_timekeeper(world, floor, feature->pos) != who)
            continue;
        feature->time = capped_sum(feature->time, time);
        if (feature->kind == FEATURE_REMAINS) {
            if (try_rising(world, floor, feature))
                VEC_REMOVE(&floor->features, i);
        } else if (feature->time / ROUND_TIME >= world->campaign->tuning.spikes_turns) {
            feature->time = 0;
            feature->on = !feature->on;
        }
    }
}

static bool is_found(struct pos pos, struct pos centre, int radius,
                     const struct character *searcher)
{
    return pos_distance(pos, centre) <= radius && (!searcher || sight_reaches(searcher, pos));
}

static void announce(struct world *world, struct floor *floor, struct pos pos, enum code code,
                     const char *what)
{
    sight_learn(floor, pos, code);
    world->discoveries++;
    news_seen(world, floor,
              (struct report){.kind = "discovery",
                              .tone = TONE_WARNING,
                              .at = &pos,
                              .text = "Found: a {what}.",
                              .what = what});
}

int features_reveal(struct world *world, struct floor *floor, struct pos centre, int radius,
                    const struct character *searcher)
{
    int before = world->discoveries;
    VEC_EACH (struct feature, trap, &floor->features) {
        if (trap->hidden && trap->kind == FEATURE_TRAP &&
            is_found(trap->pos, centre, radius, searcher)) {
            trap->hidden = false;
            announce(world, floor, trap->pos, CODE_TRAP, world->campaign->traps.at[trap->def].name);
        }
    }
    struct pos low = {int_max(centre.x - radius, 0), int_max(centre.y - radius, 0)};
    struct pos high = {int_min(centre.x + radius, floor->size.width - 1),
                       int_min(centre.y + radius, floor->size.height - 1)};
    for (struct pos pos = low; pos.y <= high.y; pos.y++) {
        for (pos.x = low.x; pos.x <= high.x; pos.x++) {
            if (floor_terrain(floor, pos) != TERRAIN_DOOR_HIDDEN ||
                !is_found(pos, centre, radius, searcher))
                continue;
            sight_set_terrain(world, floor, pos, TERRAIN_DOOR_CLOSED);
            announce(world, floor, pos, CODE_DOOR_CLOSED, "hidden door");
        }
    }
    return world->discoveries - before;
}
