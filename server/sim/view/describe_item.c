#include "server/sim/effects/effects.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/legend.h"
#include "server/sim/view/describe.h"

/* With `after`, the perk's amount goes between the two. */
static const struct {
    const char *before;
    const char *after;
} perk_texts[PERK_COUNT] = {
    [PERK_CLEAVE] = {"Each swing attacks every monster beside you", NULL},
    [PERK_PIERCE] = {"Each thrust also attacks the monster behind", NULL},
    [PERK_LUNGE] = {"Stepping straight at a monster attacks it at once, ", "% harder"},
    [PERK_SNEAK] = {"You hit ", "% harder on a monster that is not hunting you"},
    [PERK_FLANK] = {"You hit ", "% harder on a monster that a friend stands beside"},
    [PERK_RAGE] = {"You hit ", "% harder at half health or less"},
    [PERK_LEECH] = {"You regain ", "% of the damage that you deal in melee"},
    [PERK_THORNS] = {"Whatever bites you takes ", " damage"},
    [PERK_AIM] = {"Your missiles hit ", "% harder"},
    [PERK_REGENERATION] = {"You heal ", "% faster"},
    [PERK_STEALTH] = {"You are ", "% harder to see and to hear"},
    [PERK_LAMP] = {"You see, and are seen, ", " cells further in the dark"},
    [PERK_SENSE] = {"You notice traps and hidden doors within ", " cells"},
    [PERK_ANTITOXIN] = {"You cannot be poisoned", NULL},
    [PERK_STEADY] = {"You cannot be stunned or confused", NULL},
    [PERK_GRIP] = {"Nothing can be stolen from you", NULL},
    [PERK_TREAD] = {"You spring no hidden traps", NULL},
    [PERK_RECHARGE] = {"Your ability recharges ", "% faster"},
    [PERK_MEDIC] = {"Your healing and reviving do ", "% more"},
    [PERK_INSULATED] = {"Current does nothing to you", NULL},
    [PERK_FIREPROOF] = {"Fire does nothing to you", NULL},
};

static void add_perks(const struct item_def *def, struct buf *text)
{
    for (int perk = 0; perk < PERK_COUNT; perk++) {
        if (!def->perks[perk])
            continue;
        buf_format(text, " %s", perk_texts[perk].before);
        if (perk_texts[perk].after)
            buf_format(text, "%d%s", def->perks[perk], perk_texts[perk].after);
        buf_add_char(text, '.');
    }
}

static void add_change(struct buf *text, const char *what, int before, int after)
{
    if (before != after)
        buf_format(text, " %s %d to %d.", what, before, after);
}

/* Worked out on a stand-in who has only gear, so that the rules' own sums give the answer. */
static struct stats stats_with(const struct character *viewer, const struct item *gear)
{
    struct item worn[SLOT_COUNT];
    struct character model = *viewer;
    model.pack = (item_list){.at = worn};
    for (enum item_type slot = ITEM_WEAPON; (int)slot < SLOT_COUNT; slot++) {
        const struct item *item = slot != gear->def->type ? pack_equipped(viewer, slot)
                                  : gear->equipped        ? NULL
                                                          : gear;
        if (item) {
            worn[model.pack.count] = *item;
            worn[model.pack.count++].equipped = true;
        }
    }
    return character_stats(&model);
}

static void add_comparison(const struct character *viewer, const struct item *gear,
                           struct buf *text)
{
    struct stats now = character_stats(viewer);
    struct stats then = stats_with(viewer, gear);
    const struct item *worn = pack_equipped(viewer, gear->def->type);
    if (gear->equipped)
        buf_add_text(text, "\nEquipped. Without it:");
    else if (worn)
        buf_format(text, "\nIn place of your %s:", worn->def->name);
    else
        buf_add_text(text, "\nIf you equip it:");
    size_t size = text->size;
    if (now.min_attack != then.min_attack || now.max_attack != then.max_attack)
        buf_format(text, " Attack %d-%d to %d-%d.", now.min_attack, now.max_attack, then.min_attack,
                   then.max_attack);
    add_change(text, "Defence", now.defence, then.defence);
    add_change(text, "Agility", now.agility, then.agility);
    add_change(text, "Maximum health", now.hp, then.hp);
    if (text->size == size)
        buf_add_text(text, " Your numbers stay the same.");
}

void describe_item(const struct world *world, const struct character *viewer,
                   const struct item *item, struct buf *text)
{
    const struct item_def *def = item->def;
    if (!def)
        buf_format(text, item->count == 1 ? "A coin, worth %d. " : "A pile, worth %d. ",
                   item->count);
    if (!def || !item_is_known(world, def)) {
        buf_add_text(text, code_defs[code_of_item(def)].text);
        return;
    }
    buf_add_text(text, *def->text ? def->text : "It may matter to somebody.");
    if (*def->drawback)
        buf_format(text, " The catch: %s", def->drawback);
    if (def->type == ITEM_MISSILE)
        buf_format(text, " Thrown, it attacks for %d-%d.",
                   def->stats.min_attack + character_attack_bonus(viewer) / 2,
                   def->stats.max_attack + character_attack_bonus(viewer));
    if (def->ammo != DEF_NONE)
        buf_format(text, " It shoots each %s twice as hard as you could throw it.",
                   world->campaign->items.at[def->ammo].name);
    add_perks(def, text);
    effects_describe(&def->effects, world->campaign, viewer->level, text);
    if (def->on_break.count && item_is_known(world, def)) {
        buf_add_text(text, " Thrown, it also:");
        effects_describe(&def->on_break, world->campaign, viewer->level, text);
    }
    if (item->bound || item->owner)
        buf_add_text(text, " It is signed out to you, and cannot be passed on.");
    if (item_is_gear(def))
        add_comparison(viewer, item, text);
}
