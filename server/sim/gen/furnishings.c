/* Furnishes a department so that wherever a fight starts, something that can be used is close by.
 * It visits the floor's cells in a random order, and puts something at each that is still bare. */
#include "server/sim/gen/materials.h"

/* How many steps round it one thing serves. Corridors would be all alcoves at the same spacing. */
enum { ROOM_REACH = 4, CORRIDOR_REACH = 7 };
enum { FURNISHING_TRIES = 14, CORRIDOR_SPILL_PERCENT = 30 };

struct stamp {
    const struct furnishing_def *def;
    struct turning turning;
    struct pos corner;
};

static struct pos stamp_pos(const struct stamp *stamp, size_t cell)
{
    struct size size = stamp->def->size;
    struct pos offset = turning_apply(stamp->turning, size, size_pos(size, cell));
    return (struct pos){stamp->corner.x + offset.x, stamp->corner.y + offset.y};
}

static bool cell_suits(const struct blueprint *blueprint, struct pos pos, int wanted)
{
    if (wanted == NEEDS_NOTHING)
        return true;
    if (!rect_holds((struct rect){0, 0, BLUEPRINT_WIDTH, BLUEPRINT_HEIGHT}, pos))
        return false;
    if (wanted == NEEDS_WALL)
        return blueprint_terrain(blueprint, pos) == TERRAIN_WALL;
    if (wanted == NEEDS_DOORWAY)
        return blueprint_marked(blueprint, pos, MARK_DOORWAY) && blueprint_is_open(blueprint, pos);
    if (wanted == NEEDS_FLOOR)
        return blueprint_is_open(blueprint, pos);
    return !materials_lie_at(blueprint, pos) && materials_fit(blueprint, pos, wanted);
}

/* Each thing that is in the way bears on whether the next may be, so they are marked as it goes. */
static bool stamp_fits(struct blueprint *blueprint, const struct stamp *stamp)
{
    int blocked[FURNISHING_SIDE_MAX * FURNISHING_SIDE_MAX];
    int count = 0;
    bool fits = true;
    for (size_t cell = 0; fits && cell < size_area(stamp->def->size); cell++) {
        int wanted = stamp->def->cells[cell];
        struct pos pos = stamp_pos(stamp, cell);
        fits = cell_suits(blueprint, pos, wanted);
        if (fits && wanted >= 0 && materials_block(&blueprint->campaign->materials.at[wanted])) {
            blueprint_mark(blueprint, pos, MARK_BLOCKED);
            blocked[count++] = blueprint_index(pos);
        }
    }
    while (count > 0)
        blueprint->marks[blocked[--count]] &= (uint16_t)~MARK_BLOCKED;
    return fits;
}

static void mark_bed(struct blueprint *blueprint, const struct stamp *stamp)
{
    if (stamp->def->bed == DEF_NONE)
        return;
    struct pos bed = stamp_pos(stamp, (size_t)stamp->def->bed);
    if (blueprint_is_inner(bed))
        blueprint_mark(blueprint, bed, MARK_BED | MARK_KEPT);
}

/* Turned at random, with any one of its cells on `pos`. */
static bool try_furnishing(struct blueprint *blueprint, struct pos pos)
{
    int index = blueprint_pick(blueprint, &blueprint->department->furnishings);
    struct stamp stamp = {.def = &blueprint->campaign->furnishings.at[index],
                          .turning = turning_roll(blueprint->rng, 40)};
    size_t area = size_area(stamp.def->size);
    size_t anchor = (size_t)rng_below(blueprint->rng, (int)area);
    for (size_t tries = 0; tries < area; tries++, anchor = (anchor + 1) % area) {
        stamp.corner = (struct pos){0, 0};
        struct pos offset = stamp_pos(&stamp, anchor);
        stamp.corner = (struct pos){pos.x - offset.x, pos.y - offset.y};
        if (stamp.def->cells[anchor] < 0 || !stamp_fits(blueprint, &stamp))
            continue;
        for (size_t cell = 0; cell < area; cell++) {
            int wanted = stamp.def->cells[cell];
            if (wanted >= 0)
                materials_lay(blueprint, stamp_pos(&stamp, cell),
                              materials_turned(blueprint->campaign, wanted, stamp.turning));
            else if (wanted == NEEDS_FLOOR)
                blueprint_mark(blueprint, stamp_pos(&stamp, cell), MARK_KEPT);
        }
        mark_bed(blueprint, &stamp);
        return true;
    }
    return false;
}

/* Cuts an alcove for it in a wall that is thick enough to leave no way through. */
static bool try_alcove(struct blueprint *blueprint, struct pos pos, enum dir dir, int material)
{
    struct pos alcove = pos_step(pos, dir);
    if (!blueprint_is_inner(alcove))
        return false;
    for (int turn = -2; turn <= 3; turn++) {
        struct pos rock = turn == 3 ? alcove : pos_step(alcove, dir_turn(dir, turn));
        if (blueprint_terrain(blueprint, rock) != TERRAIN_WALL ||
            blueprint_marked(blueprint, rock, MARK_SEALED))
            return false;
    }
    blueprint_set(blueprint, alcove, TERRAIN_FLOOR);
    if (!materials_lay(blueprint, alcove, material)) {
        blueprint_set(blueprint, alcove, TERRAIN_WALL);
        return false;
    }
    blueprint_mark(blueprint, pos, MARK_KEPT);
    return true;
}

static bool try_fixture(struct blueprint *blueprint, struct pos pos, int material)
{
    if (!blueprint_is_open(blueprint, pos))
        return false;
    if (blueprint_marked(blueprint, pos, MARK_ROOM))
        return materials_lay(blueprint, pos, material);
    for (enum dir dir = DIR_N; !blueprint_marked(blueprint, pos, MARK_DOORWAY) && dir < DIR_NONE;
         dir += 2)
        if (try_alcove(blueprint, pos, dir, material))
            return true;
    return false;
}

/* Marks the cells within reach of each thing from `first` on. */
static void mark_furnished(struct blueprint *blueprint, size_t first)
{
    enum { MIDDLE = CORRIDOR_REACH, SIDE = 2 * MIDDLE + 1 };
    for (size_t i = first; i < blueprint->plan->materials.count; i++) {
        struct pos centre = blueprint->plan->materials.at[i].pos;
        const struct material_def *def =
            &blueprint->campaign->materials.at[blueprint->plan->materials.at[i].def];
        if (!materials_block(def) || blueprint_marked(blueprint, centre, MARK_SEALED))
            continue;
        int reach = blueprint_marked(blueprint, centre, MARK_ROOM) ? ROOM_REACH : CORRIDOR_REACH;
        struct pos queue[SIDE * SIDE] = {centre};
        int steps[SIDE][SIDE] = {[MIDDLE][MIDDLE] = 1}; /* Plus one. */
        for (int done = 0, count = 1; done < count; done++) {
            struct pos pos = queue[done];
            int here = steps[pos.y - centre.y + MIDDLE][pos.x - centre.x + MIDDLE];
            if (here - 1 <= ROOM_REACH || !blueprint_marked(blueprint, pos, MARK_ROOM))
                blueprint_mark(blueprint, pos, MARK_FURNISHED);
            for (enum dir dir = DIR_N; here <= reach && dir < DIR_NONE; dir++) {
                struct pos next = pos_step(pos, dir);
                int *there = &steps[next.y - centre.y + MIDDLE][next.x - centre.x + MIDDLE];
                if (!*there && blueprint_is_open(blueprint, next)) {
                    *there = here + 1;
                    queue[count++] = next;
                }
            }
        }
    }
}

/* A random walk that starts again from where it has been, which makes a ragged blot. */
static void spill(struct blueprint *blueprint, struct pos centre, const struct spill_def *def)
{
    size_t first = blueprint->plan->materials.count;
    materials_lay(blueprint, centre, def->material);
    for (int tries = 0; tries < 6 * def->cells; tries++) {
        int laid = (int)(blueprint->plan->materials.count - first);
        if (laid == 0 || laid >= def->cells)
            return;
        size_t from = first + (size_t)rng_below(blueprint->rng, laid);
        enum dir dir = dir_turn(DIR_N, 2 * rng_below(blueprint->rng, 4));
        materials_lay(blueprint, pos_step(blueprint->plan->materials.at[from].pos, dir),
                      def->material);
    }
}

static bool is_in_room(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_marked(blueprint, pos, MARK_ROOM) && blueprint_is_open(blueprint, pos);
}

static bool is_in_corridor(const struct blueprint *blueprint, struct pos pos)
{
    return !blueprint_marked(blueprint, pos, MARK_ROOM) && blueprint_is_open(blueprint, pos);
}

static void lay_spills(struct blueprint *blueprint)
{
    VEC_EACH (const struct spill_def, def, &blueprint->department->spills)
        for (int i = 0; i < def->count; i++) {
            struct pos pos;
            if ((rng_percent(blueprint->rng, CORRIDOR_SPILL_PERCENT) &&
                 blueprint_find(blueprint, is_in_corridor, &pos)) ||
                blueprint_find(blueprint, is_in_room, &pos))
                spill(blueprint, pos, def);
        }
}

static bool suits_control(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_suits_furniture(blueprint, pos) &&
           blueprint->steps[blueprint_index(pos)] <=
               blueprint->steps[blueprint->reached[blueprint->reached_count / 2]];
}

void furnishings_lay(struct blueprint *blueprint)
{
    const struct department_def *department = blueprint->department;
    struct pos pos;
    VEC_EACH (const int, material, &department->controls)
        if (blueprint_find(blueprint, suits_control, &pos) &&
            materials_lay(blueprint, pos, *material))
            blueprint_mark(blueprint, pos_step(pos, DIR_S), MARK_KEPT);
    mark_furnished(blueprint, 0);

    int at = rng_below(blueprint->rng, blueprint->reached_count);
    for (int i = 0; i < blueprint->reached_count; i++) {
        pos = blueprint_next_cell(blueprint, &at);
        if (blueprint_marked(blueprint, pos, MARK_FURNISHED))
            continue;
        size_t first = blueprint->plan->materials.count;
        bool done = false;
        for (int tries = 0; !done && department->furnishings.count && tries < FURNISHING_TRIES;
             tries++)
            done = try_furnishing(blueprint, pos);
        if (!done && department->fixtures.count)
            try_fixture(blueprint, pos, blueprint_pick(blueprint, &department->fixtures));
        mark_furnished(blueprint, first);
    }
    lay_spills(blueprint);
}
