#include "tests/bot/brain.h"

#include "common/base/mem.h"
#include "tests/bot/tactics.h"

const char *const brain_style_names[BRAIN_STYLE_COUNT + 1] = {"careful", "masher", NULL};

struct brain {
    tactic *const *tactics;
    struct memory memory;
    int turn;
    int chosen;      /* The tactic behind the last command. */
    uint32_t barred; /* A bit for each tactic that was refused since time last passed. */
};

static bool pass_time(const struct situation *now, struct command *command)
{
    (void)now;
    return order(command, COMMAND_WAIT);
}

/* clang-format off */
static tactic *const careful[] = {
    dodge, save_self, revive, use_ability, use_trump, shoot, retreat, fight,
    equip, pursue, grope, make_way, join_fight, improve, try_unknown, shed, rest, run_errand,
    keep_up, explore, gather, climb, patrol, break_out, pass_time, NULL,
};
/* clang-format on */
static tactic *const masher[] = {fight,  pursue,    grope,     explore, climb,
                                 patrol, break_out, pass_time, NULL};

struct brain *brain_new(enum brain_style style)
{
    struct brain *brain = mem_alloc(1, sizeof *brain);
    brain->tactics = style == BRAIN_CAREFUL ? careful : masher;
    return brain;
}

void brain_free(struct brain *brain)
{
    VEC_FREE(&brain->memory.floor.errands);
    VEC_FREE(&brain->memory.passed_on);
    free(brain);
}

static void remember(struct brain *brain, const struct view *view)
{
    enum { FIGHT_OVER_TURNS = 5, HAUNT_RADIUS = 3 };
    struct memory *memory = &brain->memory;
    if (memory->floor.number != view->floor) {
        VEC_FREE(&memory->floor.errands);
        memory->floor = (struct floor_memory){.number = view->floor};
    }
    if (view->you.turn != brain->turn)
        brain->barred = 0;
    memory->calm_turns = view->you.danger ? 0 : memory->calm_turns + view->you.turn - brain->turn;
    memory->recent_harm = int_max(memory->recent_harm, memory->hp - view->you.hp);
    if (memory->calm_turns > FIGHT_OVER_TURNS)
        memory->recent_harm = memory->retreat_turns = 0;
    struct pos pos = {view->you.x, view->you.y};
    memory->haunt_turns += view->you.turn - brain->turn;
    if (view->you.hp != memory->hp || pos_distance(pos, memory->haunt) > HAUNT_RADIUS) {
        memory->haunt = pos;
        memory->haunt_turns = 0;
    }
    memory->hp = view->you.hp;
    brain->turn = view->you.turn;
}

bool brain_decide(struct brain *brain, const struct view *view, struct command *command)
{
    if (!str_equal(view->you.state, "up"))
        return false;
    remember(brain, view);
    struct situation now = situation_of(view, &brain->memory);
    for (int i = 0; brain->tactics[i]; i++) {
        *command = (struct command){0};
        if (!(brain->barred >> i & 1) && brain->tactics[i](&now, command)) {
            brain->chosen = i;
            return command->kind != COMMAND_UNKNOWN;
        }
    }
    brain->barred = 0;
    return false;
}

void brain_refused(struct brain *brain, const char *code)
{
    /* An interrupted command was a good one, which the monster's turn got ahead of. */
    if (!str_equal(code, "interrupted"))
        brain->barred |= 1U << brain->chosen;
    if (str_equal(code, "explored"))
        brain->memory.floor.explored = true;
}
