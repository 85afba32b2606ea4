/* What sets a boss's fight apart: its phases, what its blows do to the room, and what it does when
 * it is left in peace. */
#include "server/sim/ai/mind.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/time/reach.h"

enum { POST_CELLS = 25 };

static struct cause own_doing(const struct mind *mind)
{
    struct actor *self = &mind->monster->actor;
    return (struct cause){.world = mind->world,
                          .floor = mind->floor,
                          .source = self,
                          .target = self,
                          .centre = self->pos};
}

bool phase_begin(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    if (monster->phases_begun == (int)monster->def->phases.count || !mind->quarry)
        return false;
    const struct phase *phase = &monster->def->phases.at[monster->phases_begun];
    if (actor_health_percent(&monster->actor) > phase->below)
        return false;
    monster->phases_begun++;
    if (*phase->text)
        news_heard(
            mind->world, mind->floor,
            (struct report){
                .kind = "warning", .tone = TONE_WARNING, .text = "{what}", .what = phase->text});
    WORLD_EACH_CHARACTER (who, mind->world) /* An action already typed was for the old room. */
        who->harmed |= who->exposed;
    struct cause cause = own_doing(mind);
    effects_apply(&phase->effects, &cause);
    return true;
}

/* Only out of sight, where nobody can tell that it did not walk. One that has followed a player by
 * the stairs may have its post off this map. */
static void return_to_post(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    struct pos spot;
    if (!size_holds(mind->floor->size, monster->post) ||
        pos_distance(monster->actor.pos, monster->post) <= 1 ||
        floor_marked(mind->floor, monster->actor.pos, MARK_IN_SIGHT) ||
        !free_cell_near(mind->floor, monster->post, POST_CELLS, &spot))
        return;
    floor_move(mind->floor, &monster->actor, spot);
    monster->looking_rounds = 0;
}

/* One that cannot walk would else be worn down for free from a cell that it cannot shoot at. */
static bool is_left_in_peace(const struct mind *mind)
{
    return !mind->quarry || (!instinct_can_walk(mind->monster->def) &&
                             !reach_covers(mind->floor, mind->monster, mind->quarry->actor.pos));
}

void regroup(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    const struct monster_def *def = monster->def;
    if (def->regroups == 0 || !is_left_in_peace(mind))
        return;
    return_to_post(mind);
    actor_heal(&monster->actor, int_max(percent_of(monster->actor.max_hp, def->regroups), 1));
    if (!monster->was_fought || floor_marked(mind->floor, monster->actor.pos, MARK_IN_SIGHT))
        return;
    monster->was_fought = false;
    news_heard(mind->world, mind->floor,
               (struct report){.kind = "warning",
                               .tone = TONE_WARNING,
                               .what = def->name,
                               .text = "The {what} is making good use of the break."});
    struct cause cause = own_doing(mind);
    effects_apply(&def->on_regroup, &cause);
}

void blow_leave_terrain(const struct mind *mind, const struct behaviour *behaviour,
                        const struct blow *blow)
{
    if (behaviour->leaves == DEF_NONE)
        return;
    const struct material_def *def = &mind->world->campaign->materials.at[behaviour->leaves];
    struct cause cause = own_doing(mind);
    int radius = blow_radius(behaviour);
    for (struct pos pos = {.y = blow->centre.y - radius}; pos.y <= blow->centre.y + radius; pos.y++)
        for (pos.x = blow->centre.x - radius; pos.x <= blow->centre.x + radius; pos.x++)
            if (floor_is_open(mind->floor, pos) && blow_marks(mind->floor, behaviour, blow, pos) &&
                reactions_afford_change(&cause))
                reactions_place(&cause, pos, def, 0);
}

/* An object does to it what it would have done had it been rolled at it, and is then struck. */
static void crash(const struct mind *mind, const struct behaviour *behaviour, struct pos pos)
{
    struct actor *self = &mind->monster->actor;
    const struct material_def *object = layers_at(mind->floor, pos, LAYER_OBJECT);
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "terrain",
                              .by = self,
                              .what = object ? object->name : NULL,
                              .text = object ? "{By} {by:crash} into the {what}!"
                                             : "{By} {by:crash} to a halt!"});
    struct cause cause = own_doing(mind);
    effects_apply(&behaviour->on_crash, &cause);
    if (!object)
        return;
    cause = contact_cause(mind->world, mind->floor, self);
    cause.material = object;
    cause.name = object->name;
    effects_apply(&object->effects, &cause);
    reactions_stimulate_layer(&cause, pos, LAYER_OBJECT, STIMULUS_STRUCK);
}

void blow_charge(const struct mind *mind, const struct behaviour *behaviour,
                 const struct blow *blow)
{
    struct actor *self = &mind->monster->actor;
    if (behaviour->shape != SHAPE_CHARGE || !monster_is_alive(mind->monster) ||
        self->status[STATUS_STUCK] || !pos_equal(self->pos, blow->origin) ||
        pos_equal(blow->origin, blow->centre))
        return;
    const struct character *target = world_standing(mind->world, mind->floor, blow->target);
    if (target) /* So that it does not crash while it holds its ground for somebody else. */
        monster_hunt(mind->monster, target);
    int steps = 0;
    while (steps < behaviour->range &&
           floor_is_free(mind->floor, line_at(blow->origin, blow->centre, steps + 1)))
        floor_move(mind->floor, self, line_at(blow->origin, blow->centre, ++steps));
    mind->monster->queued = false;
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "missile", .from = &blow->origin, .at = &self->pos});
    struct pos ahead = line_at(blow->origin, blow->centre, steps + 1);
    if (!floor_is_open(mind->floor, ahead))
        crash(mind, behaviour, ahead);
    if (steps > 0 && monster_is_alive(mind->monster))
        contact_tread(mind->world, mind->floor, self);
}
