/* Walking into something solid: doors, chests, machines, signposts, levers and walls. */
#include "common/base/str.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/building/shoving.h"
#include "server/sim/commands/commands.h"
#include "server/sim/items/cases.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/features.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/world/script.h"

static bool key_check(struct action *action)
{
    action->item = pack_find_type(action->who, ITEM_KEY);
    return action->item || action_refuse(action, "locked", "It is locked. You need a key.");
}

static void use_key(struct action *action, const char *text)
{
    struct item key = *action->item;
    key.count = 1;
    action_report(action, text, &key);
    item_consume(action->world, &action->who->pack, action->item, 1);
}

/* The first bump is free and names the price, so that nobody buys by accident. */
static bool vending_check(struct action *action, const struct feature *machine)
{
    const struct item_def *def = &action->world->campaign->items.at[machine->def];
    struct item sample = {.def = def, .count = def->bundle};
    if (machine->amount == 0)
        return action_refuse(action, "sold_out", "It is sold out.");
    if (action->who->gold < def->price)
        return action_refuse(action, "no_gold", "%s: %d gold. You have %d.", def->name, def->price,
                             action->who->gold);
    if (!pack_has_room(action->who, &sample))
        return action_refuse(action, "pack_full", "Your pack is full. Drop something first.");
    action->free = action->who->offered != machine->id;
    return true;
}

/* As at a machine, the first bump only reads the label. */
static bool case_check(struct action *action, const struct feature *display_case)
{
    const struct item_def *def = &action->world->campaign->items.at[display_case->def];
    int keys = cases_keys_of(action->who);
    if (cases_has_chosen(action->floor, display_case, action->who))
        return action_refuse(action, "sold_out", "You have had your pick of these.");
    if (keys < display_case->amount)
        return action_refuse(action, "locked", "%s: %d key%s. You have %d.", def->name,
                             display_case->amount, display_case->amount == 1 ? "" : "s", keys);
    action->free = action->who->offered != display_case->id;
    return true;
}

static bool feature_check(struct action *action, const struct feature *feature)
{
    switch (feature->kind) {
    case FEATURE_CHEST:
        return feature->on ? action_refuse(action, "blocked", "The chest is empty.")
                           : key_check(action);
    case FEATURE_VENDING:
        return vending_check(action, feature);
    case FEATURE_CASE:
        return case_check(action, feature);
    case FEATURE_LEVER:
        return true;
    default:
        action->free = true;
        return true;
    }
}

bool bump_check(struct action *action)
{
    const struct feature *feature = floor_solid_at(action->floor, action->target);
    if (feature)
        return feature_check(action, feature);
    const struct material_def *object = layers_at(action->floor, action->target, LAYER_OBJECT);
    if (object)
        return object->rolls || object->reactions[STIMULUS_STRUCK].exists ||
               action_refuse(action, "blocked", "The %s is in the way.", object->name);
    enum terrain terrain = floor_terrain(action->floor, action->target);
    if (terrain == TERRAIN_DOOR_CLOSED || terrain == TERRAIN_FAKE_WALL)
        return true;
    if (terrain == TERRAIN_DOOR_LOCKED)
        return key_check(action);
    return action_refuse(action, "blocked", "The %s is in the way.",
                         code_def_on(action->floor, code_of_tile((uint8_t)terrain))->entry.name);
}

static struct item take_stock(const struct action *action, const struct feature *feature)
{
    const struct item_def *def = &action->world->campaign->items.at[feature->def];
    struct item item = item_create(action->world, def, item_bundle(def));
    item.loot = feature->loot;
    script_note_pick_up(action->world, action->who, item.def, feature->pos);
    return item;
}

static void open_chest(struct action *action, struct feature *chest)
{
    use_key(action, "{By} {by:open} the chest with {what}.");
    chest->on = true;
    if (chest->def == DEF_NONE)
        action_report(action, "It is empty.", NULL);
    else
        pack_share_out(action->world, action->who, take_stock(action, chest));
}

static void vend(struct action *action, struct feature *machine)
{
    const struct item_def *def = &action->world->campaign->items.at[machine->def];
    if (action->free) {
        char offer[LINE_BYTES];
        STR_FORMAT(offer, "%s: %d gold. Walk into the machine again to buy.", def->name,
                   def->price);
        news_say(action->world, action->who, "sign", offer);
        action->who->offered = machine->id;
        return;
    }
    action->who->gold -= def->price;
    machine->amount--;
    item_identify(action->world, def);
    struct item item = take_stock(action, machine);
    action_report(action, "{By} {by:buy} {what}.", &item);
    pack_receive(action->world, action->who, item);
}

static void open_case(struct action *action, const struct feature *display_case)
{
    if (!action->free) {
        cases_take(action->world, action->who, display_case);
        return;
    }
    const struct item_def *def = &action->world->campaign->items.at[display_case->def];
    struct buf label = {0};
    buf_format(&label, "%s. %s", def->name, def->text);
    if (*def->drawback)
        buf_format(&label, " The catch: %s", def->drawback);
    buf_add_text(&label, " Walk in again to make it your one pick");
    if (display_case->amount)
        buf_format(&label, ", for %d key%s", display_case->amount,
                   display_case->amount == 1 ? "" : "s");
    buf_add_char(&label, '.');
    news_say(action->world, action->who, "sign", buf_text(&label));
    buf_free(&label);
    action->who->offered = display_case->id;
}

static void bump_feature(struct action *action, struct feature *feature)
{
    switch (feature->kind) {
    case FEATURE_CHEST:
        open_chest(action, feature);
        break;
    case FEATURE_VENDING:
        vend(action, feature);
        break;
    case FEATURE_CASE:
        open_case(action, feature);
        break;
    case FEATURE_HELPDESK:
        tickets_brief(action->world, action->who, true);
        break;
    case FEATURE_LEVER:
        feature->on = !feature->on;
        action_report(action, "{By} {by:throw} the lever.", NULL);
        features_move_gates(action->world, action->floor, feature->text, GATES_TOGGLE);
        break;
    default:
        if (feature->text != TEXT_NONE)
            news_say(action->world, action->who, "sign", world_text(action->world, feature->text));
    }
}

static void bump_object(const struct action *action, const struct material_def *object)
{
    struct cause cause = {.world = action->world,
                          .floor = action->floor,
                          .source = &action->who->actor,
                          .centre = action->target};
    news_seen(action->world, action->floor,
              (struct report){.kind = "terrain",
                              .by = &action->who->actor,
                              .what = object->name,
                              .text = object->rolls ? "{By} {by:send} the {what} rolling."
                                                    : "{By} {by:thump} the {what}."});
    if (object->rolls)
        shoving_roll(&cause, action->target, action->dir);
    else
        reactions_stimulate_layer(&cause, action->target, LAYER_OBJECT, STIMULUS_STRUCK);
}

void bump_apply(struct action *action)
{
    struct feature *feature = floor_solid_at(action->floor, action->target);
    if (feature) {
        bump_feature(action, feature);
        return;
    }
    const struct material_def *object = layers_at(action->floor, action->target, LAYER_OBJECT);
    if (object) {
        bump_object(action, object);
        return;
    }
    enum terrain terrain = floor_terrain(action->floor, action->target);
    if (terrain == TERRAIN_DOOR_LOCKED)
        use_key(action, "{By} {by:unlock} the door with {what}.");
    if (terrain == TERRAIN_FAKE_WALL)
        action_report(action, "The wall gives way before {by}.", NULL);
    sight_set_terrain(action->world, action->floor, action->target,
                      terrain == TERRAIN_FAKE_WALL ? TERRAIN_RUBBLE : TERRAIN_DOOR_OPEN);
}
