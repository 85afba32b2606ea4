/* A world from a drawing, for tests that read like the rule that they hold.
 *
 *   # wall   . floor   + closed door   L locked door   H hidden door   : hole   > stairs   ~ dark
 *   @ Ada    2 to 8 her friends        ^ spikes
 *   m a brute, with 5000 health and an attack of 6      x the monster that the options describe
 *
 * Without a kit, players have 5000 health, an attack of 5 and a defence of 4. */
#pragma once

#include "server/sim/world/world.h"
#include "tests/support/suite.h"

enum { ADA = 1, BOB, CY, DI };

struct scene_options {
    const char *x;        /* An entity's fields, as JSON: "'name':'Ogre','hp':1". ' stands for ". */
    const char *player;   /* Likewise, in place of the usual numbers. */
    const char *entities; /* More of them, each with a comma after it. */
    const char *kit;
    const char *next_floor; /* A map in CSV codes. */
    bool casual;
    uint64_t seed;
};

struct scene {
    struct campaign *campaign;
    struct world *world;
    struct outcome outcome; /* Of the last input. */
    event_list events;      /* All that Ada has heard. */
    struct view view;
};

struct scene scene_from(const char *drawing);
struct scene scene_with(const char *drawing, struct scene_options options);
/* From a campaign's kind of drawn map, with the letters of BUILDING_LEGEND in scene.c, and:
 *
 *   @ Ada, sturdy    2 to 8 her friends    m a brute    M one that is asleep
 *
 * `legend` adds lines to that, and `kit` may be null. */
struct scene scene_in_building(const char *legend, const char *drawing, const char *kit);
/* The id of the material that shows on a cell of Ada's floor, or "". */
const char *scene_material(const struct scene *scene, int x, int y);
/* On Ada's floor, in any layer. */
int scene_count_material(const struct scene *scene, const char *id);
/* The stock tower, with so many players on floor 0. */
struct scene scene_tower(uint64_t seed, int players);
void scene_free(struct scene *scene);

/* These return the refusal's code, or "" for none. */
const char *scene_input(struct scene *scene, struct input input);
const char *scene_join(struct scene *scene, int player);
const char *scene_act(struct scene *scene, int player, struct command command);
const char *scene_move(struct scene *scene, int player, enum dir dir);
#define SCENE_DO(scene, player, ...) scene_act((scene), (player), (struct command){__VA_ARGS__})
void scene_wait(struct scene *scene, int player, int turns);
/* Ada waits. The test fails if the words do not come. */
void scene_wait_to_hear(struct scene *scene, const char *words);
/* Stores the world and loads it again, as a server's restart does. */
void scene_restart(struct scene *scene);

struct character *scene_who(const struct scene *scene, int player);
struct floor *scene_floor(const struct scene *scene);
/* On Ada's floor, in order of id. */
struct monster *scene_monster(const struct scene *scene, size_t index);
/* Removes every monster of the floor but the one with that id, which may be 0. */
void scene_clear_monsters(struct floor *floor, int spared);
const struct view *scene_view(struct scene *scene, int player);

/* Puts a stock item in the pack, and returns its id. */
int scene_give(struct scene *scene, int player, const char *name, int count);
int scene_carried(const struct scene *scene, int player, const char *name);
const struct item_def *scene_item_def(const struct scene *scene, const char *name);

/* Of what Ada has heard. */
int scene_blows_on(const struct scene *scene, int player);
bool scene_heard(const struct scene *scene, const char *words);

#define ASSERT_AT(scene, player, at_x, at_y)                                                       \
    ck_assert_msg(                                                                                 \
        pos_equal(scene_who((scene), (player))->actor.pos, (struct pos){(at_x), (at_y)}),          \
        "at %d,%d", scene_who((scene), (player))->actor.pos.x,                                     \
        scene_who((scene), (player))->actor.pos.y)
#define ASSERT_MATERIAL(scene, x, y, id) ck_assert_str_eq(scene_material((scene), (x), (y)), (id))
#define ASSERT_HEARD(scene, words)                                                                 \
    ck_assert_msg(scene_heard((scene), (words)), "no \"%s\"", (words))
