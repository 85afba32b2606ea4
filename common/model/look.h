/* Asking what something is, and the answer. */
#pragma once

#include "common/base/geom.h"
#include "common/model/command.h"
#include "common/model/field_table.h"
#include "common/model/limits.h"

enum {
    LOOK_TEXT_BYTES = 2048,
    LOOK_MARKS_RADIUS = 12,
    LOOK_MARKS_SIDE = 2 * LOOK_MARKS_RADIUS + 1
};

/* What `marks` says of a cell. */
enum {
    LOOK_MARK_NONE = '.',
    LOOK_MARK_NOTICED = 'n', /* The monster would notice you there. */
    LOOK_MARK_CHANGED = 'c',
    LOOK_MARK_DANGER = 'd',
    LOOK_MARK_ARC = 'a',
    LOOK_MARK_HARMED = 'h',
};

/* An item in the pack where `item` is not 0, else a cell. */
struct look_query {
    int item;
    struct pos at;
    enum command_kind aim; /* An action to forecast at that cell, or COMMAND_UNKNOWN. */
    int aimed_item;        /* To throw. */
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
    /* Empty, or a character for each cell of the square around x and y, row by row. */
    char marks[LOOK_MARKS_SIDE * LOOK_MARKS_SIDE + 1];
    /* What the aimed action would do. `text` ends with the same words. */
    char forecast[LINE_BYTES];
    int victims;
    bool hurts_you;
    int flight; /* How many cells a missile or a bolt would fly, or 0 if that is not known. */
    /* Of what a vending machine or a display case offers. The first three are as in the pack. */
    char wares[WORD_BYTES]; /* Its type. */
    char effect[WORD_BYTES];
    int tier;
    int keys; /* That the case takes. */
};

extern const struct field_table look_fields;
