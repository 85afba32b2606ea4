/* Floors in a snapshot, with their monsters, items and features. */
#include "common/base/mem.h"
#include "server/save/parts.h"
#include "server/sim/building/layers.h"
#include "server/sim/map/compress.h"
#include "server/sim/map/legend.h"
#include "server/sim/time/clock.h"

static const struct size any_map = {MAP_SIDE_MAX, MAP_SIDE_MAX};

static void code_text_id(struct codec *codec, const struct campaign *campaign, text_id *text)
{
    codec_int(codec, text, 0, (int)campaign->texts.count - 1);
}

void code_actor(struct codec *codec, struct actor *actor, struct size within)
{
    codec_int(codec, &actor->id, 1, ID_MAX);
    codec_pos(codec, &actor->pos, within);
    codec_int(codec, &actor->max_hp, 1, HP_MAX);
    codec_int(codec, &actor->hp, actor->is_monster, actor->max_hp);
    size_t statuses = codec_length(codec, STATUS_COUNT, STATUS_COUNT);
    for (size_t i = 0; i < statuses; i++)
        codec_int(codec, &actor->status[i], 0, STATUS_TURNS_MAX);
}

void code_items(struct codec *codec, const struct campaign *campaign, item_list *items)
{
    CODE_EACH (codec, i, items, LIST_MAX) {
        struct item *item = &items->at[i];
        int def = item->def ? (int)(item->def - campaign->items.at) : DEF_NONE;
        codec_int(codec, &def, DEF_NONE, (int)campaign->items.count - 1);
        item->def = def == DEF_NONE ? NULL : &campaign->items.at[def];
        codec_int(codec, &item->id, 1, ID_MAX);
        codec_int(codec, &item->count, 1, HP_MAX);
        codec_int(codec, &item->plus, 0, item->def ? ITEM_PLUS_MAX : 0);
        code_text_id(codec, campaign, &item->name);
        codec_pos(codec, &item->pos, any_map);
        codec_bool(codec, &item->equipped);
        codec_bool(codec, &item->bound);
        codec_bool(codec, &item->loot);
        codec_bool(codec, &item->seen);
        codec_bool(codec, &item->dropped);
        if (codec->version >= 2) {
            codec_int(codec, &item->dropper, 0, ID_MAX);
            codec_int(codec, &item->issued_to, 0, ID_MAX);
            codec_int(codec, &item->owner, 0, ID_MAX);
        }
    }
}

static void code_blow(struct codec *codec, const struct monster *monster, struct blow *blow)
{
    codec_int(codec, &blow->target, 0, ID_MAX);
    if (!blow->target)
        return;
    codec_int(codec, &blow->behaviour, 0, (int)monster->def->behaviours.count - 1);
    codec_pos(codec, &blow->centre, any_map);
    codec_i64(codec, &blow->tick, 0, TICK_MAX);
    codec_int(codec, &blow->first_id, 1, ID_MAX);
    if (codec->version >= 2)
        codec_pos(codec, &blow->origin, any_map);
}

static void code_absence(struct codec *codec, const struct monster *monster,
                         struct absence *absence)
{
    codec_bool(codec, &absence->noted);
    if (!absence->noted)
        return;
    codec_bool(codec, &absence->hunted);
    codec_pos(codec, &absence->monster_pos, any_map);
    codec_pos(codec, &absence->player_pos, any_map);
    code_blow(codec, monster, &absence->blow);
}

static void code_round(struct codec *codec, struct monster *monster)
{
    codec_int(codec, &monster->energy, 0, ROUND_TIME - 1);
    codec_int(codec, &monster->idle_time, 0, ROUND_TIME - 1);
    CODE_EACH (codec, i, &monster->engagements, LIST_MAX) {
        struct engagement *engagement = &monster->engagements.at[i];
        codec_int(codec, &engagement->player, 1, ID_MAX);
        codec_int(codec, &engagement->spent, 0, 4 * ROUND_TIME);
        codec_bool(codec, &engagement->awaited);
        codec_bool(codec, &engagement->engaged);
        codec_i64(codec, &engagement->shot_tick, 0, TICK_MAX);
        if (codec->version >= 2)
            code_absence(codec, monster, &engagement->absence);
    }
}

static void code_mind(struct codec *codec, struct monster *monster)
{
    monster->mood = (enum mood)codec_value(codec, (int)monster->mood, 0, MOOD_COUNT - 1);
    codec_int(codec, &monster->quarry, 0, ID_MAX);
    codec_pos(codec, &monster->last_seen, any_map);
    codec_int(codec, &monster->unseen_rounds, 0, HP_MAX);
    codec_int(codec, &monster->fear_rounds, 0, HP_MAX);
    monster->heading = (enum dir)codec_value(codec, (int)monster->heading, 0, DIR_NONE);
    codec_bool(codec, &monster->queued);
    codec_bool(codec, &monster->struck);
    codec_bool(codec, &monster->has_fled);
    size_t behaviours = monster->def->behaviours.count;
    for (size_t i = 0, count = codec_length(codec, behaviours, BEHAVIOURS_MAX); i < count; i++)
        codec_int(codec, &monster->cooldowns[i], 0, HP_MAX);
    code_blow(codec, monster, &monster->blow);
}

static void code_attackers(struct codec *codec, struct monster *monster)
{
    if (codec->version < 2) {
        struct attacker only = {.wounded_it = true, .turn = HP_MAX};
        codec_int(codec, &only.player, 0, ID_MAX);
        codec_i64(codec, &only.regained, 0, TICK_MAX);
        if (only.player)
            *VEC_PUSH(&monster->attackers) = only;
        return;
    }
    CODE_EACH (codec, i, &monster->attackers, ROSTER_MAX) {
        struct attacker *attacker = &monster->attackers.at[i];
        codec_int(codec, &attacker->player, 1, ID_MAX);
        codec_bool(codec, &attacker->wounded_it);
        codec_i64(codec, &attacker->regained, 0, TICK_MAX);
        codec_int(codec, &attacker->turn, 0, HP_MAX);
    }
}

static void code_monster(struct codec *codec, const struct campaign *campaign, struct size size,
                         struct monster *monster)
{
    int def = monster->def ? (int)(monster->def - campaign->monsters.at) : 0;
    codec_int(codec, &def, 0, (int)campaign->monsters.count - 1);
    if (codec->failed)
        return;
    monster->def = &campaign->monsters.at[def];
    monster->actor.is_monster = true;
    code_actor(codec, &monster->actor, size);
    monster->origin = (enum origin)codec_value(codec, (int)monster->origin, 0, ORIGIN_COUNT - 1);
    code_text_id(codec, campaign, &monster->name);
    codec_i64(codec, &monster->born_tick, 0, TICK_MAX);
    code_mind(codec, monster);
    code_round(codec, monster);
    code_items(codec, campaign, &monster->stolen);
    codec_int(codec, &monster->poisoner, 0, ID_MAX);
    code_attackers(codec, monster);
    if (codec->version < 2)
        return;
    codec_int(codec, &monster->instigator, 0, ID_MAX);
    codec_int(codec, &monster->looking_rounds, 0, HP_MAX);
    codec_bool(codec, &monster->is_fetching);
    codec_bool(codec, &monster->met_building);
    codec_bool(codec, &monster->is_known_asleep);
    codec_int(codec, &monster->floors_grown, 0, CAMPAIGN_LEVELS_MAX);
    codec_pos(codec, &monster->post, any_map);
    codec_int(codec, &monster->phases_begun, 0, (int)monster->def->phases.count);
    codec_bool(codec, &monster->was_fought);
    struct set_up *set_up = &monster->set_up;
    codec_int(codec, &set_up->player, 0, ID_MAX);
    set_up->status = (enum status)codec_value(codec, (int)set_up->status, 0, STATUS_COUNT - 1);
    codec_int(codec, &set_up->grace, 0, STATUS_TURNS_MAX);
}

static void code_feature(struct codec *codec, const struct campaign *campaign, struct size size,
                         struct feature *feature)
{
    feature->kind =
        (enum feature_kind)codec_value(codec, (int)feature->kind, 0, FEATURE_KIND_COUNT - 1);
    size_t defs = feature->kind == FEATURE_TRAP      ? campaign->traps.count
                  : feature->kind == FEATURE_REMAINS ? campaign->monsters.count
                                                     : campaign->items.count;
    bool needs_def = feature->kind == FEATURE_TRAP || feature->kind == FEATURE_REMAINS ||
                     feature->kind == FEATURE_VENDING || feature->kind == FEATURE_CASE;
    codec_int(codec, &feature->def, needs_def ? 0 : DEF_NONE, (int)defs - 1);
    codec_int(codec, &feature->id, 1, ID_MAX);
    codec_pos(codec, &feature->pos, size);
    codec_int(codec, &feature->amount, 0,
              feature->kind == FEATURE_GATE ? TERRAIN_COUNT - 1 : HP_MAX);
    codec_int(codec, &feature->time, 0, HP_MAX);
    code_text_id(codec, campaign, &feature->name);
    code_text_id(codec, campaign, &feature->text);
    codec_bool(codec, &feature->on);
    codec_bool(codec, &feature->hidden);
    codec_bool(codec, &feature->seen);
    codec_bool(codec, &feature->loot);
    if (feature->kind == FEATURE_CASE)
        codec_int(codec, &feature->choice, 1, HP_MAX);
}

static void code_ticket(struct codec *codec, struct floor *floor)
{
    struct ticket *ticket = &floor->ticket;
    ticket->status =
        (enum ticket_status)codec_value(codec, (int)ticket->status, 0, TICKET_STATUS_COUNT - 1);
    if (ticket->status == TICKET_NONE)
        return;
    codec_int(codec, &ticket->def, 0, (int)floor->campaign->tickets.count - 1);
    codec_pos(codec, &ticket->helpdesk, floor->size);
    codec_int(codec, &ticket->place_count, 0, TICKET_COUNT_MAX);
    for (int i = 0; i < ticket->place_count; i++)
        codec_pos(codec, &ticket->places[i], floor->size);
    codec_int(codec, &ticket->subject, 0, ID_MAX);
    codec_int(codec, &ticket->escort, 0, ID_MAX);
    int *const counts[] = {&ticket->progress, &ticket->alarm, &ticket->alarm_max,
                           &ticket->walk_back, &ticket->noise_heard};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        codec_int(codec, counts[i], 0, HP_MAX);
}

static void code_grids(struct codec *codec, struct floor *floor)
{
    struct floor_grids grids = floor->compressed ? decompress_grids(floor) : floor_grids_of(floor);
    codec_bytes(codec, grids.tiles, size_area(floor->size));
    codec_bytes(codec, grids.memory, size_area(floor->size));
    if (codec->version >= 2)
        code_layers(codec, floor, grids.layers);
    if (floor->compressed)
        floor_grids_free(&grids);
}

/* Checks what was read, and works out the marks that follow from it. */
static void restore(struct codec *codec, struct floor *floor)
{
    for (size_t i = 0; i < size_area(floor->size); i++)
        codec_require(codec, tile_terrain(floor->tiles[i]) < TERRAIN_COUNT &&
                                 code_def_on(floor, floor->memory[i]));
    layers_restore(floor);
    VEC_EACH (const struct item, item, &floor->items)
        codec_require(codec, size_holds(floor->size, item->pos));
    VEC_EACH (const struct feature, feature, &floor->features)
        floor_mark_feature(floor, feature);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct pos pos = floor->monsters.at[i]->actor.pos;
        codec_require(codec, !floor_marked(floor, pos, MARK_ACTOR));
        floor_occupy(floor, pos);
    }
}

static void code_department(struct codec *codec, struct floor *floor)
{
    const struct department_def *defs = floor->campaign->departments.at;
    int index = floor->department ? (int)(floor->department - defs) : DEF_NONE;
    codec_int(codec, &index, DEF_NONE, (int)floor->campaign->departments.count - 1);
    floor->department = index == DEF_NONE ? NULL : &defs[index];
}

struct floor *code_floor(struct codec *codec, const struct world *world, int number)
{
    const struct campaign *campaign = world->campaign;
    struct floor *floor = world->floors[number];
    struct size size = floor ? floor->size : (struct size){0};
    codec_int(codec, &size.width, 1, MAP_SIDE_MAX);
    codec_int(codec, &size.height, 1, MAP_SIDE_MAX);
    if (!floor)
        floor = floor_create(campaign, number, size, mem_alloc(size_area(size), 1));
    codec_pos(codec, &floor->start, size);
    code_grids(codec, floor);
    codec_u64(codec, &floor->codes_seen);
    codec_int(codec, &floor->replacements, 0, HP_MAX);
    codec_int(codec, &floor->spawn_time, 0, 2 * HP_MAX);
    if (codec->version >= 2) {
        code_ticket(codec, floor);
        code_department(codec, floor);
        codec_pos(codec, &floor->lair.corner, size);
        codec_int(codec, &floor->lair.size.width, 0, size.width);
        codec_int(codec, &floor->lair.size.height, 0, size.height);
        codec_int(codec, &floor->monsters_stocked, 0, HP_MAX);
        codec_int(codec, &floor->items_stocked, 0, HP_MAX);
        CODE_EACH (codec, i, &floor->crew, ROSTER_MAX)
            codec_int(codec, &floor->crew.at[i], 1, ID_MAX);
        CODE_EACH (codec, i, &floor->picks, LIST_MAX) {
            codec_int(codec, &floor->picks.at[i].choice, 1, HP_MAX);
            codec_int(codec, &floor->picks.at[i].player, 1, ID_MAX);
        }
    }
    codec_set(codec, floor->rules_spent, floor->level->rules.count);
    CODE_EACH (codec, i, &floor->features, LIST_MAX)
        code_feature(codec, campaign, size, &floor->features.at[i]);
    code_items(codec, campaign, &floor->items);
    CODE_EACH (codec, i, &floor->monsters, size_area(size)) {
        if (codec_reads(codec))
            floor->monsters.at[i] = mem_alloc(1, sizeof(struct monster));
        code_monster(codec, campaign, size, floor->monsters.at[i]);
    }
    if (codec_reads(codec) && !codec->failed)
        restore(codec, floor);
    return floor;
}
