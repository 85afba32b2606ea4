#include "common/model/view_diff.h"

#include <string.h>

#include "common/base/str.h"
#include "common/model/cell_runs.h"

static void add_thing(thing_list *changes, const struct thing *thing, field_set changed)
{
    struct thing *change = VEC_PUSH(changes);
    *change = *thing;
    change->changed = changed | 1; /* With its id. */
}

static void diff_things(const struct field_table *table, const thing_list *before,
                        const thing_list *after, thing_list *changes, id_list *gone)
{
    size_t old = 0;
    VEC_EACH (const struct thing, thing, after) {
        while (old < before->count && before->at[old].id < thing->id)
            *VEC_PUSH(gone) = before->at[old++].id;
        bool known = old < before->count && before->at[old].id == thing->id;
        field_set changed =
            known ? fields_changed(table, &before->at[old++], thing) : fields_present(table, thing);
        if (changed)
            add_thing(changes, thing, changed);
    }
    while (old < before->count)
        *VEC_PUSH(gone) = before->at[old++].id;
}

static bool packs_differ(const pack_list *before, const pack_list *after)
{
    if (before->count != after->count)
        return true;
    for (size_t i = 0; i < after->count; i++)
        if (fields_changed(&pack_item_fields, &before->at[i], &after->at[i]))
            return true;
    return false;
}

static void diff_legend(const legend_list *before, const legend_list *after, legend_list *added)
{
    bool known[CELL_CODE_MASK + 1] = {0};
    VEC_EACH (const struct legend_entry, entry, before)
        known[entry->code & CELL_CODE_MASK] = true;
    VEC_EACH (const struct legend_entry, entry, after)
        if (!known[entry->code & CELL_CODE_MASK])
            *VEC_PUSH(added) = *entry;
}

static bool follows_on(const struct view *before, const struct view *after)
{
    return before && before->cells && before->run == after->run && before->floor == after->floor &&
           before->you.id == after->you.id && before->size.width == after->size.width &&
           before->size.height == after->size.height;
}

void view_diff_between(struct view_diff *diff, const struct view *before, const struct view *after)
{
    static const struct view nothing;
    view_diff_clear(diff);
    diff->full = !follows_on(before, after);
    if (diff->full) {
        before = &nothing;
        diff->run = after->run;
        diff->floor = after->floor;
        diff->size = after->size;
    }
    diff->you = after->you;
    diff->you_changed = diff->full ? fields_present(&you_fields, &after->you)
                                   : fields_changed(&you_fields, &before->you, &after->you);
    diff->has_pack = diff->full || packs_differ(&before->pack, &after->pack);
    if (diff->has_pack)
        VEC_ASSIGN(&diff->pack, &after->pack);
    diff_things(&thing_fields, &before->things, &after->things, &diff->things, &diff->gone);
    diff_things(&friend_fields, &before->party, &after->party, &diff->party, &diff->left);
    cell_runs_write(&diff->cells, before->cells, after->cells, size_area(after->size), false);
    diff_legend(&before->legend, &after->legend, &diff->legend);
}

static const struct pack_item *find_in_pack(const pack_list *pack, int id)
{
    VEC_EACH (const struct pack_item, item, pack)
        if (item->id == id)
            return item;
    return NULL;
}

void view_diff_shorten_pack(struct view_diff *diff, const struct view *before)
{
    VEC_EACH (struct pack_item, item, &diff->pack) {
        const struct pack_item *old = find_in_pack(&before->pack, item->id);
        if (old && !fields_changed(&pack_item_fields, old, item))
            *item = (struct pack_item){.id = item->id};
    }
}

static struct thing thing_like(const struct legend_entry *entry, int id)
{
    struct thing thing = {.id = id, .look = entry->look};
    STR_COPY(thing.name, entry->name);
    STR_COPY(thing.type, entry->type);
    return thing;
}

static void shorten_new_thing(struct thing *thing, const legend_list *legend)
{
    VEC_EACH (const struct legend_entry, entry, legend) {
        if (!str_equal(entry->look.glyph, thing->look.glyph))
            continue;
        struct thing model = thing_like(entry, thing->id);
        thing->like = entry->code;
        thing->changed = fields_changed(&thing_fields, &model, thing) | 1;
        return;
    }
}

void view_diff_shorten_map(struct view_diff *diff, const struct view *before,
                           const struct view *after)
{
    VEC_EACH (struct thing, thing, &diff->things)
        if (!thing_find(&before->things, thing->id))
            shorten_new_thing(thing, &after->legend);
    buf_resize(&diff->cells, 0);
    cell_runs_write(&diff->cells, before->cells, after->cells, size_area(after->size), true);
}

bool view_diff_is_empty(const struct view_diff *diff)
{
    return !diff->full && !diff->has_ack && !diff->you_changed && !diff->has_pack &&
           !diff->things.count && !diff->gone.count && !diff->party.count && !diff->left.count &&
           !diff->cells.size && !diff->legend.count && !diff->events.count;
}

/* Where the thing with this id is, or would go. */
static size_t thing_place(const thing_list *things, int id)
{
    size_t low = 0;
    for (size_t high = things->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (things->at[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool patch_things(const struct view *view, const struct field_table *table,
                         thing_list *things, const thing_list *changes, const id_list *gone)
{
    VEC_EACH (const int, id, gone) {
        size_t place = thing_place(things, *id);
        if (place < things->count && things->at[place].id == *id)
            VEC_REMOVE(things, place);
    }
    VEC_EACH (const struct thing, change, changes) {
        size_t place = thing_place(things, change->id);
        if (place == things->count || things->at[place].id != change->id) {
            if (things->count == VIEW_THINGS_MAX)
                return false;
            (void)VEC_PUSH(things);
            memmove(&things->at[place + 1], &things->at[place],
                    (things->count - 1 - place) * sizeof *change);
            const struct legend_entry *like =
                change->like ? view_legend(view, (uint8_t)change->like) : NULL;
            things->at[place] =
                like ? thing_like(like, change->id) : (struct thing){.id = change->id};
        }
        fields_copy(table, change->changed, &things->at[place], change);
        things->at[place].like = 0;
    }
    return true;
}

static void patch_pack(pack_list *pack, const pack_list *entries)
{
    pack_list patched = {0};
    VEC_ASSIGN(&patched, entries);
    VEC_EACH (struct pack_item, item, &patched) {
        const struct pack_item *old = *item->name ? NULL : find_in_pack(pack, item->id);
        if (old)
            *item = *old;
    }
    VEC_FREE(pack);
    *pack = patched;
}

static void patch_legend(struct view *view, const legend_list *entries)
{
    VEC_EACH (const struct legend_entry, entry, entries)
        if (entry->code >= 0 && entry->code <= CELL_CODE_MASK &&
            !view_legend(view, (uint8_t)entry->code))
            *VEC_PUSH(&view->legend) = *entry;
}

static bool start_afresh(struct view *view, const struct view_diff *diff)
{
    if (diff->size.width < 1 || diff->size.width > MAP_SIDE_MAX || diff->size.height < 1 ||
        diff->size.height > MAP_SIDE_MAX)
        return false;
    view->run = diff->run;
    view->floor = diff->floor;
    view->you = (struct you){0};
    view->pack.count = view->things.count = view->party.count = view->legend.count = 0;
    view_resize(view, diff->size);
    return true;
}

bool view_patch(struct view *view, const struct view_diff *diff)
{
    if (diff->full ? !start_afresh(view, diff) : !view->cells)
        return false;
    fields_copy(&you_fields, diff->you_changed, &view->you, &diff->you);
    if (diff->has_pack)
        patch_pack(&view->pack, &diff->pack);
    patch_legend(view, &diff->legend);
    return patch_things(view, &thing_fields, &view->things, &diff->things, &diff->gone) &&
           patch_things(view, &friend_fields, &view->party, &diff->party, &diff->left) &&
           cell_runs_read(buf_text(&diff->cells), view->cells, size_area(view->size));
}

void view_diff_clear(struct view_diff *diff)
{
    diff->full = diff->has_pack = diff->has_ack = false;
    diff->you_changed = 0;
    diff->pack.count = diff->legend.count = 0;
    diff->things.count = diff->gone.count = diff->party.count = diff->left.count = 0;
    diff->refused[0] = diff->stop[0] = diff->watching[0] = '\0';
    buf_resize(&diff->cells, 0);
    event_list_clear(&diff->events);
}

void view_diff_free(struct view_diff *diff)
{
    VEC_FREE(&diff->pack);
    VEC_FREE(&diff->things);
    VEC_FREE(&diff->gone);
    VEC_FREE(&diff->party);
    VEC_FREE(&diff->left);
    VEC_FREE(&diff->legend);
    buf_free(&diff->cells);
    event_list_free(&diff->events);
    *diff = (struct view_diff){0};
}
