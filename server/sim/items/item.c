#include "server/sim/items/item.h"

#include "common/base/str.h"
#include "server/sim/world/news.h"
#include "server/sim/world/world.h"

struct item item_create(struct world *world, const struct item_def *def, int count)
{
    if (def)
        world->items_made += count;
    return (struct item){.id = world_new_id(world), .def = def, .count = count};
}

void item_destroy(struct world *world, const struct item *item)
{
    if (item->def)
        world->items_used += item->count;
}

static void reduce(item_list *list, struct item *item, int count)
{
    item->count -= count;
    if (item->count == 0)
        VEC_REMOVE(list, (size_t)(item - list->at));
}

void item_consume(struct world *world, item_list *list, struct item *item, int count)
{
    world->items_used += count;
    reduce(list, item, count);
}

struct item item_take(struct world *world, item_list *list, struct item *item, int count)
{
    struct item taken = *item;
    taken.count = count;
    taken.equipped = false;
    if (count < item->count)
        taken.id = world_new_id(world);
    reduce(list, item, count);
    return taken;
}

bool item_is_gear(const struct item_def *def)
{
    return (int)def->type < SLOT_COUNT;
}

int item_bundle(const struct item_def *def)
{
    return item_is_gear(def) ? 1 : def->bundle;
}

static bool starts_unknown(const struct item_def *def)
{
    return def->type == ITEM_POTION || def->type == ITEM_SCROLL;
}

bool item_is_usable(const struct item_def *def)
{
    return starts_unknown(def) || def->type == ITEM_SUPPLY;
}

bool items_stack(const struct item *a, const struct item *b)
{
    return a->def == b->def && a->bound == b->bound && a->owner == b->owner &&
           !item_is_gear(a->def) && a->count <= HP_MAX - b->count;
}

bool item_is_known(const struct world *world, const struct item_def *def)
{
    return !def || !starts_unknown(def) || world->knowledge[def - world->campaign->items.at].known;
}

static void made_up_name(const struct world *world, const struct item_def *def,
                         char name[NAME_BYTES])
{
    const struct wording *wording = &world->campaign->wording;
    bool potion = def->type == ITEM_POTION;
    char *const *names = potion ? wording->potion_names.at : wording->scroll_names.at;
    int count = (int)(potion ? wording->potion_names.count : wording->scroll_names.count);
    int alias = world->knowledge[def - world->campaign->items.at].alias;
    if (alias < count)
        str_copy(name, NAME_BYTES, names[alias]);
    else
        str_format(name, NAME_BYTES, "%s %d", names[alias % count], 1 + alias / count);
}

static const char *article_for(const char *name)
{
    return strchr("AEIOUaeiou", name[0]) ? "an" : "a";
}

void item_identify(struct world *world, const struct item_def *def)
{
    if (item_is_known(world, def))
        return;
    char was[NAME_BYTES];
    char text[LINE_BYTES];
    made_up_name(world, def, was);
    STR_FORMAT(text, "The %s turns out to be %s %s.", was, article_for(def->name), def->name);
    world->knowledge[def - world->campaign->items.at].known = true;
    news_to_party(world, (struct report){.kind = "discovery", .text = "{what}", .what = text});
}

void item_name(const struct world *world, const struct item *item, char name[NAME_BYTES])
{
    if (!item_is_known(world, item->def))
        made_up_name(world, item->def, name);
    else if (item->plus)
        str_format(name, NAME_BYTES, "%s +%d", item->def->name, item->plus);
    else
        str_copy(name, NAME_BYTES, item->def ? item->def->name : "gold");
}

void item_phrase(const struct world *world, const struct item *item, char phrase[LINE_BYTES])
{
    char name[NAME_BYTES];
    item_name(world, item, name);
    if (!item->def)
        str_format(phrase, LINE_BYTES, "%d gold", item->count);
    else if (item->count > 1)
        str_format(phrase, LINE_BYTES, "%s (%d)", name, item->count);
    else if (item_is_gear(item->def) || item->def->type == ITEM_KEEPSAKE)
        str_format(phrase, LINE_BYTES, "the %s", name);
    else
        str_format(phrase, LINE_BYTES, "%s %s", article_for(name), name);
}
