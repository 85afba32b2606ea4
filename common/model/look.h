/* Asking what something is, and the answer. */
#pragma once

#include "common/base/geom.h"
#include "common/model/field_table.h"
#include "common/model/limits.h"

enum { LOOK_TEXT_BYTES = 2048 };

/* An item in the pack where `item` is not 0, else a cell. */
struct look_query {
    int item;
    struct pos at;
};

struct look {
    int item; /* These three repeat the question. */
    int x;
    int y;
    char name[NAME_BYTES];
    char text[LOOK_TEXT_BYTES]; /* Paragraphs between newlines, the forecast among them. */
    /* For a monster, the forecast in numbers: percentages, and the fewest blows that could
     * fell either of you. A count of 0 means never. */
    int your_chance;
    int its_chance;
    int your_blows;
    int its_blows;
};

extern const struct field_table look_fields;
