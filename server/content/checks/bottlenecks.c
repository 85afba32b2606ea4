#include "server/content/checks/bottlenecks.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/checks/resources.h"
#include "server/sim/map/flood.h"

/* What can move the doors and walls of one name, on the level in hand. */
struct gate_moves {
    int opens;
    int closes;
    int triggers;
    bool has_lever;
};

struct analysis {
    const struct campaign *campaign;
    const builder_list *builders;
    struct resources resources;
    /* By level: how many players can get onto it, and on from it. */
    int *ways_in;
    int *ways_on;
    struct gate_moves *gates; /* By text_id. */
};

static const struct rule_action *find_action(const rule_action_list *actions,
                                             enum rule_action_kind kind)
{
    VEC_EACH (const struct rule_action, action, actions)
        if (action->kind == kind)
            return action;
    return NULL;
}

static const rule_action_list *branch_of(const struct rule *rule, bool otherwise)
{
    return otherwise ? &rule->otherwise : &rule->actions;
}

static bool is_stairs(const struct plan *plan, size_t cell)
{
    return tile_terrain(plan->tiles[cell]) == TERRAIN_STAIRS_NEXT;
}

static bool has_stairs(const struct level_def *level)
{
    for (size_t i = 0; i < size_area(level->plan.size); i++)
        if (is_stairs(&level->plan, i))
            return true;
    return level->generated;
}

static void warn_of_rule(const struct analysis *analysis, size_t level, const struct rule *rule,
                         struct allowance allowance)
{
    const struct campaign *campaign = analysis->campaign;
    const struct rule_condition *cause = allowance.cause;
    struct location where = location_part(&analysis->builders->at[level].listing, 0, "rule %td",
                                          rule - campaign->levels.at[level].rules.at + 1);
    char who[NAME_BYTES] = "no player";
    if (allowance.count)
        STR_FORMAT(who, "only %d player%s", allowance.count, allowance.count == 1 ? "" : "s");
    if (!cause && rule->item != DEF_NONE && !rule->once)
        REPORT_WARNING(&where,
                       "%s can go this way, since each must pick up a \"%s\"; have it open a door "
                       "instead, or put out one for everyone",
                       who, rule->kind);
    else if (!cause)
        REPORT_WARNING(&where,
                       "%s can go this way, since the rule runs once for the whole party; use "
                       "\"step\" or \"bump\" without \"once\"",
                       who);
    else if (cause->test == TEST_ANYONE_HAS && allowance.count)
        REPORT_WARNING(&where,
                       "this way shuts for good if whoever carries the \"%s\" goes ahead, and wins "
                       "or dies; have a \"pickUp\" rule set a flag, and test that",
                       campaign->items.at[cause->item].name);
    else if (cause->item != DEF_NONE)
        REPORT_WARNING(&where,
                       "%s can pass, since each needs a \"%s\" and the campaign has %d; have the "
                       "first to bring it set a flag, and test that, or give everyone one",
                       who, campaign->items.at[cause->item].name, allowance.count);
    else
        REPORT_WARNING(&where,
                       "%s can pass, since the flag \"%s\" is shared, and changes behind them; "
                       "leave it as it is, or add a rule that changes it back",
                       who, campaign->texts.at[cause->flag]);
}

/* A door that one player opens is open for all, so only steps and stairs hold each one back. */
static bool bars_each_player(const struct level_def *level, const struct rule *rule)
{
    if (rule->event != RULE_ON_BUMP)
        return rule->event == RULE_ON_STEP;
    if (rule->has_terrain)
        return rule->terrain == TERRAIN_STAIRS_NEXT;
    return rule->has_pos && size_holds(level->plan.size, rule->pos) &&
           is_stairs(&level->plan, size_index(level->plan.size, rule->pos));
}

/* A rule with "once" stops refusing as soon as it is spent. */
static void warn_of_refusal(const struct analysis *analysis, size_t level, const struct rule *rule)
{
    bool do_refuses = find_action(&rule->actions, RULE_REFUSE);
    bool else_refuses = find_action(&rule->otherwise, RULE_REFUSE);
    if (rule->once || do_refuses == else_refuses || !rule->conditions.count ||
        !bars_each_player(&analysis->campaign->levels.at[level], rule))
        return;
    struct allowance passing = resources_players(&analysis->resources, level, rule, do_refuses);
    if (passing.count < RESOURCES_PLENTY)
        warn_of_rule(analysis, level, rule, passing);
}

/* The later level that a branch sends players on to, or 0. */
static size_t level_ahead(size_t level, const rule_action_list *actions)
{
    const struct rule_action *go = find_action(actions, RULE_GO);
    return go && go->index > (int)level ? (size_t)go->index : 0;
}

static void count_ways(struct analysis *analysis, size_t level)
{
    const struct level_def *def = &analysis->campaign->levels.at[level];
    if (has_stairs(def))
        analysis->ways_on[level] = analysis->ways_in[level + 1] = RESOURCES_PLENTY;
    VEC_EACH (const struct rule, rule, &def->rules) {
        for (int otherwise = 0; otherwise <= 1; otherwise++) {
            size_t to = level_ahead(level, branch_of(rule, otherwise));
            if (!to)
                continue;
            int players = resources_players(&analysis->resources, level, rule, otherwise).count;
            analysis->ways_in[to] = resources_sum(analysis->ways_in[to], players);
            analysis->ways_on[level] = resources_sum(analysis->ways_on[level], players);
        }
    }
}

/* A short cut for a few is fine where the rest have another way. */
static void warn_of_go(const struct analysis *analysis, size_t level, const struct rule *rule)
{
    for (int otherwise = 0; otherwise <= 1; otherwise++) {
        size_t to = level_ahead(level, branch_of(rule, otherwise));
        if (to && int_min(analysis->ways_on[level], analysis->ways_in[to]) < RESOURCES_PLENTY)
            warn_of_rule(analysis, level, rule,
                         resources_players(&analysis->resources, level, rule, otherwise));
    }
}

static void count_gate_moves(struct analysis *analysis, size_t level)
{
    const struct level_def *def = &analysis->campaign->levels.at[level];
    VEC_EACH (const struct placement, thing, &def->plan.placements)
        analysis->gates[thing->name] = (struct gate_moves){0};
    VEC_EACH (const struct placement, thing, &def->plan.placements) {
        analysis->gates[thing->text].triggers += thing->kind == PLACE_TRIGGER;
        analysis->gates[thing->text].has_lever |= thing->kind == PLACE_LEVER;
    }
    VEC_EACH (const struct rule, rule, &def->rules) {
        for (int otherwise = 0; otherwise <= 1; otherwise++) {
            int runs = resources_runs(&analysis->resources, level, rule, otherwise).count;
            VEC_EACH (const struct rule_action, action, branch_of(rule, otherwise)) {
                struct gate_moves *moves = &analysis->gates[action->text];
                if (action->kind == RULE_OPEN)
                    moves->opens = resources_sum(moves->opens, runs);
                /* Entering comes before anybody has gone through. */
                else if (action->kind == RULE_CLOSE && rule->event != RULE_ON_ENTER)
                    moves->closes = resources_sum(moves->closes, runs);
            }
        }
    }
}

/* How many times a gate is open before it shuts for good, or RESOURCES_PLENTY if it never does. */
static int openings_of(const struct analysis *analysis, const struct plan *plan,
                       const struct placement *gate)
{
    const struct gate_moves *moves = &analysis->gates[gate->name];
    if (moves->has_lever || gate->amount == TERRAIN_DOOR_CLOSED ||
        gate->amount == TERRAIN_FAKE_WALL)
        return RESOURCES_PLENTY;
    int is_open =
        terrain_defs[tile_terrain(plan->tiles[size_index(plan->size, gate->pos)])].walkable;
    int keys = gate->amount == TERRAIN_DOOR_LOCKED ? analysis->resources.keys : 0;
    /* Triggers open and shut it by turns, unless something else does the one or the other. */
    int trigger_opens = moves->closes ? moves->triggers : (moves->triggers + !is_open) / 2;
    int openings = resources_sum(is_open + keys, moves->opens + trigger_opens);
    int closings = moves->closes + moves->triggers - trigger_opens;
    return openings && closings >= openings ? openings : RESOURCES_PLENTY;
}

enum cell_state { CELL_BARRED, CELL_PASSABLE, CELL_REACHED };

struct cell_states {
    struct size size;
    uint8_t *at;
};

static bool is_passable(const void *context, struct pos pos)
{
    const struct cell_states *cells = context;
    return cells->at[size_index(cells->size, pos)] == CELL_PASSABLE;
}

static bool has_neighbour(const struct cell_states *cells, struct pos pos, enum cell_state state)
{
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(pos, dir);
        if (size_holds(cells->size, next) && cells->at[size_index(cells->size, next)] == state)
            return true;
    }
    return false;
}

/* Marks what a latecomer can reach, and returns whether that includes stairs. */
static bool follow_latecomer(const struct plan *plan, struct cell_states *cells)
{
    struct flood flood;
    flood_begin(&flood, plan->size, plan->start, is_passable, cells);
    bool reaches_stairs = false;
    for (struct pos pos; flood_next(&flood, &pos);) {
        cells->at[size_index(plan->size, pos)] = CELL_REACHED;
        reaches_stairs |= is_stairs(plan, size_index(plan->size, pos));
    }
    flood_end(&flood);
    return reaches_stairs;
}

static bool shuts_for_good(const struct analysis *analysis, const struct plan *plan,
                           const struct placement *thing)
{
    return thing->kind == PLACE_GATE && openings_of(analysis, plan, thing) < RESOURCES_PLENTY;
}

static void warn_of_gate(const struct analysis *analysis, size_t level,
                         const struct placement *gate)
{
    const char *name = analysis->campaign->texts.at[gate->name];
    int openings = openings_of(analysis, &analysis->campaign->levels.at[level].plan, gate);
    struct location where = location_repeating(&analysis->builders->at[level].where, name);
    REPORT_WARNING(&where,
                   "\"%s\" at x %d, y %d is open only %d time%s before it shuts for good, which "
                   "strands the players behind it; add a lever or a rule that opens it again%s",
                   name, gate->pos.x, gate->pos.y, openings, openings == 1 ? "" : "s",
                   gate->amount == TERRAIN_DOOR_LOCKED ? ", or a key for each player" : "");
}

static void warn_of_gates(struct analysis *analysis, size_t level, const uint8_t *marks)
{
    const struct plan *plan = &analysis->campaign->levels.at[level].plan;
    count_gate_moves(analysis, level);
    struct cell_states cells = {plan->size, mem_alloc(size_area(plan->size), 1)};
    for (size_t i = 0; i < size_area(plan->size); i++)
        cells.at[i] = marks[i] & WALK_STOOD ? CELL_PASSABLE : CELL_BARRED;
    bool has_any = false;
    VEC_EACH (const struct placement, gate, &plan->placements) {
        if (shuts_for_good(analysis, plan, gate)) {
            cells.at[size_index(plan->size, gate->pos)] = CELL_BARRED;
            has_any = true;
        }
    }
    if (has_any && !follow_latecomer(plan, &cells))
        VEC_EACH (const struct placement, gate, &plan->placements)
            if (shuts_for_good(analysis, plan, gate) &&
                has_neighbour(&cells, gate->pos, CELL_REACHED) &&
                has_neighbour(&cells, gate->pos, CELL_PASSABLE))
                warn_of_gate(analysis, level, gate);
    free(cells.at);
}

void bottlenecks_warn(const struct walkthrough *walk, const builder_list *builders)
{
    VEC_EACH (const struct plan_builder, builder, builders)
        if (builder->has_lost_entities)
            return;
    const struct campaign *campaign = walk->campaign;
    struct analysis analysis = {
        .campaign = campaign,
        .builders = builders,
        .resources = resources_count(walk),
        .ways_in = mem_alloc(builders->count + 1, sizeof *analysis.ways_in),
        .ways_on = mem_alloc(builders->count, sizeof *analysis.ways_on),
        .gates = mem_alloc(campaign->texts.count, sizeof *analysis.gates),
    };
    for (size_t level = 0; level < builders->count; level++)
        count_ways(&analysis, level);
    for (size_t level = 0; level < builders->count; level++) {
        VEC_EACH (const struct rule, rule, &campaign->levels.at[level].rules) {
            warn_of_refusal(&analysis, level, rule);
            warn_of_go(&analysis, level, rule);
        }
        if (walk->levels[level].marks)
            warn_of_gates(&analysis, level, walk->levels[level].marks);
    }
    resources_free(&analysis.resources);
    free(analysis.ways_in);
    free(analysis.ways_on);
    free(analysis.gates);
}
