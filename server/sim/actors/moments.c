#include "server/sim/actors/moments.h"

#include "common/base/str.h"
#include "server/sim/actors/death.h"

/* What a deed is worth before its particulars. Each also gains its floor's number, so that of two
 * alike the later one is told. */
enum {
    WORTH_KILL_MAX = 15,
    WORTH_TICKET = 25,
    WORTH_PAY_OFF = 26,
    WORTH_OF_DAMAGE_MAX = 25,
    WORTH_PER_KILL_IN_STREAK = 8,
    WORTH_PER_KILL_BY_BUILDING = 18,
    WORTH_ESCAPE = 40,
    WORTH_RESCUE = 55,
    WORTH_BOSS = 70,
};

enum { STREAK_GAP_TURNS = 2, STREAK_MIN = 3, STREAK_MAX = 99, NARROW_HEALTH_PERCENT = 15 };

__attribute__((format(printf, 3, 4))) static void offer(struct character *who, int worth,
                                                        const char *format, ...)
{
    worth += who->floor;
    if (worth <= who->moments.worth)
        return;
    struct buf deed = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&deed, format, args);
    va_end(args);
    who->moments.worth = worth;
    STR_FORMAT(who->moments.best, "%s, on floor %d.", buf_text(&deed), who->floor);
    buf_free(&deed);
}

/* 0 unless they are on their feet and nearly spent. */
static int escape_worth(const struct character *who)
{
    int margin = NARROW_HEALTH_PERCENT - actor_health_percent(&who->actor);
    return who->life == LIFE_UP && margin >= 0 ? WORTH_ESCAPE + 2 * margin : 0;
}

static void extend_streak(struct character *killer, const struct monster *monster)
{
    struct moments *moments = &killer->moments;
    if (killer->turn - moments->streak_turn > STREAK_GAP_TURNS || moments->streak == STREAK_MAX)
        moments->streak = moments->streak_by_building = 0;
    moments->streak_turn = killer->turn;
    moments->streak++;
    moments->streak_by_building += monster->met_building;

    int by_building = moments->streak_by_building;
    if (by_building > 1)
        offer(killer, WORTH_PER_KILL_BY_BUILDING * by_building,
              "Turned the building on %d monsters in a row", by_building);
    if (moments->streak >= STREAK_MIN)
        offer(killer, WORTH_PER_KILL_IN_STREAK * moments->streak, "Saw off %d monsters in a row",
              moments->streak);
}

static bool is_hunted(const struct floor *floor, const struct character *who)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (monster_is_alive(monster) && monster->mood == MOOD_HUNTING &&
            monster->quarry == who->actor.id)
            return true;
    }
    return false;
}

void moments_note_kill(struct character *killer, const struct floor *floor,
                       const struct monster *monster)
{
    const char *name = monster->def->name;
    int worth = int_min(1 + monster_worth(monster) / 4, WORTH_KILL_MAX);
    if (monster->def->boss)
        offer(killer, WORTH_BOSS, "Felled the %s", name);
    else if (monster->met_building)
        offer(killer, worth + WORTH_KILL_MAX / 2, "Arranged an accident for the %s", name);
    else
        offer(killer, worth, "Got the better of the %s", name);
    extend_streak(killer, monster);

    int escape = escape_worth(killer);
    if (escape && killer->fighting && !is_hunted(floor, killer))
        offer(killer, escape + (monster->def->boss ? WORTH_BOSS : 0),
              "Beat the %s with %d health to spare", name, killer->actor.hp);
}

void moments_note_rescue(const struct world *world, struct character *rescuer,
                         const struct character *fallen)
{
    int spare = death_rescue_turns(world, fallen);
    offer(rescuer, WORTH_RESCUE + (RESCUE_TURNS - spare) / 2, "Revived %s with %d turn%s to spare",
          fallen->name, spare, spare == 1 ? "" : "s");
}

void moments_note_pay_off(struct character *partner, struct character *who,
                          const struct monster *monster, int damage)
{
    int worth = WORTH_PAY_OFF + int_min(damage / 3, WORTH_OF_DAMAGE_MAX);
    offer(partner, worth, "Set the %s up for %s", monster->def->name, who->name);
    offer(who, worth, "Cashed in %s's set-up for %d damage", partner->name, damage);
}

void moments_note_stairs(struct character *who)
{
    if (who->fighting && escape_worth(who))
        offer(who, escape_worth(who), "Made the stairs with %d health left", who->actor.hp);
}

void moments_note_ticket(struct character *who, const char *title)
{
    offer(who, WORTH_TICKET, "Closed the ticket \"%s\"", title);
}
