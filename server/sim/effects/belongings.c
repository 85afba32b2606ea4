/* Effects on what a character has: gear, ability, gold and pack. */
#include "server/sim/effects/kinds.h"
#include "server/sim/items/pack.h"

static void improve(const struct touch *touch, enum item_type slot)
{
    struct character *who = actor_character(touch->on);
    struct item *gear = pack_equipped(who, slot);
    if (!gear) {
        touch_report(touch, "item", TONE_PLAIN, "{On} {on:have} no {what} for it to work on.",
                     item_type_names[slot], 0);
        return;
    }
    char name[NAME_BYTES];
    gear->plus = int_min(gear->plus + touch->amount, ITEM_PLUS_MAX);
    item_name(touch->world, gear, name);
    touch_report(touch, "item", TONE_GOOD, "{On} now {on:have} the {what}.", name, 0);
}

void effect_sharpen(const struct touch *touch)
{
    improve(touch, ITEM_WEAPON);
}

void effect_reinforce(const struct touch *touch)
{
    improve(touch, ITEM_ARMOUR);
}

/* By `amount` turns, or wholly where that is 0. */
void effect_recharge(const struct touch *touch)
{
    struct character *who = actor_character(touch->on);
    if (who->cooldown == 0)
        return;
    who->cooldown = touch->amount > 0 ? int_max(who->cooldown - touch->amount, 0) : 0;
    if (who->cooldown == 0)
        news_say(touch->world, who, "status", "Your ability is ready.");
}

/* Null unless a monster is robbing a player who can be robbed. */
static struct character *victim_of(const struct touch *touch)
{
    struct character *who = actor_character(touch->on);
    const struct monster *thief = actor_monster(touch->cause->source);
    return who && thief && monster_is_alive(thief) && character_perk(who, PERK_GRIP) <= 0 ? who
                                                                                          : NULL;
}

static void make_off_with(const struct touch *touch, struct item item)
{
    char phrase[LINE_BYTES];
    item_phrase(touch->world, &item, phrase);
    touch_report(touch, "item", TONE_HARM, "{By} {by:steal} {what} from {on}!", phrase, 0);
    item_list *stolen = &actor_monster(touch->cause->source)->stolen;
    *VEC_PUSH(stolen) = item;
}

void effect_steal_gold(const struct touch *touch)
{
    struct character *who = victim_of(touch);
    if (!who || who->gold == 0)
        return;
    int gold = int_clamp(percent_of(who->gold, touch->amount), 1, who->gold);
    who->gold -= gold;
    make_off_with(touch, item_create(touch->world, NULL, gold));
}

void effect_steal_item(const struct touch *touch)
{
    struct character *who = victim_of(touch);
    struct item *item = who ? pack_random_loose(touch->world, who) : NULL;
    if (item)
        make_off_with(touch, pack_take(touch->world, who, item, 1));
}
