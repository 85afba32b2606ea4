#include "server/content/summary.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/load.h"

enum { DARK_FLOOR_SYMBOL = ',', KEY_SYMBOL = 'k', START_SYMBOL = '@' };
/* For whatever terrains are left once every other character has been taken. */
enum { SPARE_SYMBOL = '*' };

const char *summary_symbol_meaning(char symbol)
{
    if (symbol == DARK_FLOOR_SYMBOL)
        return "dark floor";
    if (symbol == KEY_SYMBOL)
        return "key";
    if (symbol == START_SYMBOL)
        return "start";
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        if (terrain_defs[i].symbol == symbol)
            return terrain_defs[i].id;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (symbol && entity_types[i].symbol == symbol)
            return entity_types[i].name;
    return NULL;
}

static bool is_free(const struct level_summary *summary, int symbol)
{
    VEC_EACH (const struct terrain_count, terrain, &summary->terrains)
        if (terrain->symbol == symbol)
            return false;
    return symbol > ' ' && symbol <= '~' && symbol != SPARE_SYMBOL &&
           !summary_symbol_meaning((char)symbol);
}

/* The game tells many terrains apart by colour alone. So it is the game's character if that is
 * free, else a letter of the id, else any. */
static char choose_symbol(const struct level_summary *summary, const struct material_def *def)
{
    if (is_free(summary, def->look.ascii[0]))
        return def->look.ascii[0];
    for (const char *letter = def->id; *letter; letter++)
        if (is_free(summary, *letter))
            return *letter;
    for (int symbol = '~'; symbol > ' '; symbol--)
        if (is_free(summary, symbol))
            return (char)symbol;
    return SPARE_SYMBOL;
}

/* A cell shows a hazard if it has one, and else its top layer. */
static void draw_terrains(struct level_summary *summary, const struct campaign *campaign,
                          const struct plan *plan, char *drawing)
{
    size_t *numbers = mem_alloc(campaign->materials.count, sizeof *numbers); /* An index plus 1. */
    uint8_t *ranks = mem_alloc(size_area(plan->size), sizeof *ranks);
    VEC_EACH (const struct material_placement, placement, &plan->materials) {
        const struct material_def *def = &campaign->materials.at[placement->def];
        if (!numbers[placement->def]) {
            struct terrain_count added = {.id = str_clone(def->id),
                                          .symbol = choose_symbol(summary, def),
                                          .is_hazard = def->dangerous};
            *VEC_PUSH(&summary->terrains) = added;
            numbers[placement->def] = summary->terrains.count;
        }
        struct terrain_count *terrain = &summary->terrains.at[numbers[placement->def] - 1];
        terrain->cells++;
        size_t cell = size_index(plan->size, placement->pos);
        uint8_t rank = (uint8_t)(1 + def->layer + (def->dangerous ? LAYER_COUNT : 0));
        if (rank > ranks[cell]) {
            ranks[cell] = rank;
            drawing[cell] = terrain->symbol;
        }
    }
    free(numbers);
    free(ranks);
}

static char *draw(struct level_summary *summary, const struct campaign *campaign,
                  const struct plan_builder *builder)
{
    const struct plan *plan = &builder->plan;
    char *drawing = mem_alloc(size_area(plan->size) + 1, 1);
    for (size_t i = 0; i < size_area(plan->size); i++)
        drawing[i] = (char)(plan->tiles[i] == (TERRAIN_FLOOR | TILE_DARK)
                                ? DARK_FLOOR_SYMBOL
                                : terrain_defs[tile_terrain(plan->tiles[i])].symbol);
    draw_terrains(summary, campaign, plan, drawing);
    VEC_EACH (const struct entity, entity, &builder->entities) {
        if (!entity->on_map || !entity->type->symbol || entity->type->symbol == START_SYMBOL)
            continue;
        bool is_key = entity->type->kind == PLACE_ITEM && entity->def >= 0 &&
                      campaign->items.at[entity->def].type == ITEM_KEY;
        drawing[size_index(plan->size, entity->pos)] =
            (char)(is_key ? KEY_SYMBOL : entity->type->symbol);
    }
    if (builder->has_start)
        drawing[size_index(plan->size, plan->start)] = START_SYMBOL;
    return drawing;
}

/* A level without a name of its own goes by the departments that it may be. */
static char *name_of(const struct campaign *campaign, const struct level_def *level)
{
    struct buf name = {0};
    buf_add_text(&name, campaign->texts.at[level->name]);
    for (size_t i = 0; level->name == TEXT_NONE && i < level->departments.count; i++)
        buf_format(&name, "%s%s", i ? " or " : "",
                   campaign->departments.at[level->departments.at[i]].name);
    return buf_take(&name);
}

static void summarise_level(struct level_summary *summary, const struct campaign *campaign,
                            const struct level_def *level, const struct plan_builder *builder)
{
    *summary = (struct level_summary){
        .name = name_of(campaign, level),
        .generated = level->generated,
        .size = builder->plan.size,
        .wall_count = builder->wall_count,
        .start = builder->plan.start,
    };
    summary->drawing = draw(summary, campaign, builder);
    int counts[ENTITY_TYPE_COUNT] = {0};
    VEC_EACH (const struct entity, entity, &builder->entities)
        counts[entity->type - entity_types]++;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (counts[i])
            *VEC_PUSH(&summary->entities) = (struct type_count){entity_types[i].name, counts[i]};
}

void summary_from_bundle(struct campaign_summary *summary, const void *bundle, size_t size,
                         struct content_report *report)
{
    struct load_result load = load_campaign(bundle, size, report);
    summary->id = str_clone(load.campaign->id);
    summary->title = str_clone(load.campaign->title);
    for (size_t i = 0; i < load.builders.count; i++)
        summarise_level(VEC_PUSH(&summary->levels), load.campaign, &load.campaign->levels.at[i],
                        &load.builders.at[i]);
    load_free(&load);
}

void summary_free(struct campaign_summary *summary)
{
    VEC_EACH (struct level_summary, level, &summary->levels) {
        free(level->name);
        free(level->drawing);
        VEC_FREE(&level->entities);
        VEC_EACH (struct terrain_count, terrain, &level->terrains)
            free(terrain->id);
        VEC_FREE(&level->terrains);
    }
    VEC_FREE(&summary->levels);
    free(summary->id);
    free(summary->title);
}
