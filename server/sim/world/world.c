#include "server/sim/world/world.h"

#include "common/base/mem.h"
#include "server/sim/world/cuts.h"

/* Deals the made-up names out among the items of one type, the same way for the same seed. */
static void deal_aliases(struct world *world, struct rng *rng, enum item_type type, size_t names)
{
    const struct campaign *campaign = world->campaign;
    size_t kinds = 0;
    VEC_EACH (const struct item_def, def, &campaign->items)
        kinds += def->type == type;
    int left = (int)(kinds > names ? kinds : names);
    int *deck = mem_alloc((size_t)left, sizeof *deck);
    for (int i = 0; i < left; i++)
        deck[i] = i;
    for (size_t i = 0; i < campaign->items.count; i++) {
        if (campaign->items.at[i].type != type)
            continue;
        int card = rng_below(rng, left);
        world->knowledge[i].alias = deck[card];
        deck[card] = deck[--left];
    }
    free(deck);
}

struct world *sim_create(const struct campaign *campaign, const struct world_setup *setup)
{
    struct world *world = mem_alloc(1, sizeof *world);
    world->campaign = campaign;
    world->setup = *setup;
    cuts_take_effect(world);
    world->rules = world->oldest_rules = SIM_RULES_VERSION;
    world->rng = rng_stream(setup->seed, STREAM_PLAY);
    world->floors = mem_alloc(campaign->levels.count, sizeof(struct floor *));
    world->knowledge = mem_alloc(campaign->items.count, sizeof *world->knowledge);
    world->flags = mem_alloc(campaign->texts.count, sizeof *world->flags);
    struct rng aliases = rng_stream(setup->seed, STREAM_ALIASES);
    deal_aliases(world, &aliases, ITEM_POTION, campaign->wording.potion_names.count);
    deal_aliases(world, &aliases, ITEM_SCROLL, campaign->wording.scroll_names.count);
    return world;
}

void sim_destroy(struct world *world)
{
    if (!world)
        return;
    for (size_t i = 0; i < world->campaign->levels.count; i++)
        if (world->floors[i])
            floor_free(world->floors[i]);
    for (size_t i = 0; i < world->characters.count; i++)
        character_free(world->characters.at[i]);
    VEC_FREE(&world->characters);
    free(world->flags);
    VEC_FREE(&world->news);
    VEC_FREE(&world->queued_hooks);
    VEC_FREE(&world->deeds);
    buf_free(&world->news_text);
    free(world->floors);
    free(world->knowledge);
    free(world);
}

int world_new_id(struct world *world)
{
    return ++world->last_id;
}

const char *world_text(const struct world *world, text_id text)
{
    return world->campaign->texts.at[text];
}

struct floor *world_floor_of(const struct world *world, const struct character *who)
{
    return world->floors[who->floor];
}

struct character *world_account(const struct world *world, int64_t account)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->account == account)
            return who;
    return NULL;
}

struct character *world_character(const struct world *world, int id)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->actor.id == id)
            return who;
    return NULL;
}

struct character *world_standing(const struct world *world, const struct floor *floor, int id)
{
    struct character *who = world_character(world, id);
    return who && character_stands_on(who, floor->number) ? who : NULL;
}

struct character *world_character_at(const struct world *world, const struct floor *floor,
                                     struct pos pos)
{
    WORLD_EACH_CHARACTER (who, world)
        if (pos_equal(who->actor.pos, pos) && character_is_on(who, floor->number))
            return who;
    return NULL;
}

struct actor *world_actor_at(const struct world *world, const struct floor *floor, struct pos pos)
{
    if (!floor_marked(floor, pos, MARK_ACTOR))
        return NULL;
    struct monster *monster = floor_monster_at(floor, pos);
    struct character *who = monster ? NULL : world_character_at(world, floor, pos);
    return monster ? &monster->actor : who ? &who->actor : NULL;
}

struct character *world_timekeeper(const struct world *world, const struct floor *floor,
                                   struct pos pos)
{
    struct character *nearest = NULL;
    WORLD_EACH_CHARACTER (who, world)
        if (who->connected && character_stands_on(who, floor->number) &&
            (!nearest || pos_distance(who->actor.pos, pos) < pos_distance(nearest->actor.pos, pos)))
            nearest = who;
    return nearest;
}

/* The view that tells of a death still shows the place. After that, it goes to a friend who is
 * playing, and of those to the one who is furthest up. */
struct character *world_focus(const struct world *world, const struct character *who)
{
    struct character *best = NULL;
    if (character_is_alive(who) || who->ended_tick == world->tick)
        return NULL;
    WORLD_EACH_CHARACTER (friend, world)
        if (friend->present && character_is_alive(friend) &&
            (!best || friend->connected > best->connected ||
             (friend->connected == best->connected && friend->floor > best->floor)))
            best = friend;
    return best;
}

struct floor *world_viewed_floor(const struct world *world, const struct character *who)
{
    const struct character *focus = world_focus(world, who);
    return world_floor_of(world, focus ? focus : who);
}

int world_party_size(const struct world *world)
{
    int size = 0;
    WORLD_EACH_CHARACTER (who, world)
        size += who->present && character_is_alive(who);
    return size;
}
