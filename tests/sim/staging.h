/* Ways to put a scene's players where a test wants them, without playing up to it. */
#pragma once

#include "server/sim/party/arrival.h"
#include "tests/sim/scene.h"

static inline void send(struct scene *s, int player, enum input_kind kind)
{
    ck_assert_str_eq(scene_input(s, (struct input){.kind = kind, .account = player}), "");
}

static inline void climb(struct scene *s, int player, int floor)
{
    ck_assert(arrival_change_floor(s->world, scene_who(s, player), floor, false));
}

static inline void make_sturdy(struct character *who)
{
    who->base.hp = who->actor.hp = 50000;
    who->base.agility = 100;
    character_refresh(who);
}
