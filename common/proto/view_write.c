#include "common/base/str.h"
#include "common/proto/fields_json.h"
#include "common/proto/view_json.h"
#include "common/text/json_writer.h"

static void write_pair(struct buf *out, const char *key, int first, int second)
{
    json_open_array(out, key);
    json_put_int(out, NULL, first);
    json_put_int(out, NULL, second);
    json_close_array(out);
}

static void write_unless_empty(struct buf *out, const char *key, const char *text)
{
    if (text && *text)
        json_put_string(out, key, text);
}

static void write_things(struct buf *out, const char *key, const struct field_table *table,
                         const thing_list *things)
{
    if (!things->count)
        return;
    json_open_array(out, key);
    VEC_EACH (const struct thing, thing, things) {
        json_open_object(out, NULL);
        fields_write(out, table, thing, thing->changed);
        json_close_object(out);
    }
    json_close_array(out);
}

static void write_pack(struct buf *out, const pack_list *pack)
{
    const field_set id_alone = 1;
    json_open_array(out, "pack");
    VEC_EACH (const struct pack_item, item, pack) {
        json_open_object(out, NULL);
        fields_write(out, &pack_item_fields, item,
                     *item->name ? fields_present(&pack_item_fields, item) : id_alone);
        json_close_object(out);
    }
    json_close_array(out);
}

static void write_ids(struct buf *out, const char *key, const id_list *ids)
{
    if (!ids->count)
        return;
    json_open_array(out, key);
    VEC_EACH (const int, id, ids)
        json_put_int(out, NULL, *id);
    json_close_array(out);
}

static void write_event(struct buf *out, const struct event *event)
{
    bool attack = str_equal(event->kind, "attack");
    json_open_object(out, NULL);
    json_put_string(out, "kind", event->kind);
    write_unless_empty(out, "text", event->text);
    write_unless_empty(out, "tone", event->tone);
    if (attack || event->by)
        json_put_int(out, "by", event->by);
    if (attack || event->on)
        json_put_int(out, "on", event->on);
    if (attack || event->damage)
        json_put_int(out, "damage", event->damage);
    if (event->radius)
        json_put_int(out, "radius", event->radius);
    if (event->has_from)
        write_pair(out, "from", event->from.x, event->from.y);
    if (event->has_at)
        write_pair(out, "at", event->at.x, event->at.y);
    json_close_object(out);
}

static void write_heading(struct buf *out, const struct view_diff *diff)
{
    if (diff->full) {
        json_put_bool(out, "full", true);
        json_put_int(out, "run", diff->run);
        json_put_int(out, "floor", diff->floor);
        write_pair(out, "size", diff->size.width, diff->size.height);
    }
    if (diff->has_ack)
        json_put_int(out, "ack", diff->ack);
    write_unless_empty(out, "refused", diff->refused);
    write_unless_empty(out, "stop", diff->stop);
    write_unless_empty(out, "watching", diff->watching);
}

void view_write(struct buf *out, const struct view_diff *diff)
{
    write_heading(out, diff);
    if (diff->you_changed) {
        json_open_object(out, "you");
        fields_write(out, &you_fields, &diff->you, diff->you_changed);
        json_close_object(out);
    }
    if (diff->has_pack)
        write_pack(out, &diff->pack);
    write_things(out, "things", &thing_fields, &diff->things);
    write_ids(out, "gone", &diff->gone);
    write_things(out, "party", &friend_fields, &diff->party);
    write_ids(out, "left", &diff->left);
    if (diff->legend.count)
        FIELDS_WRITE_LIST(out, "legend", &legend_fields, &diff->legend);
    if (diff->full || diff->cells.size)
        json_put_string(out, "cells", buf_text(&diff->cells));
    if (diff->events.count) {
        json_open_array(out, "events");
        VEC_EACH (const struct event, event, &diff->events)
            write_event(out, event);
        json_close_array(out);
    }
}
