/* Answers `look`, from what the party sees or remembers and nothing else. */
#include <assert.h>

#include "common/base/str.h"
#include "server/sim/building/layers.h"
#include "server/sim/effects/effects.h"
#include "server/sim/items/cases.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/legend.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/training/courses.h"
#include "server/sim/view/describe.h"
#include "server/sim/view/forecast.h"
#include "server/sim/view/things.h"

struct survey {
    const struct world *world;
    const struct character *viewer;
    const struct floor *floor;
    struct pos pos;
    struct look *look;
    struct buf text;
};

/* The first thing on a cell gives the answer its name, and the rest follow under theirs. */
static void begin(struct survey *cell, const char *name)
{
    if (*cell->look->name)
        buf_format(&cell->text, "\nAlso here, %s: ", name);
    else
        STR_COPY(cell->look->name, name);
}

static void add_character(struct survey *cell, const struct character *who)
{
    struct stats stats = actor_stats(&who->actor);
    begin(cell, who->name);
    buf_format(&cell->text,
               "%s level %d %s. Health %d of %d, attack %d-%d, defence %d, agility %d.",
               who == cell->viewer ? "You, a" : "A", who->level,
               who->kit ? who->kit->name : "technician", who->actor.hp, who->actor.max_hp,
               stats.min_attack, stats.max_attack, stats.defence, stats.agility);
    if (who->life == LIFE_DOWN)
        buf_add_text(&cell->text, " Down: a friend revives them by walking into them.");
    else if (!who->connected)
        buf_add_text(&cell->text, " Away. Nothing can harm them until they act again.");
    if (who->kit && who->kit->effects.count > 0) {
        buf_format(&cell->text, "\nAbility, %s, every %d turns:", who->kit->ability,
                   who->kit->cooldown);
        effects_describe(&who->kit->effects, who->campaign, who->level, &cell->text);
    }
    if (who->kit)
        describe_perks_and_hooks(who, who->kit->perks, &who->kit->hooks, &cell->text);
    for (int i = 0; i < who->course_count; i++)
        buf_format(&cell->text, "\n%s: %s", who->courses[i]->name, who->courses[i]->text);
}

static void add_price(struct survey *cell, const struct feature *seller, const struct item_def *def)
{
    if (seller->kind == FEATURE_VENDING)
        buf_format(&cell->text, "\n%s: %d gold, %d left. ", def->name, def->price, seller->amount);
    else if (cases_has_chosen(cell->floor, seller, cell->viewer))
        buf_format(&cell->text, "\n%s: you have had your pick. ", def->name);
    else if (seller->amount)
        buf_format(&cell->text, "\n%s: %d key%s. ", def->name, seller->amount,
                   seller->amount == 1 ? "" : "s");
    else
        buf_format(&cell->text, "\n%s: free. ", def->name);
}

/* Of a vending machine or a display case. */
static void add_wares(struct survey *cell, const struct feature *seller)
{
    const struct item_def *def = &cell->world->campaign->items.at[seller->def];
    struct look *look = cell->look;
    STR_COPY(look->wares, item_type_names[def->type]);
    STR_COPY(look->effect, def->effects.count ? effect_names[def->effects.at[0].kind] : "");
    look->tier = def->tier;
    look->keys = seller->kind == FEATURE_CASE ? seller->amount : 0;
    add_price(cell, seller, def);
    if (item_is_known(cell->world, def)) {
        describe_item(cell->world, cell->viewer, &(struct item){.def = def, .count = 1},
                      &cell->text);
        return;
    }
    buf_add_text(&cell->text,
                 def->text); /* The label says what it is, though not what it looks like. */
    effects_describe(&def->effects, cell->world->campaign, cell->viewer->level, &cell->text);
}

static void add_feature(struct survey *cell, const struct feature *feature)
{
    const struct campaign *campaign = cell->world->campaign;
    char name[NAME_BYTES];
    things_feature_name(cell->world, feature, name);
    begin(cell, name);
    buf_add_text(&cell->text, code_defs[code_of_feature(feature)].text);
    if (feature->kind == FEATURE_TRAP) {
        const struct trap_def *def = &campaign->traps.at[feature->def];
        buf_add_text(&cell->text, def->text);
        effects_describe(&def->effects, campaign, cell->floor->level->depth, &cell->text);
    } else if (feature->kind == FEATURE_SPIKES) {
        buf_format(&cell->text, " They do %d down and %d up, and are %s now.",
                   campaign->tuning.spikes_down_damage, campaign->tuning.spikes_up_damage,
                   feature->on ? "up" : "down");
    } else if (feature->kind == FEATURE_HELPDESK && cell->floor->ticket.status == TICKET_OPEN) {
        buf_format(&cell->text, "\n%s", tickets_def(cell->floor)->text);
    } else if (feature->kind == FEATURE_VENDING || feature->kind == FEATURE_CASE) {
        add_wares(cell, feature);
    }
}

static void add_things(struct survey *cell)
{
    const struct floor *floor = cell->floor;
    const struct character *who = world_character_at(cell->world, floor, cell->pos);
    const struct monster *monster = floor_monster_at(floor, cell->pos);
    if (who)
        add_character(cell, who);
    if (monster) {
        begin(cell, monster->def->name);
        describe_monster(cell->world, cell->viewer, monster, cell->look, &cell->text);
        forecast_notice(cell->world, cell->viewer, monster, cell->look, &cell->text);
    }
    for (size_t i = 0; i < floor->monsters.count; i++) {
        if (monster_blow_covers(floor, floor->monsters.at[i], cell->pos) &&
            floor_is_open(floor, cell->pos)) {
            begin(cell, "coming blow");
            buf_add_text(&cell->text, "A heavy blow lands here once its target has acted.");
        }
    }
    VEC_EACH (const struct item, item, &floor->items) {
        if (!pos_equal(item->pos, cell->pos) || cell->text.size >= LOOK_TEXT_BYTES)
            continue;
        char name[NAME_BYTES];
        item_name(cell->world, item, name);
        begin(cell, name);
        describe_item(cell->world, cell->viewer, item, &cell->text);
    }
    VEC_EACH (const struct feature, feature, &floor->features)
        if (pos_equal(feature->pos, cell->pos) && feature_is_shown(feature) &&
            cell->text.size < LOOK_TEXT_BYTES)
            add_feature(cell, feature);
}

static void add_materials(struct survey *cell)
{
    const struct material_def *top = layers_top(cell->floor, cell->pos, false);
    if (top) {
        begin(cell, top->name);
        describe_material(cell->floor, top, &cell->text);
    }
    LAYERS_EACH (def, cell->floor, cell->pos) {
        if (def == top)
            continue;
        begin(cell, def->name);
        describe_material(cell->floor, def, &cell->text);
    }
}

static void add_cell(struct survey *cell)
{
    const struct floor *floor = cell->floor;
    size_t index = size_index(floor->size, cell->pos);
    bool in_sight = floor_marked(floor, cell->pos, MARK_IN_SIGHT);
    unsigned code = in_sight ? code_of_tile(floor->tiles[index]) : floor->memory[index];
    if (in_sight) {
        add_things(cell);
        add_materials(cell);
    }
    if (*cell->look->name && (code == CODE_UNKNOWN || code == CODE_FLOOR ||
                              code == CODE_DARK_FLOOR || code == CODE_BLOOD))
        return;
    begin(cell, code_def_on(floor, code)->entry.name);
    if (!in_sight && code != CODE_UNKNOWN)
        buf_add_text(&cell->text, "Out of sight, as the party last saw it. ");
    if (code < CODE_LIMIT)
        buf_add_text(&cell->text, code_def_on(floor, code)->text);
    else
        describe_material(floor,
                          &floor->campaign->materials.at[floor->palette.at[code - CODE_LIMIT]],
                          &cell->text);
}

bool sim_look(const struct world *world, int64_t account, struct look_query query,
              struct look *look)
{
    const struct character *viewer = world_account(world, account);
    assert(viewer);
    struct survey cell = {world, viewer, world_viewed_floor(world, viewer), query.at, look, {0}};
    const struct item *item = pack_find(viewer, query.item);
    const struct course_def *course = courses_find_offer(viewer, query.item);
    if (query.item ? !item && !course : !size_holds(cell.floor->size, query.at))
        return false;
    *look = (struct look){.item = query.item, .x = query.at.x, .y = query.at.y};
    if (item) {
        item_name(world, item, look->name);
        describe_item(world, viewer, item, &cell.text);
    } else if (course) {
        STR_COPY(look->name, course->name);
        describe_course(viewer, course, &cell.text);
        buf_add_text(
            &cell.text,
            "\nA course. Use it to take it, in place of the others on offer. It costs no time.");
    } else {
        add_cell(&cell);
        if (!query.aim && layers_at(cell.floor, query.at, LAYER_OBJECT))
            query.aim = COMMAND_MOVE;
        if (query.aim)
            forecast_action(world, viewer, &query, look, &cell.text);
    }
    STR_COPY(look->text, buf_text(&cell.text));
    buf_free(&cell.text);
    return true;
}
