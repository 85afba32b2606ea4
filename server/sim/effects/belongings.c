/* Effects on what a character has: gear, ability, gold and pack. */
#include "common/base/str.h"
#include "server/sim/building/layers.h"
#include "server/sim/effects/kinds.h"
#include "server/sim/items/cases.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"

static void improve(const struct impact *impact, enum item_type slot)
{
    struct character *who = actor_character(impact->on);
    struct item *gear = pack_equipped(who, slot);
    if (!gear) {
        impact_report(impact, "item", TONE_PLAIN, "{On} {on:have} no {what} for it to work on.",
                      item_type_names[slot], 0);
        return;
    }
    char name[NAME_BYTES];
    gear->plus = int_min(gear->plus + impact->amount, ITEM_PLUS_MAX);
    item_name(impact->world, gear, name);
    impact_report(impact, "item", TONE_GOOD, "{On} now {on:have} the {what}.", name, 0);
}

void effect_sharpen(const struct impact *impact)
{
    improve(impact, ITEM_WEAPON);
}

void effect_reinforce(const struct impact *impact)
{
    improve(impact, ITEM_ARMOUR);
}

/* By `amount` turns, or wholly where that is 0. */
void effect_recharge(const struct impact *impact)
{
    struct character *who = actor_character(impact->on);
    if (who->cooldown == 0)
        return;
    who->cooldown = impact->amount > 0 ? int_max(who->cooldown - impact->amount, 0) : 0;
    if (who->cooldown == 0)
        news_say(impact->world, who, "status", "Your ability is ready.");
}

void effect_offer_prototypes(const struct impact *impact)
{
    cases_offer_prototypes(impact->world, impact->floor, impact->cause->centre, impact->amount);
}

void effect_grant(const struct impact *impact)
{
    const struct item_def *def = &impact->world->campaign->items.at[impact->effect->item];
    if (impact->amount == 0)
        return;
    struct item item = item_create(impact->world, def, item_is_gear(def) ? 1 : impact->amount);
    char phrase[LINE_BYTES];
    item_identify(impact->world, def);
    item_phrase(impact->world, &item, phrase);
    impact_report(impact, "item", TONE_GOOD, "{On} {on:come} by {what}.", phrase, 0);
    pack_receive(impact->world, actor_character(impact->on), item);
}

/* Null unless a monster is robbing a player who can be robbed. */
static struct character *victim_of(const struct impact *impact)
{
    struct character *who = actor_character(impact->on);
    const struct monster *thief = actor_monster(impact->cause->source);
    return who && thief && monster_is_alive(thief) && character_perk(who, PERK_GRIP) <= 0 ? who
                                                                                          : NULL;
}

static void make_off_with(const struct impact *impact, struct item item)
{
    char phrase[LINE_BYTES];
    item_phrase(impact->world, &item, phrase);
    impact_report(impact, "item", TONE_HARM, "{By} {by:steal} {what} from {on}!", phrase, 0);
    item_list *stolen = &actor_monster(impact->cause->source)->stolen;
    *VEC_PUSH(stolen) = item;
}

void effect_steal_gold(const struct impact *impact)
{
    struct character *who = victim_of(impact);
    if (!who || who->gold == 0)
        return;
    int gold = int_clamp(percent_of(who->gold, impact->amount), 1, who->gold);
    who->gold -= gold;
    make_off_with(impact, item_create(impact->world, NULL, gold));
}

void effect_steal_item(const struct impact *impact)
{
    struct character *who = victim_of(impact);
    struct item *item = who ? pack_random_loose(impact->world, who) : NULL;
    if (item)
        make_off_with(impact, pack_take(impact->world, who, item, 1));
}

/* The farthest cell that has the effect's terrain, within twice the range of sight. */
static bool find_pound(const struct impact *impact, struct pos *pound)
{
    enum { CELLS = 2 * FOV_RADIUS_MAX };
    struct pos from = impact->on->pos;
    int farthest = 0;
    for (struct pos pos = {.y = from.y - CELLS}; pos.y <= from.y + CELLS; pos.y++)
        for (pos.x = from.x - CELLS; pos.x <= from.x + CELLS; pos.x++)
            if (pos_distance(from, pos) > farthest &&
                layers_hold(impact->floor, pos, impact->effect->material) &&
                floor_is_open(impact->floor, pos)) {
                farthest = pos_distance(from, pos);
                *pound = pos;
            }
    return farthest > 0;
}

static struct item *first_gear_to_take(const struct character *who)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        struct item *gear = pack_equipped(who, (enum item_type)slot);
        if (gear && !gear->bound)
            return gear;
    }
    return NULL;
}

/* With nowhere to send it, the monster keeps it, as a thief does. */
void effect_impound(const struct impact *impact)
{
    struct character *who = victim_of(impact);
    struct item *gear = who ? first_gear_to_take(who) : NULL;
    if (!gear)
        return;
    struct item taken = pack_take(impact->world, who, gear, 1);
    character_refresh(who);
    struct pos pound;
    if (!find_pound(impact, &pound)) {
        make_off_with(impact, taken);
        return;
    }
    char name[NAME_BYTES];
    char words[LINE_BYTES];
    item_name(impact->world, &taken, name);
    STR_FORMAT(words, "%s. It goes to the far %s", name,
               impact->world->campaign->materials.at[impact->effect->material].name);
    impact_report(impact, "item", TONE_HARM, "{By} {by:relieve} {on} of the {what}.", words, 0);
    taken.seen = true;
    floor_add_item(impact->floor, taken, pound);
    sight_learn(impact->floor, pound, code_of_item(taken.def));
}
