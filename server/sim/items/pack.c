#include "server/sim/items/pack.h"

#include "server/sim/party/crew.h"
#include "server/sim/world/script.h"

struct item *pack_find(const struct character *who, int id)
{
    VEC_EACH (struct item, item, &who->pack)
        if (item->id == id)
            return item;
    return NULL;
}

struct item *pack_find_def(const struct character *who, const struct item_def *def)
{
    VEC_EACH (struct item, item, &who->pack)
        if (item->def == def)
            return item;
    return NULL;
}

struct item *pack_find_type(const struct character *who, enum item_type type)
{
    VEC_EACH (struct item, item, &who->pack)
        if (item->def->type == type)
            return item;
    return NULL;
}

struct item *pack_equipped(const struct character *who, enum item_type slot)
{
    VEC_EACH (struct item, item, &who->pack)
        if (item->equipped && item->def->type == slot)
            return item;
    return NULL;
}

struct item *pack_random_loose(struct world *world, const struct character *who)
{
    struct item *chosen = NULL;
    int candidates = 0;
    VEC_EACH (struct item, item, &who->pack) {
        if (item->equipped || item->bound || item->def->type == ITEM_KEY)
            continue;
        if (rng_below(&world->rng, ++candidates) == 0)
            chosen = item;
    }
    return chosen;
}

/* A launcher's own, else the plainest, so that nothing rare is spent by habit. */
struct item *pack_ammunition(const struct character *who)
{
    const struct item *weapon = pack_equipped(who, ITEM_WEAPON);
    struct item *choice = NULL;
    if (weapon && weapon->def->ammo != DEF_NONE)
        choice = pack_find_def(who, &who->campaign->items.at[weapon->def->ammo]);
    if (choice)
        return choice;
    VEC_EACH (struct item, item, &who->pack)
        if (item->def->type == ITEM_MISSILE &&
            (!choice || item->def->effects.count < choice->def->effects.count))
            choice = item;
    return choice;
}

struct item pack_take(struct world *world, struct character *who, struct item *item, int count)
{
    struct item taken = item_take(world, &who->pack, item, count);
    if (crew_gear_is_on_loan(world, who, taken.def))
        taken.issued_to = who->actor.id;
    return taken;
}

static struct item *stack_for(const struct character *who, const struct item *item)
{
    VEC_EACH (struct item, stack, &who->pack)
        if (items_stack(stack, item))
            return stack;
    return NULL;
}

bool pack_has_room(const struct character *who, const struct item *item)
{
    return !item->def || (int)who->pack.count < who->pack_room || stack_for(who, item);
}

void pack_stow(struct character *who, struct item item)
{
    item.seen = true;
    item.issued_to = 0;
    item.loot = item.dropped = false;
    item.dropper = 0;
    if (!item.def) {
        who->gold = capped_sum(who->gold, item.count);
        return;
    }
    struct item *stack = stack_for(who, &item);
    if (stack)
        stack->count += item.count;
    else
        *VEC_PUSH(&who->pack) = item;
}

void pack_receive(struct world *world, struct character *who, struct item item)
{
    if (pack_has_room(who, &item)) {
        pack_stow(who, item);
        return;
    }
    news_say(world, who, "item", "Your pack is full, so it lands at your feet.");
    item.seen = true;
    floor_add_item(world_floor_of(world, who), item, who->actor.pos);
}

void pack_equip(struct character *who, struct item *gear)
{
    struct item *worn = pack_equipped(who, gear->def->type);
    if (worn)
        worn->equipped = false;
    gear->equipped = true;
    character_refresh(who);
}

static bool is_dealt(const struct item *item)
{
    return item->loot && item->def;
}

static bool is_anothers(const struct world *world, const struct character *who,
                        const struct item *item)
{
    if (item->owner)
        return item->owner != who->actor.id;
    if (!item->issued_to || item->issued_to == who->actor.id)
        return false;
    const struct character *holder = world_character(world, item->issued_to);
    return !holder || crew_gear_is_on_loan(world, holder, item->def);
}

static bool shares_in_finds(const struct world *world, const struct character *who,
                            const struct character *finder)
{
    return character_is_on(who, finder->floor) ||
           (character_is_alive(who) && crew_has(world_floor_of(world, finder), who));
}

struct character *pack_recipient(const struct world *world, struct character *finder,
                                 const struct item *item)
{
    if (is_anothers(world, finder, item))
        return NULL;
    struct character *best = pack_has_room(finder, item) ? finder : NULL;
    if (!is_dealt(item))
        return best;
    WORLD_EACH_CHARACTER (who, world)
        if (shares_in_finds(world, who, finder) && pack_has_room(who, item) &&
            (!best || who->loot_received < best->loot_received))
            best = who;
    return best;
}

/* What will not divide goes to the finder. */
static void split_gold(struct world *world, struct character *finder, struct item pile)
{
    int sharers = 0;
    WORLD_EACH_CHARACTER (who, world)
        sharers += shares_in_finds(world, who, finder);
    int share = pile.loot && sharers > 1 ? pile.count / sharers : 0;
    news_heard(world, world_floor_of(world, finder),
               (struct report){.kind = "item",
                               .by = &finder->actor,
                               .text = share ? "{By} {by:find} {number} gold, and {by:split} it."
                                             : "{By} {by:find} {number} gold.",
                               .number = pile.count});
    WORLD_EACH_CHARACTER (who, world) {
        if (who != finder && shares_in_finds(world, who, finder)) {
            who->gold = capped_sum(who->gold, share);
            pile.count -= share;
        }
    }
    pack_receive(world, finder, pile);
}

void pack_share_out(struct world *world, struct character *finder, struct item item)
{
    if (!item.def) {
        split_gold(world, finder, item);
        return;
    }
    struct character *recipient = pack_recipient(world, finder, &item);
    if (!recipient)
        recipient = finder;
    else
        recipient->loot_received += is_dealt(&item);
    char phrase[LINE_BYTES];
    item_phrase(world, &item, phrase);
    news_heard(world, world_floor_of(world, finder),
               (struct report){.kind = "item",
                               .tone = TONE_GOOD,
                               .by = &finder->actor,
                               .on = &recipient->actor,
                               .what = phrase,
                               .text = recipient == finder
                                           ? "{By} {by:get} {what}."
                                           : "{By} {by:find} {what}, which goes to {on}."});
    pack_receive(world, recipient, item);
}

int pack_pick_up(struct world *world, struct character *who, bool on_purpose)
{
    item_list *items = &world_floor_of(world, who)->items;
    char left[LINE_BYTES] = "";
    bool full = false;
    bool on_loan = false;
    int found = 0;
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++) {
        struct item item = items->at[i];
        bool here = pos_equal(item.pos, who->actor.pos);
        bool wanted = here && (on_purpose || item.dropper != who->actor.id);
        found += here;
        if (wanted && is_anothers(world, who, &item)) {
            on_loan = true;
            items->at[kept++] = item;
            continue;
        }
        if (wanted && pack_recipient(world, who, &item)) {
            script_note_pick_up(world, who, item.def, item.pos);
            pack_share_out(world, who, item);
            continue;
        }
        if (here && !wanted)
            item_phrase(world, &item, left);
        full |= wanted;
        items->at[kept++] = item;
    }
    items->count = kept;
    if (*left)
        news_to(world, who,
                (struct report){.kind = "item",
                                .text = "You dropped {what} here. Search to take it back.",
                                .what = left});
    if (on_loan)
        news_say(world, who, "item", "That is signed out to a colleague. You leave it.");
    if (full)
        news_say(world, who, "item", "Your pack is full. Drop something to make room.");
    return found;
}
