/* Whole worlds. */
#include "server/save/parts.h"
#include "server/save/save.h"
#include "server/sim/map/compress.h"
#include "server/sim/map/sight.h"

static void code_setup(struct codec *codec, struct world_setup *setup)
{
    codec_i64(codec, &setup->run, INT64_MIN, INT64_MAX);
    codec_u64(codec, &setup->seed);
    codec_bool(codec, &setup->casual);
    if (codec->version >= 2)
        codec_int(codec, &setup->cuts, 0, CUTS_MAX);
}

static void code_world(struct codec *codec, struct world *world)
{
    const struct campaign *campaign = world->campaign;
    codec_u64(codec, &world->rng.rolls);
    codec_i64(codec, &world->tick, 0, TICK_MAX);
    if (codec->version >= 2)
        codec_version(codec, &world->oldest_rules, SIM_RULES_VERSION);
    else
        world->oldest_rules = 1;
    codec_int(codec, &world->last_id, 0, ID_MAX);
    codec_int(codec, &world->highest_floor, 0, (int)campaign->levels.count - 1);
    codec_i64(codec, &world->items_made, 0, TICK_MAX);
    codec_i64(codec, &world->items_used, 0, TICK_MAX);
    codec_set(codec, world->flags, campaign->texts.count);
    codec_value(codec, (int)campaign->items.count, (int)campaign->items.count,
                (int)campaign->items.count);
    for (size_t i = 0; i < campaign->items.count; i++)
        codec_bool(codec, &world->knowledge[i].known);
    for (int number = 0; number < (int)campaign->levels.count; number++)
        if (codec_value(codec, world->floors[number] != NULL, 0, 1))
            world->floors[number] = code_floor(codec, world, number);
    CODE_EACH (codec, i, &world->characters, ROSTER_MAX) {
        struct character *who = code_character(codec, world, world->characters.at[i]);
        world->characters.at[i] = who;
    }
}

bool save_world(const struct world *world, struct buf *bytes)
{
    struct codec codec = {.out = bytes, .version = SNAPSHOT_VERSION};
    struct world_setup setup = world->setup;
    codec_version(&codec, &codec.version, SNAPSHOT_VERSION);
    code_setup(&codec, &setup);
    code_world(&codec, (struct world *)world); /* Writing leaves every field as it was. */
    return !codec.failed;
}

static bool roster_is_sound(const struct world *world)
{
    int present = 0;
    WORLD_EACH_CHARACTER (who, world) {
        present += who->present;
        if (world_account(world, who->account) != who ||
            world_character(world, who->actor.id) != who || who->actor.id > world->last_id)
            return false;
    }
    return present <= PARTY_MAX;
}

struct world *save_load_world(const struct campaign *campaign, const void *bytes, size_t size,
                              const char **why)
{
    struct codec codec = {.in = bytes, .left = size};
    codec_version(&codec, &codec.version, SNAPSHOT_VERSION);
    struct world_setup setup = {0};
    code_setup(&codec, &setup);
    struct world *world = sim_create(campaign, &setup);
    code_world(&codec, world);
    if (codec.failed || codec.left > 0 || !roster_is_sound(world)) {
        sim_destroy(world);
        *why = codec.is_newer ? "its snapshot is from a newer release" : "its snapshot is damaged";
        return NULL;
    }
    for (size_t i = 0; i < campaign->levels.count; i++)
        if (world->floors[i])
            sight_update(world, world->floors[i]);
    compress_empty_floors(world);
    return world;
}
