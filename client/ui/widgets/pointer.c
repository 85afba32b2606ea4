#include "client/ui/widgets/pointer.h"

#include <stdlib.h>

int pointer_miss(const struct key *tap, struct rect area)
{
    int y = 2 * tap->at.y + tap->is_low;
    int across = abs(tap->at.x - int_clamp(tap->at.x, area.x, area.x + area.width - 1));
    int down = abs(y - int_clamp(y, 2 * area.y, 2 * (area.y + area.height) - 1));
    return across > POINTER_REACH || down > POINTER_REACH ? POINTER_OUT_OF_REACH
                                                          : across * across + down * down;
}

/* The nearest that does something, from that index on. Null if none is within reach. */
static const struct hotspot *nearest_from(const hotspot_list *hotspots, size_t first,
                                          const struct key *tap)
{
    const struct hotspot *nearest = NULL;
    int least = POINTER_OUT_OF_REACH;
    for (size_t i = hotspots->count; i-- > first;) {
        int miss = pointer_miss(tap, hotspots->at[i].area);
        if (hotspots->at[i].code != CODE_NONE && miss < least) {
            nearest = &hotspots->at[i];
            least = miss;
        }
    }
    return nearest;
}

struct key pointer_resolve(const hotspot_list *hotspots, const struct key *click, bool is_finger)
{
    size_t above = hotspots->count;
    while (above > 0 && !rect_holds(hotspots->at[above - 1].area, click->at))
        above--;
    const struct hotspot *hit = above > 0 ? &hotspots->at[above - 1] : NULL;
    if (is_finger && (!hit || hit->code == CODE_NONE)) {
        const struct hotspot *near = nearest_from(hotspots, above, click);
        hit = near ? near : hit;
    }
    struct key key = *click;
    if (hit) {
        key.code = hit->code == CODE_NONE ? CODE_OTHER : hit->code;
        key.row = hit->row;
    }
    return key;
}
