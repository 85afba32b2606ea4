/* What a spreadsheet's cell, or a class in Tiled, stands for. A phrase is one of a drawn map's
 * standard characters, a name, or what may follow the "=" of a legend. Any may end in fields:
 *
 *     m      water      Micro Mouse asleep=true      item Lucky Thimble      terrain shredder
 */
#pragma once

#include "server/content/maps/map_legend.h"

struct phrase {
    const char *text;
    /* Its name, where it is a type of entity and gives none. May be null. */
    const char *label;
    /* More fields, which reading adds to and takes from. May be null. */
    struct json_node *fields;
};

/* Whether it begins with something that exists. Its fields may yet be wrong. */
bool phrase_is_known(const struct load_context *context, const char *text);
/* Whether all of it is one thing that exists, as "water" and "Micro Mouse" are, and "wall tops" is
 * not. */
bool phrase_is_plain(const struct load_context *context, const char *text);
/* False, with nothing reported, where it is not known. Whatever else is wrong, it reports. */
bool phrase_read(struct load_context *context, const struct location *where, struct phrase phrase,
                 struct symbol *symbol);
/* What may have been meant by one that is not known, or null. */
const char *phrase_suggest(struct load_context *context, const char *text);
