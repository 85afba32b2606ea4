/* What the characters of a drawn map stand for. A line of a legend is a character, "=", and then a
 * terrain, or an entity's type with its name and fields:
 *
 *     r = monster "Rabid Mouse" asleep=true dark=true on=water
 *     space = wall
 */
#pragma once

#include "server/content/entities/entity.h"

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
