/* What a level holds besides its map, from an entities file or a drawing's legend. All of a level's
 * entities are read before any is placed, so that references may point forward. */
#pragma once

#include <limits.h>

#include "common/base/str.h"
#include "server/content/reading/field.h"

struct plan_builder;

/* In place of a number that the file leaves out. */
enum { ENTITY_UNSET = INT_MIN };
/* In place of an x or a y that is no whole number, which matters only for what is on the map. */
enum { ENTITY_NOT_WHOLE = INT_MIN + 1 };

/* Strings belong to the campaign, and are null where the file leaves them out. */
struct entity {
    const struct entity_type *type;
    struct location where;
    struct pos pos;
    char *id;
    char *name;
    bool faulty;   /* Its fields had an error, so it is not placed. */
    bool may_roll; /* It means to leave to chance what it does not give. */
    bool in_chest; /* So it is off the map. */
    bool on_map;   /* Once placed. */

    struct stats stats;
    int speed;
    int xp;
    int amount;
    int depth_bonus;
    int asleep; /* ENTITY_UNSET, or a truth. */
    bool locked;
    bool open;
    bool solid;
    char *item_id;
    char *item;
    char *message;
    char *target;

    int item_entity; /* The one that `item_id` refers to, or DEF_NONE. */
    int def;         /* Once placed: its monster, or the item that it is, holds or sells. */
};

enum entity_role {
    ROLE_LOOSE,   /* Players walk onto its cell. */
    ROLE_SOLID,   /* They bump into it. */
    ROLE_TERRAIN, /* It changes its cell. */
};

/* An entity on its way into a plan. The builder has tiles to change only if it is `on_map`. */
struct placing {
    struct load_context *context;
    struct plan_builder *builder;
    const struct entity *entity;
    struct placement *placement;
};

struct entity_type {
    const char *name;
    char symbol; /* In `check`'s drawings, or 0 to show the terrain. */
    enum entity_role role;
    enum placement_kind kind;
    const struct file_field *fields;
    /* Completes the placement, and returns whether the plan needs it. */
    bool (*place)(const struct placing *placing);
};

enum { ENTITY_TYPE_COUNT = 19 };
extern const struct entity_type entity_types[ENTITY_TYPE_COUNT];

static inline bool entity_is(const struct entity *entity, const char *type_name)
{
    return str_equal(entity->type->name, type_name);
}

/* 8, "8" and "8.0" are one id, and have one key. */
void entity_id_key(const char *id, char key[static NAME_BYTES]);

/* Null where there is none. */
const struct entity_type *entity_type_named(const char *name);
/* `near` is a suggestion, for where no type is near. */
void entity_report_unknown_type(const struct load_context *context, const struct location *where,
                                const char *name, const char *near);

struct entity entity_blank(const struct entity_type *type, const struct location *where);
void entity_read_fields(struct load_context *context, const struct json_node *object,
                        struct entity *entity);

/* False where the file as a whole could not be read. */
bool entities_read(struct load_context *context, struct plan_builder *builder,
                   struct bundle_entry *file);
