#include "server/sim/effects/kinds.h"

#include "common/base/str.h"
#include "server/sim/reach.h"

enum nature {
    KIND,      /* It may reach anyone. */
    HOSTILE,   /* It reaches foes, and whoever brings it on themselves. */
    HARMFUL,   /* Hostile, and subject to the stand-off. */
    OF_PLAYER, /* It means nothing to a monster. */
    OF_PLACE,  /* It happens once, at the centre. */
};

struct effect_def {
    effect_fn *apply;
    enum nature nature;
    const char *before; /* Its description. With `after`, the amount goes between them. */
    const char *after;
};

static const struct effect_def effect_defs[EFFECT_KIND_COUNT] = {
    [EFFECT_HEAL] = {effect_heal, KIND, "Heals ", "% of full health"},
    [EFFECT_CURE] = {effect_cure, KIND, "Cures poison, confusion, blindness and slowness", NULL},
    [EFFECT_HARM] = {effect_harm, HARMFUL, "Strikes with an attack of ", ""},
    [EFFECT_POISON] = {effect_status, HARMFUL, "Poisons for ", " turns"},
    [EFFECT_STUN] = {effect_status, HOSTILE, "Stuns for ", " turns"},
    [EFFECT_CONFUSE] = {effect_status, HOSTILE, "Confuses for ", " turns"},
    [EFFECT_BLIND] = {effect_status, HOSTILE, "Blinds for ", " turns"},
    [EFFECT_HASTE] = {effect_status, KIND, "Doubles speed for ", " turns"},
    [EFFECT_SLOW] = {effect_status, HOSTILE, "Halves speed for ", " turns"},
    [EFFECT_SHIELD] = {effect_status, KIND, "More than doubles defence for ", " turns"},
    [EFFECT_VIGOUR] = {effect_vigour, OF_PLAYER, "Raises maximum health by ", " for good"},
    [EFFECT_MIGHT] = {effect_might, OF_PLAYER, "Raises attack by ", " for good"},
    [EFFECT_GRACE] = {effect_grace, OF_PLAYER, "Raises agility by ", " for good"},
    [EFFECT_TELEPORT] = {effect_teleport, HOSTILE, "Teleports to somewhere else on the floor",
                         NULL},
    [EFFECT_MAP] = {effect_map, OF_PLAYER, "Maps the floor", NULL},
    [EFFECT_REVEAL] = {effect_reveal, OF_PLAYER, "Shows traps and hidden doors within ", " cells"},
    [EFFECT_IDENTIFY] = {effect_identify, OF_PLAYER, "Identifies everything in the pack", NULL},
    [EFFECT_SHARPEN] = {effect_sharpen, OF_PLAYER, "Adds ", " to the attack of the weapon in hand"},
    [EFFECT_REINFORCE] = {effect_reinforce, OF_PLAYER, "Adds ",
                          " to the defence of the armour worn"},
    [EFFECT_RECHARGE] = {effect_recharge, OF_PLAYER, "Recharges abilities", NULL},
    [EFFECT_FRIGHTEN] = {effect_frighten, HOSTILE, "Frightens for ", " turns"},
    [EFFECT_SLEEP] = {effect_sleep, HOSTILE, "Puts to sleep", NULL},
    [EFFECT_TAUNT] = {effect_taunt, HOSTILE, "Draws monsters away from friends", NULL},
    [EFFECT_MARK] = {effect_status, HOSTILE, "Marks for ",
                     " turns: blows land, half as hard again"},
    [EFFECT_PUSH] = {effect_push, HOSTILE, "Pushes back by ", ""},
    [EFFECT_PULL] = {effect_pull, HOSTILE, "Pulls close", NULL},
    [EFFECT_ALARM] = {effect_alarm, OF_PLACE, "Wakes monsters within ", " cells"},
    [EFFECT_SUMMON] = {effect_summon, OF_PLACE, "Summons ", " of a kind"},
    [EFFECT_SPLIT] = {effect_split, KIND, "Splits in two", NULL},
    [EFFECT_STEAL_GOLD] = {effect_steal_gold, HOSTILE, "Steals ", "% of your gold"},
    [EFFECT_STEAL_ITEM] = {effect_steal_item, HOSTILE, "Steals from your pack", NULL},
};

typedef VEC(struct actor *) actor_list;

/* In the units of work.h: to find whom an effect reaches, and to work it on one of them. */
enum { GATHER_WORK = 2000, TOUCH_WORK = 200, CELL_WORK = 10 };

void touch_report(const struct touch *touch, const char *kind, enum tone tone, const char *text,
                  const char *what, int number)
{
    if (!floor_marked(touch->floor, touch->on->pos, MARK_IN_SIGHT))
        return;
    news_seen(touch->world, touch->floor,
              (struct report){.kind = kind,
                              .tone = tone,
                              .text = text,
                              .by = touch->cause->source,
                              .on = touch->on,
                              .what = what,
                              .number = number});
}

static int amount_at(const struct effect *effect, int level)
{
    return int_max(capped_sum(effect->amount, percent_of(effect->per_level, 100 * level)), 0);
}

static void gather_area(const struct effect *effect, const struct cause *cause, actor_list *actors)
{
    const struct floor *floor = cause->floor;
    int radius = int_min(effect->radius, FOV_RADIUS_MAX);
    struct fov area;
    fov_cast(&area, floor->tiles, floor->size, cause->centre, FOV_RADIUS_MAX);
    if (cause->source->is_monster == (effect->aim == AIM_FRIENDS)) {
        for (size_t i = 0; i < floor->monsters.count; i++)
            *VEC_PUSH(actors) = &floor->monsters.at[i]->actor;
    } else {
        WORLD_EACH_CHARACTER (who, cause->world)
            *VEC_PUSH(actors) = &who->actor;
    }
    size_t kept = 0;
    for (size_t i = 0; i < actors->count; i++)
        if (pos_distance(actors->at[i]->pos, cause->centre) <= radius &&
            fov_holds(&area, actors->at[i]->pos))
            actors->at[kept++] = actors->at[i];
    actors->count = kept;
}

/* A trap bites only the one who stepped on it. */
static actor_list gather(const struct effect *effect, const struct cause *cause)
{
    actor_list actors = {0};
    struct actor *one = cause->source && effect->aim == AIM_SELF ? cause->source : cause->target;
    if (cause->source && (effect->aim == AIM_FOES || effect->aim == AIM_FRIENDS))
        gather_area(effect, cause, &actors);
    else if (one)
        *VEC_PUSH(&actors) = one;
    return actors;
}

static bool may_reach(const struct cause *cause, enum nature nature, struct actor *on)
{
    const struct character *who = actor_character(on);
    if (who ? !character_stands_on(who, cause->floor->number) : on->hp == 0 || nature == OF_PLAYER)
        return false;
    if (!cause->source)
        return pos_equal(on->pos, cause->centre);
    if (cause->source->is_monster == on->is_monster)
        return cause->source == on || (nature != HOSTILE && nature != HARMFUL);
    return !who || who->exposed;
}

static const struct character *standoff_of(const struct cause *cause, enum nature nature,
                                           struct actor *on)
{
    const struct character *who = actor_character(cause->source);
    if (nature != HARMFUL || !who || !on->is_monster)
        return NULL;
    return reach_standoff(cause->world, cause->floor, actor_monster(on), who);
}

static size_t work_of(const struct effect *effect, const struct floor *floor)
{
    switch (effect->kind) {
    case EFFECT_TELEPORT:
    case EFFECT_MAP:
    case EFFECT_REVEAL:
        return CELL_WORK * size_area(floor->size) + floor->features.count + floor->items.count;
    case EFFECT_SUMMON:
    case EFFECT_SPLIT:
    case EFFECT_PUSH:
    case EFFECT_PULL:
        return GATHER_WORK + floor->monsters.count;
    default:
        return TOUCH_WORK;
    }
}

static void touch_actor(const struct touch *touch, const struct effect_def *def)
{
    struct character *who = actor_character(touch->cause->source);
    struct monster *monster = actor_monster(touch->on);
    if (!may_reach(touch->cause, def->nature, touch->on) ||
        !work_afford(touch->world, WORK_EFFECTS, work_of(touch->effect, touch->floor)) ||
        standoff_of(touch->cause, def->nature, touch->on))
        return;
    if (who && monster && def->nature == HARMFUL)
        reach_note_harm(touch->world, touch->floor, monster, who);
    if (who && monster && who->life == LIFE_UP)
        monster_disturb(touch->world, touch->floor, monster, who);
    if (!monster && (def->nature == HOSTILE || def->nature == HARMFUL))
        actor_character(touch->on)->harmed = true;
    def->apply(touch);
}

void effects_apply(const effect_list *effects, const struct cause *cause)
{
    const struct character *who = actor_character(cause->source);
    VEC_EACH (const struct effect, effect, effects) {
        const struct effect_def *def = &effect_defs[effect->kind];
        struct touch touch = {cause,        effect,
                              cause->world, cause->floor,
                              NULL,         amount_at(effect, who ? who->level : cause->level)};
        if (effect->chance < 100 && !rng_percent(&cause->world->rng, effect->chance))
            continue;
        if (!work_afford(cause->world, WORK_EFFECTS,
                         GATHER_WORK + 3 * cause->floor->monsters.count))
            return;
        if (def->nature == OF_PLACE) {
            def->apply(&touch);
            continue;
        }
        actor_list actors = gather(effect, cause);
        for (size_t i = 0; i < actors.count; i++) {
            touch.on = actors.at[i];
            touch_actor(&touch, def);
        }
        VEC_FREE(&actors);
    }
}

const struct character *effects_standoff(const effect_list *effects, const struct cause *cause)
{
    const struct character *friend = NULL;
    VEC_EACH (const struct effect, effect, effects) {
        actor_list actors = gather(effect, cause);
        for (size_t i = 0; i < actors.count && !friend; i++)
            friend = standoff_of(cause, effect_defs[effect->kind].nature, actors.at[i]);
        VEC_FREE(&actors);
    }
    return friend;
}

void effects_describe(const effect_list *effects, const struct campaign *campaign, int level,
                      struct buf *text)
{
    VEC_EACH (const struct effect, effect, effects) {
        const struct effect_def *def = &effect_defs[effect->kind];
        int amount = amount_at(effect, level);
        buf_format(text, " %s", def->before);
        if (def->after)
            buf_format(text, "%d%s", amount,
                       amount == 1 && str_equal(def->after, " turns") ? " turn" : def->after);
        if (effect->monster != DEF_NONE)
            buf_format(text, " (%s)", campaign->monsters.at[effect->monster].name);
        if (effect->aim == AIM_FOES || effect->aim == AIM_FRIENDS)
            buf_format(text, " (%s within %d)", effect_aim_names[effect->aim], effect->radius);
        if (effect->chance < 100)
            buf_format(text, ", %d%% of the time", effect->chance);
        buf_add_char(text, '.');
    }
}
