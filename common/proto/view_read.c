#include <limits.h>

#include "common/base/str.h"
#include "common/proto/reply_value.h"
#include "common/proto/view_json.h"
#include "common/text/json_field.h"

/* Far more than any server sends. They bound the memory that one line can take. */
enum { PACK_ITEMS_MAX = 256, FRIENDS_MAX = 256, EVENTS_MAX = 20000 };

/* Anything off the map comes out just off it. */
static int clamp_coordinate(int coordinate)
{
    return int_clamp(coordinate, -1, MAP_SIDE_MAX + 1);
}

static bool read_pair(const struct json_node *object, const char *key, int *first, int *second)
{
    const struct json_node *node = reply_value_first(object, key);
    if (!node || !json_next(node))
        return false;
    *first = clamp_coordinate(reply_value_int(node, INT_MIN, INT_MAX));
    *second = clamp_coordinate(reply_value_int(json_next(node), INT_MIN, INT_MAX));
    return true;
}

static void read_things(const struct json_node *object, const char *key,
                        const struct field_table *table, size_t count_max, thing_list *things)
{
    REPLY_EACH (element, object, key, count_max) {
        struct thing *thing = VEC_PUSH(things);
        thing->changed = fields_read_from_reply(element.node, table, thing);
        thing->x = clamp_coordinate(thing->x);
        thing->y = clamp_coordinate(thing->y);
        bool has_id = thing->changed & 1;
        things->count -= !has_id;
    }
}

static void read_ids(const struct json_node *object, const char *key, id_list *ids)
{
    REPLY_EACH (element, object, key, VIEW_THINGS_MAX)
        *VEC_PUSH(ids) = reply_value_int(element.node, INT_MIN, INT_MAX);
}

static void read_event(const struct json_node *object, struct event *event)
{
    STR_COPY(event->kind, reply_value_text(json_get(object, "kind")));
    STR_COPY(event->tone, reply_value_text(json_get(object, "tone")));
    const char *text = reply_value_lines(json_get(object, "text"));
    event->text = *text ? str_clone(text) : NULL;
    event->by = reply_value_int(json_get(object, "by"), 0, INT_MAX);
    event->on = reply_value_int(json_get(object, "on"), 0, INT_MAX);
    event->damage = reply_value_int(json_get(object, "damage"), 0, INT_MAX);
    event->radius = reply_value_int(json_get(object, "radius"), 0, MAP_SIDE_MAX);
    event->has_at = read_pair(object, "at", &event->at.x, &event->at.y);
    event->has_from = read_pair(object, "from", &event->from.x, &event->from.y);
}

static void read_heading(const struct json_node *object, struct view_diff *diff)
{
    diff->full = json_is(json_get(object, "full"), JSON_TRUE);
    diff->run = reply_value_count(json_get(object, "run"));
    diff->floor = reply_value_int(json_get(object, "floor"), 0, INT16_MAX);
    read_pair(object, "size", &diff->size.width, &diff->size.height);
    diff->has_ack = json_is(json_get(object, "ack"), JSON_NUMBER);
    diff->ack = reply_value_count(json_get(object, "ack"));
    STR_COPY(diff->refused, reply_value_text(json_get(object, "refused")));
    STR_COPY(diff->stop, reply_value_text(json_get(object, "stop")));
    STR_COPY(diff->watching, reply_value_text(json_get(object, "watching")));
}

void view_read(const struct json_node *object, struct view_diff *diff)
{
    read_heading(object, diff);
    diff->you_changed = fields_read_from_reply(json_get(object, "you"), &you_fields, &diff->you);
    diff->you.x = clamp_coordinate(diff->you.x);
    diff->you.y = clamp_coordinate(diff->you.y);
    diff->has_pack = json_member(object, "pack") != NULL;
    REPLY_READ_LIST(&diff->pack, &pack_item_fields, object, "pack", PACK_ITEMS_MAX);
    read_things(object, "things", &thing_fields, VIEW_THINGS_MAX, &diff->things);
    read_ids(object, "gone", &diff->gone);
    read_things(object, "party", &friend_fields, FRIENDS_MAX, &diff->party);
    read_ids(object, "left", &diff->left);
    REPLY_READ_LIST(&diff->legend, &legend_fields, object, "legend", CELL_CODE_MASK + 1);
    const char *cells = json_text(json_get(object, "cells"));
    if (cells)
        buf_add_text(&diff->cells, cells);
    REPLY_EACH (element, object, "events", EVENTS_MAX)
        read_event(element.node, VEC_PUSH(&diff->events));
}
