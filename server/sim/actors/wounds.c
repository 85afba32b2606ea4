#include "server/sim/actors/wounds.h"

#include "server/sim/party/crew.h"
#include "server/sim/time/reach.h"

/* A friend who has let more actions than this go by is not keeping a monster busy. */
enum { IDLE_AFTER_ACTIONS = 10 };

static struct attacker *attacker_of(struct monster *monster, const struct character *who)
{
    VEC_EACH (struct attacker, attacker, &monster->attackers)
        if (attacker->player == who->actor.id)
            return attacker;
    if (monster->attackers.count == ROSTER_MAX)
        VEC_REMOVE(&monster->attackers, 0);
    struct attacker *attacker = VEC_PUSH(&monster->attackers);
    attacker->player = who->actor.id;
    return attacker;
}

/* The new health is added whole. Were the wounds scaled up too, the first of a relay would be
 * fighting a boss made for one. */
static void grow_boss(struct world *world, const struct floor *floor, struct monster *monster,
                      const struct character *who)
{
    int friends = (int)monster->attackers.count - 1;
    int percent = 100 + friends * world->campaign->tuning.boss_hp_per_friend_percent;
    int growth = percent_of(monster_base_stats(monster).hp, percent) - monster->actor.max_hp;
    if (growth <= 0)
        return;
    monster->actor.max_hp += growth;
    monster->actor.hp += growth;
    news_seen(world, floor,
              (struct report){.kind = "status",
                              .by = &monster->actor,
                              .on = &who->actor,
                              .text = "{By} {by:make} room in the diary for {on}, and {by:grow}."});
}

void wounds_note_attempt(struct world *world, const struct floor *floor, struct monster *monster,
                         const struct character *who)
{
    if (!monster->def->boss || !monster_is_alive(monster) || !crew_counts_players(world))
        return;
    attacker_of(monster, who);
    grow_boss(world, floor, monster, who);
}

static bool is_worse_hurt(const struct character *a, const struct character *b)
{
    return actor_health_percent(&a->actor) < actor_health_percent(&b->actor);
}

/* Under the first rules it healed with one player alone: the worst hurt. Returns whether that is
 * `who`. */
static bool keep_worst_hurt(const struct world *world, struct monster *monster,
                            const struct character *who)
{
    VEC_EACH (struct attacker, attacker, &monster->attackers) {
        const struct character *other = world_character(world, attacker->player);
        if (attacker->wounded_it && other && other != who && other->life == LIFE_UP &&
            is_worse_hurt(other, who))
            return false;
        attacker->wounded_it = false;
    }
    return true;
}

void wounds_note_harm(const struct world *world, struct monster *monster,
                      const struct character *who)
{
    if (world_rules_before(world, 2) && !keep_worst_hurt(world, monster, who))
        return;
    struct attacker *attacker = attacker_of(monster, who);
    attacker->wounded_it = true;
    monster->was_fought = monster->def->regroups > 0;
    attacker->regained = who->regained;
    attacker->turn = who->turn;
}

static bool is_still_at_it(const struct world *world, const struct floor *floor,
                           const struct monster *monster, const struct character *who)
{
    const struct engagement *engagement = monster_find_engagement(monster, who->actor.id);
    return character_stands_on(who, floor->number) &&
           (reach_covers(floor, monster, who->actor.pos) ||
            (engagement && engagement->shot_tick == world->tick));
}

/* A friend in its reach excuses a rest only while they are playing, and need the rest more. */
static bool is_kept_busy(const struct world *world, const struct floor *floor,
                         const struct monster *monster, const struct character *rester)
{
    VEC_EACH (const struct attacker, attacker, &monster->attackers) {
        const struct character *who = world_character(world, attacker->player);
        if (attacker->wounded_it && who && is_still_at_it(world, floor, monster, who) &&
            (who == rester || (who->idle <= IDLE_AFTER_ACTIONS && is_worse_hurt(who, rester))))
            return true;
    }
    return false;
}

/* What it regains counts against every attacker's rest, so friends who rest together heal it once.
 */
static void heal_by_share(struct monster *monster, int64_t share)
{
    int64_t max_hp = monster->actor.max_hp;
    int64_t amount = share >= HEALTH_SHARES ? max_hp : share * max_hp / HEALTH_SHARES;
    actor_heal(&monster->actor, (int)amount);
    VEC_EACH (struct attacker, attacker, &monster->attackers) {
        attacker->regained += amount * HEALTH_SHARES / max_hp;
        attacker->wounded_it &= monster->actor.hp < max_hp;
    }
}

static void heal(const struct world *world, const struct floor *floor, struct monster *monster)
{
    VEC_EACH (struct attacker, attacker, &monster->attackers) {
        const struct character *who = world_character(world, attacker->player);
        if (!attacker->wounded_it || !who || who->regained <= attacker->regained)
            continue;
        if (is_kept_busy(world, floor, monster, who))
            attacker->regained = who->regained;
        else
            heal_by_share(monster, who->regained - attacker->regained);
    }
}

void wounds_heal(const struct world *world, struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (monster_is_alive(floor->monsters.at[i]))
            heal(world, floor, floor->monsters.at[i]);
}

/* Waiting at full health, for an ability say, regains nothing but is a rest all the same. */
void wounds_heal_for_time_away(const struct world *world, struct floor *floor,
                               const struct character *who)
{
    if (world_rules_before(world, 2))
        return;
    int turns_to_heal = int_max(world->campaign->tuning.regeneration_turns, 1);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        VEC_EACH (struct attacker, attacker, &monster->attackers) {
            if (attacker->player != who->actor.id || !attacker->wounded_it)
                continue;
            int64_t by_time = (int64_t)(who->turn - attacker->turn) * HEALTH_SHARES / turns_to_heal;
            int64_t by_rest = who->regained - attacker->regained;
            if (!is_kept_busy(world, floor, monster, who))
                heal_by_share(monster, by_time > by_rest ? by_time : by_rest);
            attacker->regained = who->regained;
            attacker->turn = who->turn;
        }
    }
}
