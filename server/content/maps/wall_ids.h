/* The value of --walls: which of Tiled's tile ids are walls, as "3,17-20". */
#pragma once

#include <stdint.h>

#include "common/os/failure.h"
#include "server/content/bundles/report.h"

enum { WALL_RANGES_MAX = 256 };
/* Tiled keeps a tile's flips in the top four of its 32 bits. */
enum { TILE_ID_MASK = 0x0FFFFFFF };

struct wall_ids {
    struct wall_range {
        int64_t first;
        int64_t last;
    } ranges[WALL_RANGES_MAX];
    size_t count;
};

bool wall_ids_read(struct wall_ids *ids, const char *text, struct failure *failure);
/* The same for a value from a file. False after an error. */
bool wall_ids_parse(struct wall_ids *ids, const char *text, const struct location *where);
/* A tile that is flipped or turned keeps its id. */
bool wall_ids_hold(const struct wall_ids *ids, int64_t id);
