/* Behaviours that work on somebody: blows, missiles, powers and first aid. */
#include "server/sim/actors/combat.h"
#include "server/sim/ai/mind.h"
#include "server/sim/effects/effects.h"
#include "server/sim/party/absence.h"
#include "server/sim/time/reach.h"

enum { MEND_BELOW_PERCENT = 70 };

/* The quarry for choice, else the nearest. The target of a hanging blow is left to dodge it. */
static struct character *find_victim(const struct mind *mind, const struct behaviour *behaviour)
{
    const struct monster *monster = mind->monster;
    struct character *best = NULL;
    int best_distance = 0;
    WORLD_EACH_CHARACTER (who, mind->world) {
        if (!who->exposed || who->actor.id == monster->blow.target || !monster_sees(monster, who))
            continue;
        int distance = pos_distance(monster->actor.pos, who->actor.pos);
        if (behaviour->kind == BEHAVIOUR_MELEE
                ? distance > 1
                : !monster->quarry ||
                      !reach_of_behaviour(mind->floor, monster, behaviour, who->actor.pos))
            continue;
        distance = who == mind->quarry ? 0 : distance;
        if (!best || distance < best_distance) {
            best = who;
            best_distance = distance;
        }
    }
    return best;
}

static int score_on_victim(const struct mind *mind, struct choice *choice, int score)
{
    choice->victim = find_victim(mind, choice->behaviour);
    return choice->victim ? score : 0;
}

static bool is_at_hand(const struct mind *mind, const struct choice *choice)
{
    return choice->victim && pos_distance(mind->monster->actor.pos, choice->victim->actor.pos) == 1;
}

int melee_score(const struct mind *mind, struct choice *choice)
{
    return score_on_victim(mind, choice, 60);
}

void melee_act(const struct mind *mind, const struct choice *choice)
{
    combat_monster_strike(mind->world, mind->floor, mind->monster, choice->behaviour,
                          choice->victim);
}

/* At arm's length it would rather bite, unless its missile does more than hurt. */
int shoot_score(const struct mind *mind, struct choice *choice)
{
    int score = score_on_victim(mind, choice, 65);
    return is_at_hand(mind, choice) && choice->behaviour->effects.count == 0 ? 40 : score;
}

void shoot_act(const struct mind *mind, const struct choice *choice)
{
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "missile",
                              .from = &mind->monster->actor.pos,
                              .at = &choice->victim->actor.pos});
    melee_act(mind, choice);
}

static void work_on(const struct mind *mind, const struct behaviour *behaviour,
                    struct actor *target)
{
    struct actor *self = &mind->monster->actor;
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "status",
                              .by = self,
                              .on = target,
                              .verb = behaviour->verb,
                              .text = "{By} {by:} {on}."});
    effects_apply(&behaviour->effects, &(struct cause){.world = mind->world,
                                                       .floor = mind->floor,
                                                       .source = self,
                                                       .target = target,
                                                       .centre = target->pos});
}

/* Pulling in somebody who is already at hand would waste the turn. */
int cast_score(const struct mind *mind, struct choice *choice)
{
    const effect_list *effects = &choice->behaviour->effects;
    int score = score_on_victim(mind, choice, 75);
    bool only_pulls = effects->count == 1 && effects->at[0].kind == EFFECT_PULL;
    return only_pulls && is_at_hand(mind, choice) ? 0 : score;
}

void cast_act(const struct mind *mind, const struct choice *choice)
{
    work_on(mind, choice->behaviour, &choice->victim->actor);
}

int mend_score(const struct mind *mind, struct choice *choice)
{
    int worst = MEND_BELOW_PERCENT;
    for (size_t i = 0; mind->monster->quarry && i < mind->floor->monsters.count; i++) {
        struct monster *ally = mind->floor->monsters.at[i];
        int health = actor_health_percent(&ally->actor);
        if (ally != mind->monster && monster_is_alive(ally) && health < worst &&
            reach_of_behaviour(mind->floor, mind->monster, choice->behaviour, ally->actor.pos)) {
            choice->ally = ally;
            worst = health;
        }
    }
    return choice->ally ? 70 : 0;
}

void mend_act(const struct mind *mind, const struct choice *choice)
{
    work_on(mind, choice->behaviour, &choice->ally->actor);
}

/* It does not wind up at somebody whom the blow would not mark. */
int smash_score(const struct mind *mind, struct choice *choice)
{
    if (mind->monster->blow.target || !score_on_victim(mind, choice, 80))
        return 0;
    struct blow aimed = {.origin = mind->monster->actor.pos, .centre = choice->victim->actor.pos};
    return blow_marks(mind->floor, choice->behaviour, &aimed, aimed.centre) ? 80 : 0;
}

void smash_act(const struct mind *mind, const struct choice *choice)
{
    int side = 2 * int_max(blow_radius(choice->behaviour), BLOW_RADIUS_MAX) + 1;
    struct monster *monster = mind->monster;
    monster->blow = (struct blow){
        .target = choice->victim->actor.id,
        .behaviour = (int)(choice->behaviour - monster->def->behaviours.at),
        .origin = monster->actor.pos,
        .centre = choice->victim->actor.pos,
        .tick = mind->world->tick,
        .first_id = mind->world->last_id + 1,
    };
    mind->world->last_id += side * side;
    choice->victim->harmed = true; /* So that an action already typed does not spend the warning. */
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "warning",
                              .tone = TONE_WARNING,
                              .by = &monster->actor,
                              .on = &choice->victim->actor,
                              .what = choice->behaviour->verb,
                              .text = "{By} {by:wind} up to {what} {on}!",
                              .advice = "Step aside."});
    WORLD_EACH_CHARACTER (who, mind->world)
        if (who != choice->victim && character_stands_on(who, mind->floor->number) &&
            monster_blow_covers(mind->floor, monster, who->actor.pos))
            news_to(mind->world, who,
                    (struct report){.kind = "warning",
                                    .tone = TONE_WARNING,
                                    .text = "It will land on you too. Step aside."});
}

static bool was_warned(const struct character *who, const struct blow *blow)
{
    return who->exposed && who->acted_tick > blow->tick;
}

bool smash_land(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    absence_resume_blow(mind->world, mind->floor, monster);
    const struct character *target = world_standing(mind->world, mind->floor, monster->blow.target);
    if (!target)
        monster->blow.target = 0;
    if (!target || !was_warned(target, &monster->blow))
        return false;
    struct character *victims[ROSTER_MAX];
    size_t count = 0;
    struct blow blow = monster->blow;
    const struct behaviour *behaviour = &monster->def->behaviours.at[blow.behaviour];
    WORLD_EACH_CHARACTER (who, mind->world)
        if (was_warned(who, &monster->blow) &&
            monster_blow_covers(mind->floor, monster, who->actor.pos))
            victims[count++] = who;
    monster->blow.target = 0;
    const char *miss = behaviour->shape == SHAPE_DIAMOND ? "{By} {by:hit} the floor, hard."
                                                         : "{By} {by:catch} nobody.";
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "blast",
                              .by = &monster->actor,
                              .at = &monster->blow.centre,
                              .text = count ? NULL : miss});
    for (size_t i = 0; i < count && monster_is_alive(monster); i++)
        if (victims[i]->exposed)
            combat_monster_strike(mind->world, mind->floor, monster, behaviour, victims[i]);
    blow_leave_terrain(mind, behaviour, &blow);
    blow_charge(mind, behaviour, &blow);
    return true;
}
