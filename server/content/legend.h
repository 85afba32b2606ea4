/* What the characters of a drawn map stand for. A line of a legend is a character, "=", and then a
 * terrain, or an entity's type with its name and fields:
 *
 *     r = monster "Rabid Mouse" asleep=true dark=true
 */
#pragma once

#include "server/content/entity.h"

struct symbol {
    int32_t code;
    uint8_t tile;
    struct entity entity; /* Its type is null where there is none. */
};

typedef VEC(struct symbol) legend;

/* Fills an empty legend with the characters that every drawing may use. */
void legend_begin(const struct site *site, legend *symbols);
/* False where the line is no part of a legend. What is wrong with one that is, it reports. */
bool legend_read_line(struct loader *loader, const struct site *site, const char *line,
                      legend *symbols);
/* Null where there is none. */
const struct symbol *legend_find(const legend *symbols, int32_t code);
