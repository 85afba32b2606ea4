#include "server/sim/effects/kinds.h"

#include "common/base/str.h"
#include "server/sim/time/reach.h"

#define WITHOUT_NAME(name, kind, start, end) .nature = (kind), .before = (start), .after = (end)

static const struct effect_def effect_defs[EFFECT_KIND_COUNT] = {
#define EFFECT(id, name, function, kind, start, end)                                               \
    [EFFECT_##id] = {.apply = (function), WITHOUT_NAME(name, kind, start, end)},
#define STATUS(id, effect, ...)                                                                    \
    [EFFECT_MAKE_##id] = {.apply = effect_status, .status = STATUS_##id, WITHOUT_NAME effect},
#include "server/sim/definitions/effects.def"
#include "server/sim/definitions/statuses.def"
#undef EFFECT
#undef STATUS
};

bool effect_needs_amount(enum effect_kind kind)
{
    return effect_defs[kind].after != NULL;
}

bool effect_is_harmful(enum effect_kind kind)
{
    return effect_defs[kind].nature == NATURE_HARMFUL;
}

bool effect_is_of_place(enum effect_kind kind)
{
    return effect_defs[kind].nature == NATURE_OF_PLACE;
}

typedef VEC(struct actor *) actor_list;

/* In the units of work.h: to find whom an effect reaches, and to work it on one of them. */
enum { GATHER_WORK = 2000, IMPACT_WORK = 200, CELL_WORK = 10 };

void impact_report(const struct impact *impact, const char *kind, enum tone tone, const char *text,
                   const char *what, int number)
{
    if (!floor_marked(impact->floor, impact->on->pos, MARK_IN_SIGHT))
        return;
    news_seen(impact->world, impact->floor,
              (struct report){.kind = kind,
                              .tone = tone,
                              .text = text,
                              .by = impact->cause->source,
                              .on = impact->on,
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
    fov_cast_through_gas(&area, floor->tiles, floor->size, cause->centre, FOV_RADIUS_MAX);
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

static void leave_out_target(const struct cause *cause, actor_list *actors)
{
    size_t kept = 0;
    for (size_t i = 0; i < actors->count; i++)
        if (actors->at[i] != cause->target && actors->at[i]->hp > 0)
            actors->at[kept++] = actors->at[i];
    actors->count = kept;
}

/* Ties go to the earliest in the list, so that replays agree. */
static void keep_nearest(struct pos centre, size_t count, actor_list *actors)
{
    for (size_t place = 0; place < count && place < actors->count; place++) {
        for (size_t i = place + 1; i < actors->count; i++) {
            struct actor *rival = actors->at[i];
            if (pos_distance_squared(centre, rival->pos) >=
                pos_distance_squared(centre, actors->at[place]->pos))
                continue;
            actors->at[i] = actors->at[place];
            actors->at[place] = rival;
        }
    }
    if (actors->count > count)
        actors->count = count;
}

/* A trap bites only the one who stepped on it. */
static actor_list gather(const struct effect *effect, const struct cause *cause)
{
    actor_list actors = {0};
    struct actor *one = cause->source && effect->aim == AIM_SELF ? cause->source : cause->target;
    if (cause->source && effect->aim >= AIM_FOES)
        gather_area(effect, cause, &actors);
    else if (one)
        *VEC_PUSH(&actors) = one;
    if (cause->source && effect->aim >= AIM_OTHERS)
        leave_out_target(cause, &actors);
    if (effect->aim == AIM_NEAREST)
        keep_nearest(cause->centre, (size_t)effect->count, &actors);
    return actors;
}

static bool may_reach(const struct cause *cause, enum effect_nature nature, struct actor *on)
{
    const struct character *who = actor_character(on);
    if (who ? !character_stands_on(who, cause->floor->number)
            : on->hp == 0 || nature == NATURE_OF_PLAYER)
        return false;
    if (!cause->source)
        return pos_equal(on->pos, cause->centre);
    if (cause->source->is_monster == on->is_monster)
        return (cause->source == on && !(who && who->is_firing_cover)) ||
               (nature != NATURE_HOSTILE && nature != NATURE_HARMFUL);
    return !who || who->exposed;
}

static const struct character *standoff_of(const struct cause *cause, enum effect_nature nature,
                                           struct actor *on)
{
    const struct character *who = actor_character(cause->source);
    if (nature != NATURE_HARMFUL || !who || !on->is_monster)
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
    case EFFECT_STRIKE:
    case EFFECT_CHARGE:
    case EFFECT_LEAP:
    case EFFECT_SWAP:
        return GATHER_WORK + floor->monsters.count;
    default:
        return IMPACT_WORK;
    }
}

static void impact_on_actor(const struct impact *impact)
{
    const struct effect_def *def = impact->def;
    struct character *who = actor_character(impact->cause->source);
    struct monster *monster = actor_monster(impact->on);
    if (!may_reach(impact->cause, def->nature, impact->on) ||
        !work_afford(impact->world, WORK_EFFECTS, work_of(impact->effect, impact->floor)) ||
        standoff_of(impact->cause, def->nature, impact->on))
        return;
    if (who && monster && def->nature == NATURE_HARMFUL)
        reach_note_harm(impact->world, impact->floor, monster, who);
    if (who && monster && who->life == LIFE_UP && impact->effect->kind != EFFECT_FORGET)
        monster_disturb(impact->world, impact->floor, monster, who);
    if (!monster && (def->nature == NATURE_HOSTILE || def->nature == NATURE_HARMFUL))
        actor_character(impact->on)->harmed = true;
    if (monster && impact->cause->material && def->nature != NATURE_KIND)
        monster->met_building = true;
    if (impact->effect->aim == AIM_NEAREST && impact->effect->kind == EFFECT_HARM)
        news_seen(impact->world, impact->floor,
                  (struct report){
                      .kind = "missile", .from = &impact->cause->centre, .at = &impact->on->pos});
    def->apply(impact);
}

void effects_apply(const effect_list *effects, const struct cause *cause)
{
    const struct character *who = actor_character(cause->source);
    VEC_EACH (const struct effect, effect, effects) {
        const struct effect_def *def = &effect_defs[effect->kind];
        struct impact impact = {.cause = cause,
                                .effect = effect,
                                .def = def,
                                .world = cause->world,
                                .floor = cause->floor,
                                .amount = amount_at(effect, who ? who->level : cause->level)};
        if (effect->chance < 100 && !rng_percent(&cause->world->rng, effect->chance))
            continue;
        if (!work_afford(cause->world, WORK_EFFECTS,
                         GATHER_WORK + 3 * cause->floor->monsters.count))
            return;
        if (def->nature == NATURE_OF_PLACE) {
            def->apply(&impact);
            continue;
        }
        actor_list actors = gather(effect, cause);
        for (size_t i = 0; i < actors.count; i++) {
            impact.on = actors.at[i];
            impact_on_actor(&impact);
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

void effects_describe_amount(int amount, const char *after, struct buf *text)
{
    size_t unit_bytes = strlen(" turn");
    bool has_unit = strncmp(after, " turns", unit_bytes + 1) == 0 ||
                    strncmp(after, " cells", unit_bytes + 1) == 0;
    if (amount == 1 && has_unit)
        buf_format(text, "1%.*s%s", (int)unit_bytes, after, after + unit_bytes + 1);
    else
        buf_format(text, "%d%s", amount, after);
}

static void describe_aim(const struct effect *effect, struct buf *text)
{
    if (effect->aim == AIM_NEAREST && effect->count > 1)
        buf_format(text, " (the nearest %d within %d)", effect->count, effect->radius);
    else if (effect->aim >= AIM_FOES)
        buf_format(text, " (%s within %d)", effect_aim_names[effect->aim], effect->radius);
    else if (effect->aim == AIM_SELF && effect_defs[effect->kind].nature < NATURE_OF_PLAYER)
        buf_add_text(text, " (self)");
}

void effects_describe(const effect_list *effects, const struct campaign *campaign, int level,
                      struct buf *text)
{
    VEC_EACH (const struct effect, effect, effects) {
        const struct effect_def *def = &effect_defs[effect->kind];
        int amount = amount_at(effect, level);
        buf_format(text, " %s", def->before);
        if (def->after)
            effects_describe_amount(amount, def->after, text);
        if (effect->monster != DEF_NONE)
            buf_format(text, " (%s)", campaign->monsters.at[effect->monster].name);
        if (effect->material != DEF_NONE)
            buf_format(text,
                       effect->kind == EFFECT_IMPOUND   ? " (to the %s)"
                       : effect->kind == EFFECT_REPLACE ? " (%s)"
                                                        : " with %s",
                       campaign->materials.at[effect->material].name);
        if (def->nature == NATURE_OF_PLACE && effect->radius > 0)
            buf_format(text, " within %d", effect->radius);
        if (effect->kind == EFFECT_RECHARGE && amount > 0) {
            buf_add_text(text, " by ");
            effects_describe_amount(amount, " turns", text);
        }
        if (effect->kind == EFFECT_GRANT)
            buf_format(text, " (%s)", campaign->items.at[effect->item].name);
        describe_aim(effect, text);
        if (effect->chance < 100)
            buf_format(text, ", %d%% of the time", effect->chance);
        buf_add_char(text, '.');
    }
}
