#include "tests/bot/fights.h"

#include "common/base/str.h"

enum { HUNTER_RADIUS = 7, USABLE_RADIUS = 3, LULL_TURNS = 3 };

/* Whether a player could turn it against a monster. Ash, smoke and a fan are only scenery here. */
static bool is_usable(const struct material_def *def)
{
    return def->rolls || def->dangerous || def->conducts || def->slippery || def->lures ||
           def->carries || def->reactions[STIMULUS_BURNED].exists ||
           def->reactions[STIMULUS_STRUCK].exists;
}

static bool shows_usable(const struct campaign *campaign, const struct view *view, struct pos pos)
{
    uint8_t cell = view_cell(view, pos);
    const struct legend_entry *entry = cell & CELL_IN_SIGHT ? view_legend(view, cell) : NULL;
    if (!entry || !words_hold("terrain,hazard,object", entry->type))
        return false;
    VEC_EACH (const struct material_def, def, &campaign->materials)
        if (str_equal(def->code.entry.name, entry->name))
            return is_usable(def);
    return false;
}

static bool has_usable_near(const struct campaign *campaign, const struct view *view)
{
    for (int y = -USABLE_RADIUS; y <= USABLE_RADIUS; y++)
        for (int x = -USABLE_RADIUS; x <= USABLE_RADIUS; x++)
            if (shows_usable(campaign, view, (struct pos){view->you.x + x, view->you.y + y}))
                return true;
    return false;
}

void fights_watch(struct fights *fights, const struct campaign *campaign, const struct view *view)
{
    struct pos pos = {view->you.x, view->you.y};
    int hunters = 0;
    bool is_at_blows = false;
    VEC_EACH (const struct thing, thing, &view->things) {
        int distance = pos_distance(pos, (struct pos){thing->x, thing->y});
        if (distance > HUNTER_RADIUS || !str_equal(thing->state, "hunting"))
            continue;
        hunters++;
        is_at_blows |= distance == 1;
    }
    if (view->you.turn - fights->hunted_turn > LULL_TURNS)
        fights->is_joined = fights->is_crowded = false;
    if (hunters > 0)
        fights->hunted_turn = view->you.turn;
    if (is_at_blows && !fights->is_joined) {
        fights->is_joined = true;
        fights->tally.fights++;
        fights->tally.furnished += has_usable_near(campaign, view);
    }
    if (hunters >= 2 && fights->is_joined && !fights->is_crowded) {
        fights->is_crowded = true;
        fights->tally.crowded++;
    }
}

static bool is_plain_attack(const struct view *view, const struct command *command)
{
    if (command->kind != COMMAND_MOVE)
        return command->kind == COMMAND_FIGHT || command->kind == COMMAND_SHOOT;
    struct pos ahead = pos_step((struct pos){view->you.x, view->you.y}, command->dir);
    VEC_EACH (const struct thing, thing, &view->things)
        if (pos_equal(ahead, (struct pos){thing->x, thing->y}) && str_equal(thing->kind, "monster"))
            return true;
    return false;
}

void fights_note_action(struct fights *fights, const struct view *view,
                        const struct command *command)
{
    if (!fights->is_joined || fights->hunted_turn != view->you.turn)
        return;
    fights->tally.actions++;
    fights->tally.plain_attacks += is_plain_attack(view, command);
}
