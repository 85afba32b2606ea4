/* A scene from a map in the format that campaigns draw theirs in, with the level's rules. Its
 * stairs lead to a generated floor. In `rules`, a list of JSON objects, ' stands for ". */
#pragma once

#include "tests/sim/scene.h"

struct scene level_scene(const char *map, const char *rules, uint64_t seed);
