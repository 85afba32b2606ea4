/* Readers, for field.h's tables, of the parts that definitions share. */
#pragma once

#include "server/content/reading/field.h"
#include "server/sim/map/fov.h"

/* No power reaches beyond sight. */
enum { RANGE_MAX = FOV_RADIUS_MAX, TURNS_MAX = 10000 };
enum { RARITY_WEIGHT_DEFAULT = 10, RARITY_WEIGHT_MAX = 10000 };

/* To the arrays of a `struct appearance`. */
void field_glyph(const struct reading *reading);
void field_ascii(const struct reading *reading);
void field_colour(const struct reading *reading);
/* One character serves as both glyph and ASCII, where `object` gives only one and it can. */
void field_finish_look(const struct json_node *object, struct appearance *look);
#define RARITY_FIELDS(type)                                                                        \
    INT_FIELD("minFloor", type, rarity.min_floor, 0, DEF_NUMBER_MAX),                              \
        INT_FIELD("maxFloor", type, rarity.max_floor, 0, DEF_NUMBER_MAX),                          \
        INT_FIELD("weight", type, rarity.weight, 0, RARITY_WEIGHT_MAX)
#define LOOK_FIELDS(type)                                                                          \
    OTHER_FIELD("glyph", field_glyph, type, look.glyph),                                           \
        OTHER_FIELD("ascii", field_ascii, type, look.ascii),                                       \
        OTHER_FIELD("colour", field_colour, type, look.colour)

/* For other readers. Each reports what is wrong. The first gives DEF_NONE after that. */
int field_resolve(const struct reading *reading, const struct json_node *node,
                  const struct name_index *index, const char *noun);
bool field_count_fits(const struct reading *reading, size_t least, size_t most);
bool field_read_element(const struct reading *reading, const struct json_node *element,
                        const struct file_field *fields, void *target);

/* From a name to the index of a defined item, or monster. */
void field_item(const struct reading *reading);
void field_monster(const struct reading *reading);
/* From an id to the index of an entry of terrain.json. */
void field_material(const struct reading *reading);
void field_effects(const struct reading *reading);

/* These fill a list whose type has no name, so they take the whole definition, at offset 0. */
void field_behaviours(const struct reading *reading);
void field_kit_items(const struct reading *reading);
void field_potion_names(const struct reading *reading);
void field_scroll_names(const struct reading *reading);

/* Gives it the behaviours of a monster that lists none. */
void field_hunter_behaviours(struct load_context *context, struct monster_def *monster);
