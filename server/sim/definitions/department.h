/* Departments: what makes one generated floor unlike another. Each is an entry of
 * data/departments.json, and is furnished from data/furnishings.json. */
#pragma once

#include "server/sim/definitions/material.h"

enum floor_style {
    STYLE_ANY,
#define STYLE(id, name) STYLE_##id,
#include "server/sim/definitions/styles.def"
#undef STYLE
    STYLE_COUNT
};

/* Into one of the campaign's lists of definitions. */
typedef VEC(int) index_list;

/* In a furnishing, in place of a material: what must be on the cell already. */
enum { NEEDS_NOTHING = -2, NEEDS_FLOOR = -3, NEEDS_WALL = -4, NEEDS_DOORWAY = -5 };
enum { FURNISHING_SIDE_MAX = 9 };

/* A few materials that belong together, such as a heater and the paper beside it. */
struct furnishing_def {
    char *id;
    struct size size;
    int *cells; /* Row by row. */
    int bed;    /* The cell on which a squad would best start, or DEF_NONE. */
};

/* So many pools or drifts of a material, of about so many cells each. */
struct spill_def {
    int material;
    int count;
    int cells;
};

/* The parts of a floor that a department may give a look of its own. */
enum decor { DECOR_WALL, DECOR_FLOOR, DECOR_HOLE, DECOR_MACHINE, DECOR_COUNT };

struct department_def {
    char *name;
    char *text; /* Said to whoever arrives. */
    char *risk;
    index_list prize; /* Items, for a party that chose to come here. */
    int sign;         /* A text_id: its name, risk and prize, for the stairs that lead here. */
    VEC(int) notices; /* Likewise text_ids. */

    enum floor_style style;
    int dark_percent;
    struct code_def decor[DECOR_COUNT];
    int lane;             /* The material of the lines that its style draws, or DEF_NONE. */
    index_list lane_ends; /* Materials. */
    index_list furnishings;
    index_list fixtures; /* Materials that stand alone, where no furnishing fits. */
    index_list controls; /* Materials of which a floor has exactly one, such as a breaker. */
    VEC(struct spill_def) spills;
    VEC(index_list) squads; /* Monsters. */
};
