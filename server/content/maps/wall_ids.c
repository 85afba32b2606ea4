#include "server/content/maps/wall_ids.h"

#include <ctype.h>
#include <string.h>

static bool take_id(const char **at, int64_t *id)
{
    *at += strspn(*at, " ");
    if (!isdigit((unsigned char)**at))
        return false;
    char *end = NULL;
    *id = strtoll(*at, &end, 10);
    *at = end + strspn(end, " ");
    return *id <= UINT32_MAX;
}

static bool take_range(const char **at, struct wall_range *range)
{
    if (!take_id(at, &range->first))
        return false;
    range->last = range->first;
    if (**at != '-')
        return true;
    ++*at;
    return take_id(at, &range->last) && range->last >= range->first;
}

bool wall_ids_read(struct wall_ids *ids, const char *text, struct failure *failure)
{
    ids->count = 0;
    for (const char *at = text; ids->count < WALL_RANGES_MAX; at++) {
        if (!take_range(&at, &ids->ranges[ids->count++]) || (*at && *at != ','))
            break;
        if (!*at)
            return true;
    }
    return FAIL(failure,
                "--walls \"%.40s\" must list up to %d tile ids and rising ranges, as in 3,17-20",
                text, WALL_RANGES_MAX);
}

bool wall_ids_parse(struct wall_ids *ids, const char *text, const struct location *where)
{
    struct failure failure;
    if (wall_ids_read(ids, text, &failure))
        return true;
    REPORT_ERROR(where, "%s", failure.text);
    return false;
}

bool wall_ids_hold(const struct wall_ids *ids, int64_t id)
{
    int64_t unflipped = id & TILE_ID_MASK;
    for (const struct wall_range *range = ids->ranges; range < ids->ranges + ids->count; range++)
        if ((id >= range->first && id <= range->last) ||
            (unflipped >= range->first && unflipped <= range->last))
            return true;
    return false;
}
