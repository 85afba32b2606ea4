#include "server/content/entities/entity_defs.h"

#include "common/base/str.h"
#include "server/content/definitions/definition_kinds.h"

int entity_defs_item(struct load_context *context, const struct location *where, char *name)
{
    const struct name_entry *defined = name_index_find(&context->items, name);
    if (defined)
        return defined->value;
    int next = (int)context->campaign->items.count;
    int item = name_index_add(&context->keepsakes, name, next);
    if (item != next)
        return item;
    *VEC_PUSH(&context->campaign->items) = definition_keepsake(name);
    const char *near = context_suggest(context, &context->items, name);
    if (near && context->campaign->items.at[item].type == ITEM_KEEPSAKE)
        REPORT_WARNING(where, "\"%s\" is no stock item, so it is a keepsake; did you mean \"%s\"?",
                       name, near);
    return item;
}

/* Returns whether the number was given. */
static bool override(int *value, int given)
{
    if (given != ENTITY_UNSET)
        *value = given;
    return given != ENTITY_UNSET;
}

static bool override_stats(struct stats *stats, const struct entity *entity)
{
    struct range_ends attack = {"minAttack", "maxAttack",
                                override(&stats->min_attack, entity->stats.min_attack),
                                override(&stats->max_attack, entity->stats.max_attack)};
    definition_order_range(&entity->where, attack, &stats->min_attack, &stats->max_attack);
    bool changed = attack.low_given || attack.high_given;
    changed |= override(&stats->hp, entity->stats.hp);
    changed |= override(&stats->defence, entity->stats.defence);
    changed |= override(&stats->agility, entity->stats.agility);
    return changed;
}

/* Entities that are alike share a definition. */
static int add_variant(struct load_context *context, const struct monster_def *monster)
{
    char key[LINE_BYTES];
    const struct stats *stats = &monster->stats;
    STR_FORMAT(key, "%d %d %d %d %d %d %d %s", stats->hp, stats->min_attack, stats->max_attack,
               stats->defence, stats->agility, monster->speed, monster->xp, monster->name);
    int next = (int)context->campaign->monsters.count;
    int index = name_index_add(&context->variants, key, next);
    if (index == next)
        *VEC_PUSH(&context->campaign->monsters) = *monster;
    return index;
}

int entity_defs_monster(struct load_context *context, const struct entity *entity)
{
    char *name = entity->name ? entity->name : context_keep(context, "Monster");
    const struct name_entry *kind = name_index_find(&context->monsters, name);
    struct monster_def monster =
        kind ? context->campaign->monsters.at[kind->value] : definition_plain_hunter(context, name);
    bool changed = override_stats(&monster.stats, entity);
    changed |= override(&monster.speed, entity->speed);
    changed |= override(&monster.xp, entity->xp);
    if (!changed && !entity->name)
        return DEF_ROLL;
    if (!changed && kind)
        return kind->value;

    monster.rarity.weight = 0;
    size_t count = context->campaign->monsters.count;
    int index = add_variant(context, &monster);
    bool is_new = context->campaign->monsters.count > count;
    const char *near = is_new && !kind ? context_suggest(context, &context->monsters, name) : NULL;
    if (near)
        REPORT_WARNING(
            &entity->where,
            "\"%s\" is not in the bestiary, so it is a plain hunter; did you mean \"%s\"?", name,
            near);
    return index;
}

void entity_defs_player(struct load_context *context, const struct entity *entity)
{
    struct campaign *campaign = context->campaign;
    struct stats stats = campaign->kits.at[0].stats;
    stats.agility = 0;
    if (!override_stats(&stats, entity))
        return;
    if (!campaign->has_player_stats) {
        campaign->has_player_stats = true;
        campaign->player_stats = stats;
    } else if (memcmp(&stats, &campaign->player_stats, sizeof stats) != 0) {
        REPORT_WARNING(&entity->where, "an earlier player entity has set the numbers of new "
                                       "characters, so these are not used; remove them");
    }
}
