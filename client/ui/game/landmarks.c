#include "client/ui/game/landmarks.h"

#include <string.h>

#include "common/base/str.h"

static bool is_landmark_type(const char *type)
{
    return words_hold("lockedDoor,chest,vending,ticket,follower,lever", type);
}

static void add_cells(landmark_list *landmarks, const struct view *view,
                      const struct legend_entry *entry)
{
    const uint8_t *end = view->cells + size_area(view->size);
    for (int sight = 0; sight <= CELL_IN_SIGHT; sight += CELL_IN_SIGHT) {
        for (const uint8_t *at = view->cells;
             (at = memchr(at, entry->code | sight, (size_t)(end - at))); at++)
            *VEC_PUSH(landmarks) = (struct landmark){
                size_pos(view->size, (size_t)(at - view->cells)), &entry->look, entry->name};
    }
}

landmark_list landmarks_list(const struct view *view)
{
    landmark_list landmarks = {0};
    VEC_EACH (const struct legend_entry, entry, &view->legend)
        if (entry->landmark || is_landmark_type(entry->type))
            add_cells(&landmarks, view, entry);
    VEC_EACH (const struct thing, thing, &view->things) {
        struct pos pos = {thing->x, thing->y};
        if (size_holds(view->size, pos) && (thing->landmark || (is_landmark_type(thing->type) &&
                                                                !str_equal(thing->state, "open"))))
            *VEC_PUSH(&landmarks) = (struct landmark){pos, &thing->look, thing->name};
    }
    VEC_EACH (const struct legend_entry, entry, &view->legend)
        if (words_hold("stairsNext,stairsBack", entry->type))
            add_cells(&landmarks, view, entry);
    return landmarks;
}
