/* The types of entity. A new one is a table of fields, a function that places it, and a row. */
#include "common/base/str.h"
#include "common/text/json_field.h"
#include "server/content/definitions/definition_kinds.h"
#include "server/content/entities/entity_defs.h"
#include "server/content/entities/plan_builder.h"

enum { DEPTH_BONUS_MAX = 255, ITEM_COUNT_MAX = 999 };

/* In place of an item's name: one that suits the depth. */
#define RANDOM_ITEM "random"

#define COMMON_FIELDS                                                                              \
    {.key = "type"}, {.key = "texture"}, NAME_FIELD("id", struct entity, id),                      \
        OTHER_FIELD("x", field_coordinate, struct entity, pos.x),                                  \
        OTHER_FIELD("y", field_coordinate, struct entity, pos.y),                                  \
        NAME_FIELD("name", struct entity, name)
#define DEPTH_FIELD INT_FIELD("depthBonus", struct entity, depth_bonus, 0, DEPTH_BONUS_MAX)

static void field_coordinate(const struct reading *reading)
{
    int64_t number = 0;
    bool fits = json_to_int64(reading->value, JSON_LENIENT, &number) && llabs(number) < INT_MAX;
    *(int *)reading->to = fits ? (int)number : ENTITY_NOT_WHOLE;
}

static void field_asleep(const struct reading *reading)
{
    bool asleep = false;
    struct reading truth = *reading;
    truth.to = &asleep;
    field_bool(&truth);
    *(int *)reading->to = asleep;
}

static const struct file_field plain_fields[] = {COMMON_FIELDS, {0}};
static const struct file_field player_fields[] = {
    COMMON_FIELDS, STATS_FIELDS(struct entity, 1, 0), {0}};
static const struct file_field monster_fields[] = {
    COMMON_FIELDS,
    STATS_FIELDS(struct entity, 1, 0),
    INT_FIELD("speed", struct entity, speed, SPEED_MIN, SPEED_MAX),
    INT_FIELD("xp", struct entity, xp, 0, DEF_NUMBER_MAX),
    OTHER_FIELD("asleep", field_asleep, struct entity, asleep),
    DEPTH_FIELD,
    {0},
};
static const struct file_field gold_fields[] = {
    COMMON_FIELDS, INT_FIELD("value", struct entity, amount, 0, DEF_NUMBER_MAX), DEPTH_FIELD, {0}};
static const struct file_field item_fields[] = {
    COMMON_FIELDS, INT_FIELD("count", struct entity, amount, 1, ITEM_COUNT_MAX), DEPTH_FIELD, {0}};
static const struct file_field chest_fields[] = {COMMON_FIELDS,
                                                 NAME_FIELD("itemId", struct entity, item_id),
                                                 NAME_FIELD("item", struct entity, item),
                                                 DEPTH_FIELD,
                                                 {0}};
static const struct file_field vending_fields[] = {
    COMMON_FIELDS, NAME_FIELD("item", struct entity, item), DEPTH_FIELD, {0}};
static const struct file_field speaker_fields[] = {
    COMMON_FIELDS, TEXT_FIELD("message", struct entity, message, MESSAGE_BYTES_MAX), {0}};
static const struct file_field door_fields[] = {COMMON_FIELDS,
                                                BOOL_FIELD("locked", struct entity, locked),
                                                BOOL_FIELD("open", struct entity, open),
                                                {0}};
static const struct file_field wall_fields[] = {
    COMMON_FIELDS, BOOL_FIELD("solid", struct entity, solid), {0}};
static const struct file_field switch_fields[] = {
    COMMON_FIELDS, NAME_FIELD("target", struct entity, target), {0}};

static void warn_if_rolled(const struct entity *entity, int def, const char *key)
{
    if (def == DEF_ROLL && !entity->may_roll)
        SITE_WARNING(
            &entity->site,
            "with no \"%s\", it is left to chance; add one, or \"depthBonus\": 0 if you mean that",
            key);
}

static bool place_player(const struct placing *placing)
{
    struct draft *draft = placing->draft;
    const struct entity *entity = placing->entity;
    if (draft->is_vault || draft->has_player) {
        SITE_WARNING(&entity->site, "the start is set already, so this is not used; remove it");
        return false;
    }
    draft->has_player = true;
    entity_defs_player(placing->loader, entity);
    if (entity->on_map) {
        draft->has_start = true;
        draft->plan.start = entity->pos;
    }
    return false;
}

static bool place_monster(const struct placing *placing)
{
    int asleep = placing->entity->asleep;
    placing->placement->def = entity_defs_monster(placing->loader, placing->entity);
    warn_if_rolled(placing->entity, placing->placement->def, "name");
    placing->placement->asleep = asleep == ENTITY_UNSET ? placing->draft->is_vault : asleep;
    return true;
}

static bool place_gold(const struct placing *placing)
{
    if (placing->entity->amount == ENTITY_UNSET)
        placing->placement->def = DEF_ROLL;
    else
        placing->placement->amount = placing->entity->amount;
    if (entity_is(placing->entity, "gold"))
        warn_if_rolled(placing->entity, placing->placement->def, "value");
    return placing->entity->amount != 0;
}

static int item_of(struct loader *loader, const struct entity *item)
{
    int def = item->name ? entity_defs_item(loader, &item->site, item->name) : DEF_ROLL;
    warn_if_rolled(item, def, "name");
    return def;
}

static bool place_item(const struct placing *placing)
{
    placing->placement->def = item_of(placing->loader, placing->entity);
    placing->placement->amount = int_max(0, placing->entity->amount);
    return true;
}

static bool place_chest(const struct placing *placing)
{
    const struct entity *chest = placing->entity;
    int *def = &placing->placement->def;
    if (chest->item && chest->item_id)
        SITE_ERROR(&chest->site, "a chest holds one item; remove \"item\" or \"itemId\"");
    else if (chest->item_entity != DEF_NONE)
        *def = item_of(placing->loader, &placing->draft->entities.at[chest->item_entity]);
    else if (chest->item && str_equal_nocase(chest->item, RANDOM_ITEM))
        *def = DEF_ROLL;
    else if (chest->item)
        *def = entity_defs_item(placing->loader, &chest->site, chest->item);
    else if (!chest->item_id)
        SITE_WARNING(&chest->site, "this chest is empty; give it an \"itemId\"");
    return true;
}

static bool place_vending(const struct placing *placing)
{
    struct loader *loader = placing->loader;
    const struct entity *entity = placing->entity;
    int item = DEF_ROLL;
    if (entity->item && !str_equal_nocase(entity->item, RANDOM_ITEM))
        item = loader_resolve(loader, &entity->site, &loader->items, "item", entity->item);
    if (item >= 0 && !loader->campaign->items.at[item].price)
        SITE_ERROR(&entity->site, "\"%s\" is not for sale; give it a \"price\" in items.json",
                   entity->item);
    placing->placement->def = item;
    return item != DEF_NONE;
}

static bool place_signpost(const struct placing *placing)
{
    placing->placement->text = loader_text(placing->loader, placing->entity->message);
    if (!placing->placement->text && !placing->entity->name)
        SITE_WARNING(&placing->entity->site, "this signpost is blank; give it a \"message\"");
    return true;
}

static bool place_npc(const struct placing *placing)
{
    placing->placement->text = loader_text(placing->loader, placing->entity->message);
    if (!placing->entity->name)
        SITE_ERROR(&placing->entity->site, "\"name\" is missing; add it");
    return true;
}

static bool place_switch(const struct placing *placing)
{
    const struct entity *entity = placing->entity;
    const struct name_index *gates = &placing->draft->gates;
    if (entity->target && !name_index_find(gates, entity->target))
        SITE_WARNING(&entity->site,
                     "no door or wall on this level is named \"%s\", so this opens nothing; %s",
                     entity->target,
                     cure_suggest(loader_suggest(placing->loader, gates, entity->target),
                                  "add one, or correct the name")
                         .text);
    else if (!entity->target && !entity->name)
        SITE_WARNING(&entity->site, "this does nothing; give it a \"target\", or a \"name\" for a "
                                    "rule to use");
    placing->placement->text = loader_name(placing->loader, entity->target);
    return true;
}

static bool place_trap(const struct placing *placing)
{
    struct loader *loader = placing->loader;
    const struct entity *entity = placing->entity;
    placing->placement->def =
        entity->name ? loader_resolve(loader, &entity->site, &loader->traps, "trap", entity->name)
                     : DEF_ROLL;
    return placing->placement->def != DEF_NONE;
}

static bool place_as_it_is(const struct placing *placing)
{
    (void)placing;
    return true;
}

/* Only one with a name can be opened and shut, so only that needs a placement. */
static bool place_gate(const struct placing *placing, enum terrain now, enum terrain shut)
{
    if (placing->entity->on_map)
        draft_set_terrain(placing->draft, placing->entity->pos, now);
    placing->placement->amount = (int)shut;
    return placing->entity->name;
}

static bool place_door(const struct placing *placing)
{
    enum terrain shut = placing->entity->locked ? TERRAIN_DOOR_LOCKED : TERRAIN_DOOR_CLOSED;
    return place_gate(placing, placing->entity->open ? TERRAIN_DOOR_OPEN : shut, shut);
}

static bool place_wall(const struct placing *placing)
{
    return place_gate(placing, placing->entity->solid ? TERRAIN_WALL : TERRAIN_FLOOR, TERRAIN_WALL);
}

static bool place_fake_wall(const struct placing *placing)
{
    return place_gate(placing, TERRAIN_FAKE_WALL, TERRAIN_FAKE_WALL);
}

static bool place_stairs(const struct placing *placing)
{
    if (placing->entity->on_map)
        draft_set_terrain(placing->draft, placing->entity->pos, TERRAIN_STAIRS_NEXT);
    return false;
}

/* For a type that never leaves a placement. */
#define NO_KIND PLACE_KIND_COUNT

const struct entity_type entity_types[ENTITY_TYPE_COUNT] = {
    {"player", '@', ROLE_LOOSE, NO_KIND, player_fields, place_player},
    {"monster", 'm', ROLE_LOOSE, PLACE_MONSTER, monster_fields, place_monster},
    {"gold", '$', ROLE_LOOSE, PLACE_GOLD, gold_fields, place_gold},
    {"silver", '$', ROLE_LOOSE, PLACE_GOLD, gold_fields, place_gold},
    {"item", '!', ROLE_LOOSE, PLACE_ITEM, item_fields, place_item},
    {"chest", 'C', ROLE_SOLID, PLACE_CHEST, chest_fields, place_chest},
    {"vending", 'V', ROLE_SOLID, PLACE_VENDING, vending_fields, place_vending},
    {"signpost", '?', ROLE_SOLID, PLACE_SIGNPOST, speaker_fields, place_signpost},
    {"npc", 'N', ROLE_SOLID, PLACE_NPC, speaker_fields, place_npc},
    {"door", '\0', ROLE_TERRAIN, PLACE_GATE, door_fields, place_door},
    {"wall", 'W', ROLE_TERRAIN, PLACE_GATE, wall_fields, place_wall},
    {"fakeWall", '\0', ROLE_TERRAIN, PLACE_GATE, plain_fields, place_fake_wall},
    {"stairs", '\0', ROLE_TERRAIN, NO_KIND, plain_fields, place_stairs},
    {"trigger", '_', ROLE_LOOSE, PLACE_TRIGGER, switch_fields, place_switch},
    {"lever", '/', ROLE_SOLID, PLACE_LEVER, switch_fields, place_switch},
    {"torch", 'i', ROLE_LOOSE, PLACE_TORCH, plain_fields, place_as_it_is},
    {"spikes", 'x', ROLE_LOOSE, PLACE_SPIKES, plain_fields, place_as_it_is},
    {"trap", '^', ROLE_LOOSE, PLACE_TRAP, plain_fields, place_trap},
};
