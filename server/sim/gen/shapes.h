/* Rectangles, and the eight ways to turn and mirror a drawing. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/defs.h"

struct rect {
    int x;
    int y;
    int width;
    int height;
};

static inline struct rect rect_grow(struct rect rect, int by)
{
    return (struct rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline int rect_area(struct rect rect)
{
    return rect.width * rect.height;
}

/* From 0 to rect_area() - 1: row by row, and each row from its middle outward. A round obstacle
 * that is set in this order grows in one piece, as blueprint_can_block() needs. */
static inline struct pos rect_cell(struct rect rect, int index)
{
    int nth = index % rect.width;
    int aside = nth % 2 ? -(nth + 1) / 2 : nth / 2;
    return (struct pos){rect.x + rect.width / 2 + aside, rect.y + index / rect.width};
}

/* A lattice cell, where the rectangle is a room. */
static inline struct pos rect_centre(struct rect rect)
{
    return (struct pos){(rect.x + rect.width / 2) | 1, (rect.y + rect.height / 2) | 1};
}

static inline bool rects_overlap(struct rect a, struct rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* Whether the cell is in the oval that fills the rectangle. */
static inline bool rect_oval_holds(struct rect rect, struct pos pos)
{
    int x = (2 * (pos.x - rect.x) + 1 - rect.width) * rect.height;
    int y = (2 * (pos.y - rect.y) + 1 - rect.height) * rect.width;
    return x * x + y * y <= rect_area(rect) * rect_area(rect);
}

/* From the nearest corner of the room, along each axis. */
static inline struct pos rect_from_corner(struct rect room, struct pos pos)
{
    return (struct pos){int_min(pos.x - room.x, room.x + room.width - 1 - pos.x),
                        int_min(pos.y - room.y, room.y + room.height - 1 - pos.y)};
}

static inline bool rect_holds(struct rect rect, struct pos pos)
{
    return rects_overlap(rect, (struct rect){pos.x, pos.y, 1, 1});
}

struct turning {
    bool flips_x;
    bool flips_y;
    bool transposes;
};

static inline struct turning turning_roll(struct rng *rng, int transposed_percent)
{
    struct turning turning;
    turning.flips_x = rng_percent(rng, 50);
    turning.flips_y = rng_percent(rng, 50);
    turning.transposes = rng_percent(rng, transposed_percent);
    return turning;
}

/* Where a cell of a drawing of that size comes to lie. */
static inline struct pos turning_apply(struct turning turning, struct size size, struct pos pos)
{
    if (turning.flips_x)
        pos.x = size.width - 1 - pos.x;
    if (turning.flips_y)
        pos.y = size.height - 1 - pos.y;
    return turning.transposes ? (struct pos){pos.y, pos.x} : pos;
}
