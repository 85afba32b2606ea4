/* Tunnels between rooms, along the lattice. Each takes the cheapest way, so that it joins the
 * tunnels and doorways that are there already rather than run beside them. */
#include "server/sim/gen/blueprint.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/mem.h"

enum { COST_DUG = 2, COST_ROCK = 4, COST_TURN = 2, COST_DOORWAY = 8, COST_NOISE = 8 };
enum { SITES_MAX = BLUEPRINT_ROOMS_MAX + BLUEPRINT_PORCHES_MAX };
/* Each lattice cell is settled once, and then offers its four neighbours. */
enum { FRONTIER_MAX = 4 * (BLUEPRINT_WIDTH / 2) * (BLUEPRINT_HEIGHT / 2) + 1 };

/* A way to reach a lattice cell. */
struct offer {
    int16_t estimate; /* Of the whole tunnel's cost. */
    int16_t cost;
    int16_t cell;
    uint8_t dir; /* Of its last step. */
};

struct search {
    struct offer heap[FRONTIER_MAX];
    int count;
    uint8_t arrived_by[BLUEPRINT_AREA]; /* A direction plus one, once settled. */
};

static void heap_push(struct search *search, struct offer offer)
{
    int i = search->count++;
    for (; i > 0 && search->heap[(i - 1) / 2].estimate > offer.estimate; i = (i - 1) / 2)
        search->heap[i] = search->heap[(i - 1) / 2];
    search->heap[i] = offer;
}

static struct offer heap_pop(struct search *search)
{
    struct offer *heap = search->heap;
    struct offer best = heap[0];
    struct offer last = heap[--search->count];
    int i = 0;
    for (int child = 1; child < search->count; child = 2 * i + 1) {
        if (child + 1 < search->count && heap[child + 1].estimate < heap[child].estimate)
            child++;
        if (heap[child].estimate >= last.estimate)
            break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return best;
}

static int city_distance(struct pos a, struct pos b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Whether the cell between two lattice cells is part of a room's wall. */
static bool is_room_wall(const struct blueprint *blueprint, struct pos between, enum dir dir)
{
    return blueprint_terrain(blueprint, between) == TERRAIN_WALL &&
           (blueprint_marked(blueprint, pos_step(between, dir), MARK_ROOM) ||
            blueprint_marked(blueprint, pos_step(between, dir_turn(dir, 4)), MARK_ROOM));
}

static int step_cost(struct blueprint *blueprint, struct pos between, enum dir dir, bool turns,
                     bool winding)
{
    if (blueprint_terrain(blueprint, between) != TERRAIN_WALL)
        return COST_DUG;
    if (winding)
        return COST_DUG + rng_below(blueprint->rng, COST_NOISE);
    return (is_room_wall(blueprint, between, dir) ? COST_DOORWAY : COST_ROCK) + turns * COST_TURN;
}

static void find_way(struct blueprint *blueprint, struct search *search, struct pos from,
                     struct pos to, bool winding)
{
    heap_push(search, (struct offer){.cell = (int16_t)blueprint_index(from), .dir = DIR_NONE});
    while (!search->arrived_by[blueprint_index(to)]) {
        assert(search->count > 0); /* Vaults leave a way round themselves. */
        struct offer best = heap_pop(search);
        if (search->arrived_by[best.cell])
            continue;
        search->arrived_by[best.cell] = (uint8_t)(best.dir + 1);
        for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
            struct pos between = pos_step(blueprint_pos(best.cell), dir);
            struct pos next = pos_step(between, dir);
            if (!blueprint_is_inner(next) || search->arrived_by[blueprint_index(next)] ||
                blueprint_marked(blueprint, between, MARK_SEALED) ||
                blueprint_marked(blueprint, next, MARK_SEALED))
                continue;
            int cost = best.cost + step_cost(blueprint, between, dir, dir != best.dir, winding);
            int estimate = cost + city_distance(next, to) / 2 * (COST_DUG + 1);
            heap_push(search, (struct offer){(int16_t)estimate, (int16_t)cost,
                                             (int16_t)blueprint_index(next), (uint8_t)dir});
        }
    }
}

static void dig_tunnel(struct blueprint *blueprint, struct pos from, struct pos to, bool winding)
{
    struct search *search = mem_alloc(1, sizeof *search);
    find_way(blueprint, search, from, to, winding);
    for (struct pos pos = to; !pos_equal(pos, from);) {
        enum dir back = dir_turn((enum dir)(search->arrived_by[blueprint_index(pos)] - 1), 4);
        struct pos between = pos_step(pos, back);
        struct pos next = pos_step(between, back);
        if (!winding && is_room_wall(blueprint, between, back)) {
            blueprint_mark(blueprint, between, MARK_DOORWAY);
            blueprint_mark(blueprint, pos, MARK_KEPT);
            blueprint_mark(blueprint, next, MARK_KEPT);
        }
        blueprint_set(blueprint, pos, TERRAIN_FLOOR);
        blueprint_set(blueprint, between, TERRAIN_FLOOR);
        blueprint_set(blueprint, next, TERRAIN_FLOOR);
        pos = next;
    }
    free(search);
}

/* The places to join, and how far apart they are by the links made so far. */
struct network {
    struct pos sites[SITES_MAX];
    int count;
    int apart[SITES_MAX][SITES_MAX];
};

/* So far that joining two parts always gains more than closing a loop does. */
enum { UNLINKED = 1000000 };

static void network_link(struct network *network, int a, int b)
{
    int length = city_distance(network->sites[a], network->sites[b]);
    for (int i = 0; i < network->count; i++)
        for (int j = 0; j < network->count; j++) {
            int through = int_min(network->apart[i][a] + network->apart[b][j],
                                  network->apart[i][b] + network->apart[a][j]);
            network->apart[i][j] = int_min(network->apart[i][j], through + length);
        }
}

/* Picks the pair whose link would save the most walking for its length. While parts are still
 * unlinked, that is the nearest pair that joins two of them. */
static void network_pick(const struct network *network, int *best_a, int *best_b)
{
    int best_gain = -1;
    for (int a = 0; a < network->count; a++)
        for (int b = a + 1; b < network->count; b++) {
            int gain =
                100 * network->apart[a][b] / city_distance(network->sites[a], network->sites[b]);
            if (gain > best_gain) {
                best_gain = gain;
                *best_a = a;
                *best_b = b;
            }
        }
}

void tunnels_link(struct blueprint *blueprint, int loops, bool winding)
{
    struct network network = {0};
    for (int i = 0; i < blueprint->room_count; i++)
        network.sites[network.count++] = rect_centre(blueprint->rooms[i]);
    for (int i = 0; i < blueprint->porch_count; i++)
        network.sites[network.count++] = blueprint->porches[i];
    for (int a = 0; a < network.count; a++)
        for (int b = 0; b < network.count; b++)
            network.apart[a][b] = a == b ? 0 : UNLINKED;

    for (int i = 0; i < network.count - 1 + loops; i++) {
        int a = 0;
        int b = 0;
        network_pick(&network, &a, &b);
        dig_tunnel(blueprint, network.sites[a], network.sites[b], winding);
        network_link(&network, a, b);
    }
}

void tunnels_link_porches(struct blueprint *blueprint)
{
    for (int i = 0; i < blueprint->porch_count; i++) {
        struct pos porch = blueprint->porches[i];
        struct pos nearest = blueprint->plan->start;
        for (struct pos pos = {1, 1}; pos.y < BLUEPRINT_HEIGHT; pos.y += 2)
            for (pos.x = 1; pos.x < BLUEPRINT_WIDTH; pos.x += 2)
                if (blueprint_marked(blueprint, pos, MARK_ROOM) &&
                    city_distance(pos, porch) < city_distance(nearest, porch))
                    nearest = pos;
        dig_tunnel(blueprint, porch, nearest, false);
    }
}
