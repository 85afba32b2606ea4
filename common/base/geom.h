/* Cells, directions and lines. x grows east and y south. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct pos {
    int x;
    int y;
};

/* A grid is stored row by row, in an array of size_area() cells. */
struct size {
    int width;
    int height;
};

/* Clockwise, so the odd ones are the diagonals. */
enum dir { DIR_N, DIR_NE, DIR_E, DIR_SE, DIR_S, DIR_SW, DIR_W, DIR_NW, DIR_NONE };
enum { DIR_COUNT = DIR_NONE };

/* "n", "ne" and so on. */
extern const char *const dir_names[DIR_COUNT];
extern const char *const dir_bearings[DIR_COUNT]; /* In words: "north-east". */
extern const struct pos dir_offsets[DIR_COUNT + 1];

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

static inline bool pos_equal(struct pos a, struct pos b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct pos pos_step(struct pos from, enum dir dir)
{
    return (struct pos){from.x + dir_offsets[dir].x, from.y + dir_offsets[dir].y};
}

/* In steps, of which a diagonal is one. */
static inline int pos_distance(struct pos a, struct pos b)
{
    return int_max(int_max(a.x - b.x, b.x - a.x), int_max(a.y - b.y, b.y - a.y));
}

static inline int pos_distance_squared(struct pos a, struct pos b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline size_t size_area(struct size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static inline bool size_holds(struct size size, struct pos pos)
{
    return pos.x >= 0 && pos.y >= 0 && pos.x < size.width && pos.y < size.height;
}

static inline size_t size_index(struct size size, struct pos pos)
{
    return (size_t)pos.y * (size_t)size.width + (size_t)pos.x;
}

static inline struct pos size_pos(struct size size, size_t index)
{
    return (struct pos){(int)index % size.width, (int)index / size.width};
}

/* Clockwise by so many eighths of a turn, which may be negative. */
enum dir dir_turn(enum dir dir, int eighths);
/* By the signs of the difference; DIR_NONE from a cell to itself. */
enum dir dir_toward(struct pos from, struct pos to);

/* The cell `step` steps along the straight line from `from`, through `to` and beyond it. */
struct pos line_at(struct pos from, struct pos to, int step);
