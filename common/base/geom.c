#include "common/base/geom.h"

const char *const dir_names[DIR_COUNT] = {"n", "ne", "e", "se", "s", "sw", "w", "nw"};
const char *const dir_bearings[DIR_COUNT] = {"north", "north-east", "east", "south-east",
                                             "south", "south-west", "west", "north-west"};

const struct pos dir_offsets[DIR_COUNT + 1] = {{0, -1}, {1, -1}, {1, 0},   {1, 1}, {0, 1},
                                               {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}};

enum dir dir_turn(enum dir dir, int eighths)
{
    return (enum dir)(((int)dir + eighths % DIR_COUNT + DIR_COUNT) % DIR_COUNT);
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

enum dir dir_toward(struct pos from, struct pos to)
{
    static const enum dir by_signs[3][3] = {
        {DIR_NW, DIR_N, DIR_NE}, {DIR_W, DIR_NONE, DIR_E}, {DIR_SW, DIR_S, DIR_SE}};
    return by_signs[sign(to.y - from.y) + 1][sign(to.x - from.x) + 1];
}

/* To the nearest whole number, halves away from zero, so that lines mirror. */
static int share(int span, int step, int steps)
{
    return (2 * span * step + sign(span) * steps) / (2 * steps);
}

struct pos line_at(struct pos from, struct pos to, int step)
{
    int steps = pos_distance(from, to);
    if (steps == 0)
        return from;
    return (struct pos){from.x + share(to.x - from.x, step, steps),
                        from.y + share(to.y - from.y, step, steps)};
}
