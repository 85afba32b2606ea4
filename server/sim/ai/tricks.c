/* Behaviours that use the building, or answer it. */
#include "server/sim/actors/stealth.h"
#include "server/sim/ai/mind.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/building/shoving.h"

enum { FETCH_CELLS = 16, ROLL_DISTANCE_MIN = 3 };

static struct cause cause_at(const struct mind *mind, struct pos pos)
{
    return (struct cause){
        .world = mind->world, .floor = mind->floor, .source = &mind->monster->actor, .centre = pos};
}

static void announce(const struct mind *mind, const struct choice *choice, const char *text,
                     const char *what)
{
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "terrain",
                              .by = &mind->monster->actor,
                              .on = choice->victim ? &choice->victim->actor : NULL,
                              .verb = choice->behaviour->verb,
                              .what = what,
                              .text = text});
}

/* The object that its effects would spill, if that is one that rolls. */
static const struct material_def *own_roller(const struct mind *mind,
                                             const struct behaviour *behaviour)
{
    VEC_EACH (const struct effect, effect, &behaviour->effects)
        if (effect->material != DEF_NONE &&
            mind->world->campaign->materials.at[effect->material].rolls)
            return &mind->world->campaign->materials.at[effect->material];
    return NULL;
}

/* Along a row, a column or a diagonal, so that stepping off the line is the answer. */
int roll_score(const struct mind *mind, struct choice *choice)
{
    struct character *victim = mind->quarry;
    if (!mind->sees_quarry || !victim->exposed || mind->monster->mood != MOOD_HUNTING)
        return 0;
    struct pos from = mind->monster->actor.pos;
    int distance = pos_distance(from, victim->actor.pos);
    choice->dir = dir_toward(from, victim->actor.pos);
    struct pos start = pos_step(from, choice->dir);
    struct pos ahead;
    if (distance < ROLL_DISTANCE_MIN || distance > choice->behaviour->range ||
        !(shoving_roller_at(mind->floor, start) ||
          (floor_is_free(mind->floor, start) && own_roller(mind, choice->behaviour))))
        return 0;
    shoving_roll_end(mind->floor, start, choice->dir, &ahead);
    choice->victim = victim;
    return pos_equal(ahead, victim->actor.pos) ? 75 : 0;
}

void roll_act(const struct mind *mind, const struct choice *choice)
{
    struct pos start = pos_step(mind->monster->actor.pos, choice->dir);
    struct cause cause = cause_at(mind, start);
    if (!shoving_roller_at(mind->floor, start))
        reactions_place(&cause, start, own_roller(mind, choice->behaviour), 0);
    const struct material_def *roller = shoving_roller_at(mind->floor, start);
    if (!roller)
        return;
    announce(mind, choice, "{By} {by:send} a {what} rolling at {on}!", roller->name);
    shoving_roll(&cause, start, choice->dir);
}

int quench_score(const struct mind *mind, struct choice *choice)
{
    int nearest = choice->behaviour->range + 1;
    VEC_EACH (const struct active_cell, cell, &mind->floor->active) {
        int distance = pos_distance(cell->pos, mind->monster->actor.pos);
        const struct material_def *def = cell->is_over || distance >= nearest
                                             ? NULL
                                             : layers_at(mind->floor, cell->pos, cell->layer);
        if (def && def->lasts && def->emits == STIMULUS_BURNED) {
            choice->place = cell->pos;
            nearest = distance;
        }
    }
    return nearest <= choice->behaviour->range ? 78 : 0;
}

void quench_act(const struct mind *mind, const struct choice *choice)
{
    struct cause cause = cause_at(mind, choice->place);
    announce(mind, choice, "{By} {by:} the fire.", NULL);
    effects_apply(&choice->behaviour->effects, &cause);
}

static bool faces_closed_door(const struct mind *mind, enum dir dir)
{
    return floor_terrain(mind->floor, pos_step(mind->monster->actor.pos, dir)) ==
           TERRAIN_DOOR_CLOSED;
}

int fetch_score(const struct mind *mind, struct choice *choice)
{
    const struct monster *self = mind->monster;
    int nearest = FETCH_CELLS + 1;
    for (size_t i = 0;
         self->mood == MOOD_HUNTING && !self->has_fled && i < mind->floor->monsters.count; i++) {
        struct monster *other = mind->floor->monsters.at[i];
        int distance = pos_distance(other->actor.pos, self->actor.pos);
        if (!other->quarry && !other->looking_rounds && monster_is_alive(other) &&
            distance < nearest) {
            choice->ally = other;
            nearest = distance;
        }
    }
    if (!choice->ally)
        return 0;
    choice->dir = step_toward(mind, choice->ally->actor.pos);
    bool has_way =
        choice->dir != DIR_NONE && (step_is_open(mind, pos_step(self->actor.pos, choice->dir)) ||
                                    faces_closed_door(mind, choice->dir));
    return nearest <= 1 || has_way ? 85 : 0;
}

/* It tells one colleague, and any who sleep close by, where it last saw its quarry. */
void fetch_act(const struct mind *mind, const struct choice *choice)
{
    struct monster *self = mind->monster;
    if (pos_distance(choice->ally->actor.pos, self->actor.pos) > 1) {
        if (faces_closed_door(mind, choice->dir)) {
            announce(mind, choice, "{By} {by:have} no pass for the door.", NULL);
            self->has_fled = true;
            return;
        }
        if (self->unseen_rounds == 0 && mind->sees_quarry && !self->is_fetching)
            announce(mind, choice, "{By} {by:run} to fetch a supervisor.", NULL);
        self->is_fetching = true;
        step_take(mind, choice->dir);
        return;
    }
    self->has_fled = true;
    for (size_t i = 0; i < mind->floor->monsters.count; i++) {
        struct monster *other = mind->floor->monsters.at[i];
        if (!other->quarry && pos_distance(other->actor.pos, self->actor.pos) <= NOISE_OF_A_CRY)
            stealth_send_to_look(other, self->last_seen);
    }
    news_heard(mind->world, mind->floor,
               (struct report){.kind = "warning",
                               .tone = TONE_WARNING,
                               .text = "Somebody is being told about the intruders."});
}
