#include "server/sim/view/opening.h"

#include "common/base/str.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/shoving.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"

/* One way that the player could act. */
struct reach {
    const struct floor *floor;
    const struct character *who;
    enum dir dir;
    struct pos pos;
    const struct monster *foe; /* On that cell, or null. */
};

static enum stimulus stimulus_of(enum effect_kind kind)
{
    switch (kind) {
    case EFFECT_IGNITE:
        return STIMULUS_BURNED;
    case EFFECT_ARC:
        return STIMULUS_SHOCKED;
    case EFFECT_JOLT:
        return STIMULUS_STRUCK;
    default:
        return STIMULUS_NONE;
    }
}

/* What lies there that the weapon would light or arc through, or null. */
static const char *set_off_by_weapon(const struct reach *reach)
{
    const struct item *weapon = pack_equipped(reach->who, ITEM_WEAPON);
    if (!weapon)
        return NULL;
    VEC_EACH (const struct effect, effect, &weapon->def->effects)
        LAYERS_EACH (def, reach->floor, reach->pos)
            if (def->reactions[stimulus_of(effect->kind)].exists ||
                (effect->kind == EFFECT_ARC && def->conducts))
                return def->name;
    return NULL;
}

static bool works_on_terrain(const effect_list *effects)
{
    VEC_EACH (const struct effect, effect, effects)
        if (effect->kind == EFFECT_SPILL || stimulus_of(effect->kind))
            return true;
    return false;
}

static bool tell_blow(const struct reach *reach, char summary[NAME_BYTES])
{
    if (!reach->foe)
        return false;
    const struct monster_def *def = reach->foe->def;
    const char *name = set_off_by_weapon(reach);
    if (!name && (works_on_terrain(&def->on_hurt) || works_on_terrain(&def->on_death)))
        name = def->name;
    if (name)
        str_format(summary, NAME_BYTES, "A blow may set off the %s", name);
    return name;
}

/* What the player knows to be waiting for the monster on that cell, or null. */
static const char *peril_at(const struct reach *reach, struct pos pos)
{
    const struct floor *floor = reach->floor;
    const struct material_def *danger = layers_danger(floor, pos);
    if (!floor_marked(floor, pos, MARK_IN_SIGHT))
        return NULL;
    if (danger)
        return contact_touches(floor, &reach->foe->actor, danger) ? danger->name : NULL;
    return code_def_known(floor, pos)->dangerous && !reach->foe->def->flies
               ? code_name_known(floor, pos)
               : NULL;
}

static bool tell_shove(const struct reach *reach, char summary[NAME_BYTES])
{
    const struct floor *floor = reach->floor;
    const struct monster *foe = reach->foe;
    if (!foe || !shoving_can_move(&foe->actor) || foe->actor.status[STATUS_BRACED])
        return false;
    struct pos behind = pos_step(reach->pos, reach->dir);
    const struct material_def *object = layers_at(floor, behind, LAYER_OBJECT);
    const char *name = NULL;
    if (floor_is_free(floor, behind))
        name = peril_at(reach, shoving_slide_end(floor, &foe->actor, behind, reach->dir));
    else if (object && object->reactions[STIMULUS_STRUCK].exists &&
             floor_marked(floor, behind, MARK_IN_SIGHT))
        name = object->name;
    if (name)
        str_format(summary, NAME_BYTES, "Shove: %s into %s", foe->def->name, name);
    return name;
}

static bool tell_push(const struct reach *reach, char summary[NAME_BYTES])
{
    const struct material_def *roller = shoving_roller_at(reach->floor, reach->pos);
    if (!roller)
        return false;
    struct pos ahead = reach->pos;
    shoving_roll_end(reach->floor, reach->pos, reach->dir, &ahead);
    const struct monster *rammed = floor_monster_at(reach->floor, ahead);
    if (!rammed || !floor_marked(reach->floor, ahead, MARK_IN_SIGHT))
        return false;
    str_format(summary, NAME_BYTES, "Push: %s into %s", roller->name, rammed->def->name);
    return true;
}

/* A plain attack on it would fail the ticket. */
static void tell_wanted(const struct floor *floor, const struct character *who,
                        char summary[NAME_BYTES])
{
    for (size_t i = 0; floor->ticket.status == TICKET_OPEN && i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (monster->actor.id == floor->ticket.subject && sight_has_monster(who, monster))
            str_format(summary, NAME_BYTES, "Leave the wanted %s to the building",
                       monster->def->name);
    }
}

void opening_summarise(const struct floor *floor, const struct character *who,
                       char summary[NAME_BYTES])
{
    struct reach reaches[DIR_COUNT];
    int count = 0;
    summary[0] = '\0';
    if (floor->campaign->materials.count == 0 || !character_stands_on(who, floor->number))
        return;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos pos = pos_step(who->actor.pos, dir);
        if (floor_marked(floor, pos, MARK_ACTOR | MARK_OBJECT))
            reaches[count++] = (struct reach){floor, who, dir, pos, floor_monster_at(floor, pos)};
    }
    for (int i = 0; i < count; i++)
        if (tell_blow(&reaches[i], summary))
            return;
    for (int i = 0; i < count; i++)
        if (tell_shove(&reaches[i], summary) || tell_push(&reaches[i], summary))
            return;
    tell_wanted(floor, who, summary);
}
