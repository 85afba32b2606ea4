#include "server/sim/map/sight.h"

#include <string.h>

#include "common/base/mem.h"
#include "server/sim/map/legend.h"

enum { DARK_RADIUS = 2, SQUAD_RADIUS = 4 };

static bool is_near_glow(const struct floor *floor, struct pos pos)
{
    int west = pos.x > 0 ? -1 : 0;
    int east = pos.x + 1 < floor->size.width ? 1 : 0;
    unsigned around = 0;
    for (int y = int_max(pos.y - 1, 0); y <= int_min(pos.y + 1, floor->size.height - 1); y++) {
        const uint8_t *marks = &floor->marks[size_index(floor->size, (struct pos){pos.x, y})];
        around |= (unsigned)(marks[west] | marks[0] | marks[east]);
    }
    return around & MARK_GLOW;
}

static inline bool has_light(const struct floor *floor, struct pos pos)
{
    return !(floor->power_is_off || floor->tiles[size_index(floor->size, pos)] & TILE_DARK) ||
           (floor->census.glowing && is_near_glow(floor, pos));
}

bool sight_is_lit(const struct floor *floor, struct pos pos)
{
    return has_light(floor, pos);
}

/* A wall shows by the light on the viewer's side of it. */
static bool is_lit(const struct floor *floor, struct pos pos, struct pos viewer)
{
    if (terrain_defs[tile_terrain(floor->tiles[size_index(floor->size, pos)])].opaque) {
        pos.x += int_clamp(viewer.x - pos.x, -1, 1);
        pos.y += int_clamp(viewer.y - pos.y, -1, 1);
    }
    return has_light(floor, pos);
}

/* Whether any cell is dark, in the smallest rectangle around the set. It is not empty. */
static bool has_darkness(const struct floor *floor, const struct fov *cells)
{
    uint32_t columns = 0;
    int north = FOV_SIDE;
    int south = 0;
    for (int row = 0; row < FOV_SIDE; row++) {
        if (cells->rows[row]) {
            columns |= cells->rows[row];
            north = int_min(north, row);
            south = row;
        }
    }
    int west = __builtin_ctz(columns);
    int width = 32 - __builtin_clz(columns) - west;
    struct pos corner = {cells->origin.x - FOV_RADIUS_MAX + west, cells->origin.y - FOV_RADIUS_MAX};
    uint8_t flags = 0;
    for (int row = north; row <= south; row++) {
        const uint8_t *tiles =
            &floor->tiles[size_index(floor->size, (struct pos){corner.x, corner.y + row})];
        for (int i = 0; i < width; i++)
            flags |= tiles[i];
    }
    return floor->power_is_off || flags & TILE_DARK;
}

static void open_eyes(const struct floor *floor, struct character *who)
{
    struct pos origin = who->actor.pos;
    fov_cast(&who->lines, floor->tiles, floor->size, origin, FOV_RADIUS_MAX);
    who->eyes = who->lines;
    who->eyes_valid = true;
    if (!fov_holds(&who->lines, origin) || !has_darkness(floor, &who->lines))
        return;
    int lamp = int_clamp(DARK_RADIUS + character_perk(who, PERK_LAMP), 1, FOV_RADIUS_MAX);
    FOV_EACH (pos, &who->lines)
        if (pos_distance_squared(origin, pos) > lamp * (lamp + 1) && !is_lit(floor, pos, origin))
            fov_remove(&who->eyes, pos);
}

static void add_sight_of(struct floor *floor, struct character *who)
{
    if (!who->eyes_valid || !pos_equal(who->eyes.origin, who->actor.pos))
        open_eyes(floor, who);
    struct fov seen = who->eyes;
    if (who->actor.status[STATUS_BLIND])
        FOV_EACH (pos, &who->eyes)
            if (!sight_reaches(who, pos))
                fov_remove(&seen, pos);
    uint16_t added[FOV_SIDE * FOV_SIDE];
    size_t count = 0;
    /* Copies, since for all that the compiler knows, writing a mark could change the floor. */
    uint8_t *marks = floor->marks;
    int width = floor->size.width;
    int west_end = (seen.origin.y - FOV_RADIUS_MAX) * width + seen.origin.x - FOV_RADIUS_MAX;
    for (int row = 0; row < FOV_SIDE; row++, west_end += width) {
        for (uint32_t left = seen.rows[row]; left; left &= left - 1) {
            int index = west_end + __builtin_ctz(left);
            if (marks[index] & MARK_IN_SIGHT)
                continue;
            marks[index] |= MARK_IN_SIGHT;
            added[count++] = (uint16_t)index;
        }
    }
    size_t before = floor->in_sight.count;
    if (before + count > floor->in_sight.capacity) {
        floor->in_sight.capacity = before + count;
        floor->in_sight.at = mem_resize(floor->in_sight.at, before + count, sizeof *added);
    }
    if (count > 0)
        memcpy(&floor->in_sight.at[before], added, count * sizeof *added);
    floor->in_sight.count += count;
}

void sight_update(const struct world *world, struct floor *floor)
{
    uint8_t *marks = floor->marks;
    const uint16_t *cells = floor->in_sight.at;
    for (size_t i = 0, count = floor->in_sight.count; i < count; i++)
        marks[cells[i]] &= (uint8_t)~MARK_IN_SIGHT;
    floor->in_sight.count = 0;
    WORLD_EACH_CHARACTER (who, world)
        if (character_is_on(who, floor->number))
            add_sight_of(floor, who);
    if (floor->in_sight.count > 0)
        return;
    /* With nobody alive on it the floor stands still, and the fallen keep their last sight. */
    WORLD_EACH_CHARACTER (who, world)
        if (who->present && who->floor == floor->number)
            add_sight_of(floor, who);
    if (floor->in_sight.count == 0)
        VEC_FREE(&floor->in_sight);
}

static void learn(struct floor *floor, size_t index, unsigned code)
{
    floor->memory[index] = (uint8_t)code;
    *(code < CODE_LIMIT ? &floor->codes_seen : &floor->palette_seen) |= (uint64_t)1
                                                                        << code % CODE_LIMIT;
}

void sight_learn(struct floor *floor, struct pos pos, unsigned code)
{
    learn(floor, size_index(floor->size, pos), code);
}

static void discover(struct world *world, const struct floor *floor, struct pos pos,
                     const char *text, const char *what)
{
    /* A floor strewn with things would otherwise bury the log. */
    if (world->discoveries++ < 8)
        news_heard(world, floor,
                   (struct report){.kind = "discovery", .text = text, .what = what, .at = &pos});
}

static void remember_terrain(struct world *world, struct floor *floor)
{
    VEC_EACH (const uint16_t, index, &floor->in_sight) {
        unsigned code = code_of_cell(floor, *index, true);
        if (code == CODE_STAIRS_NEXT && floor->memory[*index] == CODE_UNKNOWN)
            discover(world, floor, size_pos(floor->size, *index), "There are the stairs onward.",
                     NULL);
        if (code != floor->memory[*index])
            learn(floor, *index, code);
    }
    /* What will soon be gone stays off the map, but keeps its place in the legend. */
    VEC_EACH (const struct active_cell, cell, &floor->active) {
        size_t index = size_index(floor->size, cell->pos);
        unsigned shown =
            floor->marks[index] & MARK_IN_SIGHT ? code_of_cell(floor, index, false) : 0;
        if (shown >= CODE_LIMIT)
            floor->palette_seen |= (uint64_t)1 << shown % CODE_LIMIT;
    }
}

/* Stairs and dangers stay on the map whatever lies on them. But a signpost shows in a live pool,
 * or the insulated would take its cell for a way through. */
static void remember_thing(struct floor *floor, struct pos pos, enum code code)
{
    unsigned known = floor->memory[size_index(floor->size, pos)];
    const struct code_def *def = code_def_known(floor, pos);
    bool hides = def->dangerous && !(known >= CODE_LIMIT && code_defs[code].entry.solid);
    if (known != CODE_STAIRS_NEXT && known != CODE_STAIRS_BACK && !hides && !def->entry.solid)
        sight_learn(floor, pos, code);
}

static bool is_near_known_sleeper(const struct floor *floor, struct pos pos)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *other = floor->monsters.at[i];
        if (other->is_known_asleep && pos_distance(other->actor.pos, pos) <= SQUAD_RADIUS)
            return true;
    }
    return false;
}

/* A squad stops a chore once, however many steps it takes to come into sight. */
static void discover_sleeper(struct world *world, const struct floor *floor,
                             const struct monster *monster)
{
    int discoveries = world->discoveries;
    discover(world, floor, monster->actor.pos, "Asleep: the {what}.", monster->def->name);
    if (is_near_known_sleeper(floor, monster->actor.pos))
        world->discoveries = discoveries;
}

static void remember_sleepers(struct world *world, const struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        bool is_seen = floor_marked(floor, monster->actor.pos, MARK_IN_SIGHT);
        bool sleeps = monster->mood == MOOD_ASLEEP && monster_is_alive(monster);
        if (sleeps && is_seen && !monster->is_known_asleep)
            discover_sleeper(world, floor, monster);
        monster->is_known_asleep = sleeps && (is_seen || monster->is_known_asleep);
    }
}

void sight_remember(struct world *world, struct floor *floor)
{
    remember_terrain(world, floor);
    if (world->campaign->materials.count > 0)
        remember_sleepers(world, floor);
    unsigned announced = 0; /* Kinds of feature: a row of them is one piece of news. */
    VEC_EACH (struct feature, feature, &floor->features) {
        if (!feature_is_shown(feature) || !floor_marked(floor, feature->pos, MARK_IN_SIGHT))
            continue;
        enum code code = code_of_feature(feature);
        remember_thing(floor, feature->pos, code);
        if (!feature->seen && feature_is_solid(feature) && feature->kind != FEATURE_NPC &&
            !(announced >> feature->kind & 1)) {
            announced |= 1U << feature->kind;
            discover(world, floor, feature->pos, "There is a {what}.", code_defs[code].entry.name);
        }
        feature->seen = true;
    }
    VEC_EACH (struct item, item, &floor->items) {
        if (!floor_marked(floor, item->pos, MARK_IN_SIGHT))
            continue;
        remember_thing(floor, item->pos, code_of_item(item->def));
        if (!item->seen && item->def) {
            char phrase[LINE_BYTES];
            item_phrase(world, item, phrase);
            discover(world, floor, item->pos, "In sight: {what}.", phrase);
        }
        item->seen = true;
    }
}

void sight_learn_things(struct floor *floor)
{
    VEC_EACH (const struct feature, feature, &floor->features)
        if (feature_is_shown(feature))
            remember_thing(floor, feature->pos, code_of_feature(feature));
    VEC_EACH (const struct item, item, &floor->items)
        remember_thing(floor, item->pos, code_of_item(item->def));
}

bool sight_reaches(const struct character *who, struct pos pos)
{
    return fov_holds(&who->eyes, pos) &&
           (!who->actor.status[STATUS_BLIND] || pos_distance(who->actor.pos, pos) <= 1);
}

bool sight_has_monster(const struct character *who, const struct monster *monster)
{
    return sight_reaches(who, monster->actor.pos) && monster_is_alive(monster);
}

struct monster *sight_nearest_monster(const struct floor *floor, const struct character *who)
{
    struct monster *nearest = NULL;
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        if (sight_has_monster(who, monster) &&
            (!nearest || pos_distance_squared(who->actor.pos, monster->actor.pos) <
                             pos_distance_squared(who->actor.pos, nearest->actor.pos)))
            nearest = monster;
    }
    return nearest;
}

void sight_set_terrain(const struct world *world, struct floor *floor, struct pos pos,
                       enum terrain terrain)
{
    floor_set_terrain(floor, pos, terrain);
    sight_renew(world, floor);
}

void sight_renew(const struct world *world, struct floor *floor)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->floor == floor->number)
            who->eyes_valid = false;
    sight_update(world, floor);
}
