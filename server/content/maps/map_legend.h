/* What the characters of a drawn map stand for. A line of a legend is a character, "=", and then a
 * terrain, or an entity's type with its name and fields:
 *
 *     r = monster "Rabid Mouse" asleep=true dark=true on=water
 *     space = wall
 */
#pragma once

#include "server/content/entities/builder.h"

struct symbol {
    int32_t code;
    bool is_standard; /* A legend may give it another meaning. */
    uint8_t tile;
    int materials[LAYER_COUNT]; /* An index plus one for each layer, or 0. */
    struct entity entity;       /* Its type is null where there is none. */
};

typedef VEC(struct symbol) symbol_list;

/* Fills an empty legend with the characters that every drawing may use. */
void map_legend_begin(const struct location *where, symbol_list *symbols);
/* False where the line is no part of a legend. What is wrong with one that is, it reports. */
bool map_legend_read_line(struct load_context *context, const struct location *where,
                          const char *line, symbol_list *symbols);
/* Null where there is none. */
const struct symbol *map_legend_find(const symbol_list *symbols, int32_t code);
/* The terrain with that id, in any case, or -1. */
int map_legend_terrain_named(const char *word);
/* The index of the entry of terrain.json with that id, or DEF_NONE. */
int map_legend_material_named(const struct load_context *context, const char *word);
/* The terrain or the type of entity that a standard character stands for, or null. */
const char *map_legend_standard_word(char character);

/* The two halves of reading what follows the "=". The first adds to an object such as an entities
 * file would have, and is false after an error. */
bool map_legend_take_fields(const struct location *where, const char *at, struct json_node *fields);
void map_legend_read_meaning(struct load_context *context, const struct location *where,
                             const char *word, struct json_node *fields, struct symbol *symbol);

/* Puts on a cell all that the symbol has besides its tile. */
void map_legend_furnish(struct plan_builder *builder, const struct location *where,
                        const struct symbol *symbol, struct pos pos);
