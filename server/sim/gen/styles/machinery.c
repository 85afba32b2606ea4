/* Halls built wall to wall and full of machines, which stop feet but not eyes or missiles. */
#include "server/sim/gen/styles/layout.h"

#include "common/base/mem.h"

enum { HALL_TRIES = 200 };

/* What stands at a cell of a hall, counted from inside the aisle that runs round it. */
typedef enum terrain pattern(struct pos pos, struct size size);

static enum terrain racks(struct pos pos, struct size size)
{
    return pos.y % 2 == 0 && pos.x != size.width / 2 ? TERRAIN_MACHINE : TERRAIN_FLOOR;
}

static enum terrain presses(struct pos pos, struct size size)
{
    int from_side = int_min(pos.x, size.width - 1 - pos.x);
    int from_end = int_min(pos.y, size.height - 1 - pos.y);
    return from_side % 4 >= 1 && from_side % 4 <= 2 && from_end % 3 < 2 && pos.y != size.height / 2
               ? TERRAIN_MACHINE
               : TERRAIN_FLOOR;
}

static enum terrain trench(struct pos pos, struct size size)
{
    if (pos.x % 6 == size.width / 2 % 6 || pos.y == 0 || pos.y == size.height - 1)
        return TERRAIN_FLOOR;
    return TERRAIN_HOLE;
}

static enum terrain turbine(struct pos pos, struct size size)
{
    int x = abs(pos.x - size.width / 2);
    int y = abs(pos.y - size.height / 2);
    if (x + 2 * y <= 1)
        return TERRAIN_WALL;
    if (x + 2 * y <= size.height - 1 && x < size.width / 2)
        return TERRAIN_MACHINE;
    return x == size.width / 2 && y == size.height / 2 ? TERRAIN_WALL : TERRAIN_FLOOR;
}

static void furnish(struct blueprint *blueprint, struct rect hall)
{
    static pattern *const patterns[] = {racks, presses, trench, turbine};
    pattern *chosen = patterns[rng_below(blueprint->rng, COUNT_OF(patterns))];
    struct rect inner = rect_grow(hall, -1);
    for (int i = 0; i < rect_area(inner); i++) {
        struct pos pos = rect_cell(inner, i);
        enum terrain terrain = chosen((struct pos){pos.x - inner.x, pos.y - inner.y},
                                      (struct size){inner.width, inner.height});
        if (terrain != TERRAIN_FLOOR)
            blueprint_obstruct(blueprint, pos, terrain);
    }
}

/* Tries a hall beside one that stands: against it, or across a short passage. */
static void add_hall(struct blueprint *blueprint)
{
    struct rect other = blueprint->rooms[rng_below(blueprint->rng, blueprint->room_count)];
    struct rect hall;
    hall.width = blueprint_roll_odd(blueprint, 9, 19);
    hall.height = blueprint_roll_odd(blueprint, 5, 9);
    int gap = rng_percent(blueprint->rng, 60) ? 1 : 5;
    int slide = 2 * rng_range(blueprint->rng, -2, 2);
    bool before = rng_percent(blueprint->rng, 50);
    if (rng_percent(blueprint->rng, 60)) {
        hall.x = before ? other.x - gap - hall.width : other.x + other.width + gap;
        hall.y = other.y + slide;
    } else {
        hall.x = other.x + slide;
        hall.y = before ? other.y - gap - hall.height : other.y + other.height + gap;
    }
    blueprint_add_room(blueprint, hall, 1);
}

void style_machinery(struct blueprint *blueprint)
{
    blueprint_scatter_rooms(blueprint, 1, (struct size){7, 5}, (struct size){9, 7});
    int count = rng_range(blueprint->rng, 9, 11);
    for (int i = 0; i < HALL_TRIES && blueprint->room_count < count; i++)
        add_hall(blueprint);
    /* In case vaults hemmed the first hall in. */
    blueprint_scatter_rooms(blueprint, count, (struct size){9, 5}, (struct size){15, 7});
    for (int i = 0; i < blueprint->room_count; i++)
        blueprint_dig_room(blueprint, blueprint->rooms[i]);

    int loops = rng_range(blueprint->rng, 3, 5);
    tunnels_link(blueprint, loops, false);
    for (int i = 1; i < blueprint->room_count; i++)
        furnish(blueprint, blueprint->rooms[i]);
}
