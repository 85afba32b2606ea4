/* The types of entity. A new one is a table of fields, a function that places it, and a row. */
#include "common/base/str.h"
#include "common/text/json_field.h"
#include "server/content/definitions/definition_kinds.h"
#include "server/content/entities/builder.h"
#include "server/content/entities/entity_defs.h"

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
static const struct file_field case_fields[] = {
    COMMON_FIELDS,
    NAME_FIELD("item", struct entity, item),
    INT_FIELD("keys", struct entity, amount, 0, ITEM_COUNT_MAX),
    DEPTH_FIELD,
    {0}};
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
        REPORT_WARNING(
            &entity->where,
            "with no \"%s\", it is left to chance; add one, or \"depthBonus\": 0 if you mean that",
            key);
}

static bool place_player(const struct placing *placing)
{
    struct plan_builder *builder = placing->builder;
    const struct entity *entity = placing->entity;
    if (builder->is_vault || builder->has_player) {
        REPORT_WARNING(&entity->where, "the start is set already, so this is not used; remove it");
        return false;
    }
    builder->has_player = true;
    entity_defs_player(placing->context, entity);
    if (entity->on_map) {
        builder->has_start = true;
        builder->plan.start = entity->pos;
    }
    return false;
}

static bool place_monster(const struct placing *placing)
{
    int asleep = placing->entity->asleep;
    placing->placement->def = entity_defs_monster(placing->context, placing->entity);
    warn_if_rolled(placing->entity, placing->placement->def, "name");
    placing->placement->asleep = asleep == ENTITY_UNSET ? placing->builder->is_vault : asleep;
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

static int item_of(struct load_context *context, const struct entity *item)
{
    int def = item->name ? entity_defs_item(context, &item->where, item->name) : DEF_ROLL;
    warn_if_rolled(item, def, "name");
    return def;
}

static bool place_item(const struct placing *placing)
{
    placing->placement->def = item_of(placing->context, placing->entity);
    placing->placement->amount = int_max(0, placing->entity->amount);
    return true;
}

static bool place_chest(const struct placing *placing)
{
    const struct entity *chest = placing->entity;
    int *def = &placing->placement->def;
    if (chest->item && chest->item_id)
        REPORT_ERROR(&chest->where, "a chest holds one item; remove \"item\" or \"itemId\"");
    else if (chest->item_entity != DEF_NONE)
        *def = item_of(placing->context, &placing->builder->entities.at[chest->item_entity]);
    else if (chest->item && str_equal_nocase(chest->item, RANDOM_ITEM))
        *def = DEF_ROLL;
    else if (chest->item)
        *def = entity_defs_item(placing->context, &chest->where, chest->item);
    else if (!chest->item_id)
        REPORT_WARNING(&chest->where, "this chest is empty; give it an \"itemId\"");
    return true;
}

static bool place_vending(const struct placing *placing)
{
    struct load_context *context = placing->context;
    const struct entity *entity = placing->entity;
    int item = DEF_ROLL;
    if (entity->item && !str_equal_nocase(entity->item, RANDOM_ITEM))
        item = context_resolve(context, &entity->where, &context->items, "item", entity->item);
    if (item >= 0 && !context->campaign->items.at[item].price)
        REPORT_ERROR(&entity->where, "\"%s\" is not for sale; give it a \"price\" in items.json",
                     entity->item);
    placing->placement->def = item;
    return item != DEF_NONE;
}

/* In place of an item's name, it takes a grade. */
static bool place_case(const struct placing *placing)
{
    const struct entity *entity = placing->entity;
    struct placement *placement = placing->placement;
    const char *item = entity->item ? entity->item : item_grade_names[GRADE_SPECIAL];
    placement->amount = int_max(entity->amount, 0);
    for (enum item_grade grade = GRADE_COMMON; grade < GRADE_COUNT; grade++) {
        if (str_equal_nocase(item, item_grade_names[grade])) {
            placement->def = DEF_ROLL;
            placement->grade = grade;
            return true;
        }
    }
    placement->def =
        context_resolve(placing->context, &entity->where, &placing->context->items, "item", item);
    return placement->def != DEF_NONE;
}

static bool place_signpost(const struct placing *placing)
{
    placing->placement->text = context_add_text(placing->context, placing->entity->message);
    if (!placing->placement->text && !placing->entity->name)
        REPORT_WARNING(&placing->entity->where, "this signpost is blank; give it a \"message\"");
    return true;
}

static bool place_npc(const struct placing *placing)
{
    placing->placement->text = context_add_text(placing->context, placing->entity->message);
    if (!placing->entity->name)
        REPORT_ERROR(&placing->entity->where, "\"name\" is missing; add it");
    return true;
}

static bool place_switch(const struct placing *placing)
{
    const struct entity *entity = placing->entity;
    const struct name_index *gates = &placing->builder->gates;
    if (entity->target && !name_index_find(gates, entity->target))
        REPORT_WARNING(&entity->where,
                       "no door or wall on this level is named \"%s\", so this opens nothing; %s",
                       entity->target,
                       cure_suggest(context_suggest(placing->context, gates, entity->target),
                                    "add one, or correct the name")
                           .text);
    else if (!entity->target && !entity->name)
        REPORT_WARNING(&entity->where,
                       "this does nothing; give it a \"target\", or a \"name\" for a "
                       "rule to use");
    placing->placement->text = context_add_name(placing->context, entity->target);
    return true;
}

static bool place_trap(const struct placing *placing)
{
    struct load_context *context = placing->context;
    const struct entity *entity = placing->entity;
    placing->placement->def = entity->name ? context_resolve(context, &entity->where,
                                                             &context->traps, "trap", entity->name)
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
        builder_set_terrain(placing->builder, placing->entity->pos, now);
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
        builder_set_terrain(placing->builder, placing->entity->pos, TERRAIN_STAIRS_NEXT);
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
    {"case", 'D', ROLE_SOLID, PLACE_CASE, case_fields, place_case},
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
