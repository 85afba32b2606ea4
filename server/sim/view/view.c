/* Works out one player's view. It holds nothing that the party has not seen. */
#include <assert.h>

#include "common/base/str.h"
#include "server/sim/actors/death.h"
#include "server/sim/building/contact.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/following.h"
#include "server/sim/party/party.h"
#include "server/sim/party/rescue.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/time/clock.h"
#include "server/sim/training/hooks.h"
#include "server/sim/view/opening.h"
#include "server/sim/view/things.h"

static void fill_map(const struct floor *floor, struct view *view)
{
    uint64_t codes[] = {floor->codes_seen & ~((uint64_t)1 << CODE_UNKNOWN), floor->palette_seen};
    view_set_cells(view, floor->size, floor->memory);
    uint8_t *restrict cells = view->cells;
    VEC_EACH (const uint16_t, index, &floor->in_sight) {
        unsigned code = code_of_cell(floor, *index, false);
        if (code != cells[*index])
            codes[code / CODE_LIMIT] |= (uint64_t)1 << code % CODE_LIMIT;
        cells[*index] = (uint8_t)(code | CELL_IN_SIGHT);
    }
    view->legend.count = 0;
    for (unsigned half = 0; half < 2; half++) {
        for (uint64_t left = codes[half]; left; left &= left - 1) {
            unsigned code = half * CODE_LIMIT + (unsigned)__builtin_ctzll(left);
            const struct code_def *def = code_def_on(floor, code);
            if (!def)
                continue;
            struct legend_entry *entry = VEC_PUSH(&view->legend);
            *entry = def->entry;
            entry->code = (int)code;
        }
    }
}

static bool waits_on_friend(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        if (!things_owes(floor->monsters.at[i], who))
            continue;
        WORLD_EACH_CHARACTER (friend, world)
            if (friend->connected && character_stands_on(friend, who->floor) &&
                clock_awaits(floor->monsters.at[i], friend->actor.id))
                return true;
    }
    return false;
}

/* It rests only on what the view shows anyway, so it betrays no hidden trap or unseen monster. */
static bool steps_are_predictable(const struct character *who, const struct you *you)
{
    for (int status = 0; status < STATUS_COUNT; status++)
        if (who->actor.status[status] && status_defs[status].unpredictable)
            return false;
    return !you->danger && !who->following;
}

static void fill_situation(const struct world *world, const struct character *who, struct you *you)
{
    const struct character *focus = world_focus(world, who);
    if (character_stands_on(who, who->floor)) {
        you->danger = sight_nearest_monster(world_floor_of(world, who), who) != NULL;
        you->low_health = character_is_low(who);
        you->follow_paused = following_is_paused(world, who);
        you->is_proof = contact_spares(world_floor_of(world, who), &who->actor, who->actor.pos);
        you->round_open = waits_on_friend(world, who);
        you->predictable = steps_are_predictable(who, you);
    }
    you->can_shoot = pack_ammunition(who) != NULL;
    you->following = who->following;
    you->covering = who->cover.friend;
    you->can_crawl = who->life == LIFE_DOWN && rescue_may_stir(world, who);
    you->rescue_turns = who->life == LIFE_DOWN ? death_rescue_turns(world, who) : 0;
    you->focus = focus ? focus->actor.id : 0;
    you->can_rejoin = party_takes_back(world, who);
}

/* As many as fit whole. It is in every view, so it formats nothing. */
static void name_courses(const struct character *who, char names[LINE_BYTES])
{
    size_t size = 0;
    for (int i = 0; i < who->course_count; i++) {
        size_t length = strlen(who->courses[i]->name);
        if (size + length + 2 >= LINE_BYTES)
            return;
        if (i > 0) {
            names[size++] = ',';
            names[size++] = ' ';
        }
        memcpy(names + size, who->courses[i]->name, length + 1);
        size += length;
    }
}

static void fill_you(const struct world *world, const struct character *who, struct you *you)
{
    static const char *const states[LIFE_COUNT] = {"up", "down", "dead", "won", "dead"};
    struct stats stats = actor_stats(&who->actor);
    memset(you, 0, sizeof *you); /* Padding too, so that unchanged views compare at once. */
    you->id = who->actor.id;
    you->x = who->actor.pos.x;
    you->y = who->actor.pos.y;
    you->hp = who->actor.hp;
    you->max_hp = who->actor.max_hp;
    you->min_attack = stats.min_attack;
    you->max_attack = stats.max_attack;
    you->defence = stats.defence;
    you->agility = stats.agility;
    you->xp = who->xp;
    you->level = who->level;
    you->level_xp = character_level_xp(world->campaign, who->level) - who->granted_xp;
    you->next_xp = character_level_xp(world->campaign, who->level + 1) - who->granted_xp;
    you->kills = who->kills;
    you->gold = who->gold;
    you->turn = who->turn;
    you->pack_room = who->pack_room;
    you->cuts = world->setup.cuts;
    you->rest_percent = world->handicaps[HANDICAP_REST_PERCENT];
    STR_COPY(you->state, states[who->life]);
    STR_COPY(you->name, who->name);
    STR_COPY(you->colour, things_colour_of(who));
    STR_COPY(you->mode, world->setup.casual ? "casual" : "classic");
    things_statuses(&who->actor, true, you->statuses);
    if (who->kit) {
        STR_COPY(you->kit, who->kit->id);
        STR_COPY(you->ability, who->kit->ability);
        you->ability_aims = who->kit->range > 0;
        you->cooldown = who->cooldown;
    }
    name_courses(who, you->courses);
    hooks_list_cooling(who, you->cooling);
    fill_situation(world, who, you);
}

static const char *commands_for(const struct item *item)
{
    if (item->owner && item_is_gear(item->def))
        return item->equipped ? "unequip,throw,drop" : "equip,throw,drop";
    if (item->owner)
        return item_is_usable(item->def) ? "use,throw,drop" : "throw,drop";
    if (item_is_gear(item->def) && item->equipped)
        return item->bound ? "unequip" : "unequip,throw,give,drop";
    if (item_is_gear(item->def))
        return item->bound ? "equip" : "equip,throw,give,drop";
    if (item_is_usable(item->def))
        return !item->bound                     ? "use,throw,give,drop"
               : item->def->type == ITEM_POTION ? "use,throw"
                                                : "use";
    return !item->bound ? "throw,give,drop" : item->def->type == ITEM_MISSILE ? "throw" : "";
}

static void fill_pack(const struct world *world, const struct character *who, pack_list *pack)
{
    pack->count = 0;
    VEC_EACH (const struct item, item, &who->pack) {
        const struct item_def *def = item->def;
        struct pack_item *entry = VEC_PUSH(pack);
        entry->id = item->id;
        entry->count = item->count;
        entry->equipped = item->equipped;
        entry->unknown = !item_is_known(world, def);
        entry->look = things_item_look(world, def);
        item_name(world, item, entry->name);
        STR_COPY(entry->type, item_type_names[def->type]);
        STR_COPY(entry->can, commands_for(item));
        if (item_is_gear(def))
            entry->tier = def->tier + item->plus;
        if (!entry->unknown && def->effects.count > 0)
            STR_COPY(entry->effect, effect_names[def->effects.at[0].kind]);
    }
}

/* After the items, so that those keep their letters. */
static void add_offers(const struct character *who, pack_list *pack)
{
    for (int i = 0; i < who->offer_count && character_is_alive(who); i++) {
        const struct course_def *course = who->offers[i].course;
        struct pack_item *entry = VEC_PUSH(pack);
        entry->id = who->offers[i].id;
        entry->count = 1;
        entry->look = course->kit == DEF_NONE ? (struct appearance){"¶", "&", "cyan"}
                                              : (struct appearance){"¶", "&", "yellow"};
        STR_COPY(entry->name, course->name);
        STR_COPY(entry->type, PACK_TYPE_COURSE);
        STR_COPY(entry->can, "use");
        STR_COPY(entry->text, course->text);
    }
}

void sim_view(const struct world *world, int64_t account, struct view *view)
{
    const struct character *who = world_account(world, account);
    assert(who);
    const struct floor *floor = world_viewed_floor(world, who);
    view->run = world->setup.run;
    view->floor = floor->number;
    fill_map(floor, view);
    fill_you(world, who, &view->you);
    STR_COPY(view->you.place, floor_name(floor));
    tickets_summarise(floor, view->you.ticket);
    opening_summarise(floor, who, view->you.opening);
    fill_pack(world, who, &view->pack);
    add_offers(who, &view->pack);
    things_list(world, floor, who, &view->things);
    things_list_party(world, who, &view->party);
}
