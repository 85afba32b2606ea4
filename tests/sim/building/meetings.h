/* For the drawn scenes that hold the tables of "What meets what" in docs/players/building.md. */
#pragma once

#include "tests/sim/scene.h"

static inline struct scene drawn(const char *drawing)
{
    return scene_in_building("", drawing, NULL);
}

static inline void throw_at(struct scene *s, const char *item, int x, int y)
{
    ck_assert_str_eq(SCENE_DO(s, ADA, .kind = COMMAND_THROW, .item = scene_give(s, ADA, item, 1),
                              .has_target = true, .target = {x, y}),
                     "");
}

static inline bool is_hurt(const struct scene *s, size_t monster)
{
    return scene_monster(s, monster)->actor.hp < scene_monster(s, monster)->actor.max_hp;
}

static inline int harm_to_ada(const struct scene *s)
{
    return scene_who(s, ADA)->actor.max_hp - scene_who(s, ADA)->actor.hp;
}

static inline int status_of_ada(const struct scene *s, enum status status)
{
    return scene_who(s, ADA)->actor.status[status];
}

static inline void wait_for(struct scene *s, const char *id)
{
    for (int turns = 0; scene_count_material(s, id) == 0; turns++) {
        ck_assert_msg(turns < 100, "no %s came", id);
        scene_wait(s, ADA, 1);
    }
}
