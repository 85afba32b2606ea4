#include "tests/bot/trial.h"

#include "common/base/str.h"

/* Rounds without a new floor after which a party is stuck. A floor takes some hundreds. */
enum { STUCK_ROUNDS = 8000 };

struct seat {
    int64_t account;
    struct brain *brain;
    struct view view;
    int carried;
    int items;
    struct fights fights;
    struct trial_training training;
};

struct table {
    const struct trial *trial;
    struct world *world;
    struct seat seats[PARTY_MAX];
    int highest_floor;
};

static void sit_down(struct table *table, int index)
{
    const struct trial *trial = table->trial;
    struct seat *seat = &table->seats[index];
    *seat = (struct seat){.account = index + 1, .brain = brain_new(trial->style)};
    if (trial->without_set_ups)
        brain_forgo_set_ups(seat->brain);
    brain_seed(seat->brain, trial->seed);
    struct input join = {.kind = INPUT_JOIN, .account = seat->account};
    STR_FORMAT(join.name, "Bot %d", index + 1);
    size_t kit = (trial->first_kit + (size_t)index) % trial->campaign->kits.count;
    STR_COPY(join.kit, trial->campaign->kits.at[kit].id);
    sim_apply(table->world, &join);
}

/* Missiles are left out, since they are picked up again and again. */
static void count_items(struct table *table, bool were_found)
{
    for (int i = 0; i < table->trial->bots; i++) {
        struct seat *seat = &table->seats[i];
        sim_view(table->world, seat->account, &seat->view);
        int carried = 0;
        VEC_EACH (const struct pack_item, item, &seat->view.pack)
            carried += words_hold("missile," PACK_TYPE_COURSE, item->type) ? 0 : item->count;
        if (were_found)
            seat->items += int_max(carried - seat->carried, 0);
        seat->carried = carried;
    }
}

static void log_act(const struct table *table, const struct seat *seat, const struct input *input)
{
    const struct you *you = &seat->view.you;
    FILE *log = table->trial->log;
    fprintf(log, "%s, floor %d, turn %d, at %d,%d, health %d/%d: %s\n", you->name, seat->view.floor,
            you->turn, you->x, you->y, you->hp, you->max_hp, command_names[input->command.kind]);
    VEC_EACH (const struct thing, thing, &seat->view.things)
        if (str_equal(thing->kind, "monster"))
            fprintf(log, "  (%s at %d,%d, health %d, %s)\n", thing->name, thing->x, thing->y,
                    thing->hp, thing->state);
    event_list events = {0};
    sim_events(table->world, seat->account, &events);
    VEC_EACH (const struct event, event, &events)
        if (event->text)
            fprintf(log, "    %s\n", event->text);
    event_list_free(&events);
}

static void log_map(FILE *log, const struct view *view)
{
    for (struct pos pos = {0}; pos.y < view->size.height; pos.y++) {
        for (pos.x = 0; pos.x < view->size.width; pos.x++) {
            const struct legend_entry *entry = view_legend(view, view_cell(view, pos));
            bool is_you = pos.x == view->you.x && pos.y == view->you.y;
            fputs(is_you ? "@" : entry ? entry->look.ascii : " ", log);
        }
        fputc('\n', log);
    }
}

bool trial_decide(const struct world *world, int64_t account, struct brain *brain,
                  const struct view *view, struct command *command)
{
    while (!brain_decide(brain, view, command)) {
        const struct look_query *question = brain_question(brain);
        if (!question)
            return false;
        struct look look = {0};
        sim_look(world, account, *question, &look);
        brain_answer(brain, &look);
    }
    return true;
}

static int course_named(const struct campaign *campaign, const char *name)
{
    int index = 0;
    while (!str_equal(campaign->courses.at[index].name, name))
        index++;
    return index;
}

/* Returns whether the command takes a course. */
static bool note_course(const struct campaign *campaign, struct seat *seat,
                        const struct command *command)
{
    const pack_list *pack = &seat->view.pack;
    struct trial_offer offer = {.taken = DEF_NONE};
    for (size_t i = view_count_items(&seat->view);
         i < pack->count && offer.offered_count < TRIAL_OFFERED_MAX; i++) {
        int course = course_named(campaign, pack->at[i].name);
        offer.offered[offer.offered_count++] = course;
        if (pack->at[i].id == command->item)
            offer.taken = course;
    }
    if (offer.taken != DEF_NONE && seat->training.count < TRIAL_OFFERS_MAX)
        seat->training.offers[seat->training.count++] = offer;
    return offer.taken != DEF_NONE;
}

/* A refusal costs no time, and nor does a course, so the bot goes on until something is done. */
static void take_turn(struct table *table, struct seat *seat)
{
    for (bool was_free = true; was_free;) {
        struct input input = {.kind = INPUT_ACT, .account = seat->account};
        sim_view(table->world, seat->account, &seat->view);
        table->highest_floor = int_max(table->highest_floor, seat->view.floor);
        fights_watch(&seat->fights, table->trial->campaign, &seat->view);
        if (!trial_decide(table->world, seat->account, seat->brain, &seat->view, &input.command))
            return;
        if (table->trial->bots == 1)
            input.command.steps = STEPS_MAX;
        bool took_course = note_course(table->trial->campaign, seat, &input.command);
        struct outcome outcome = sim_apply(table->world, &input);
        if (!outcome.refused && !took_course)
            fights_note_action(&seat->fights, &seat->view, &input.command);
        if (table->trial->log)
            log_act(table, seat, &input);
        if (table->trial->slowness > 1)
            count_items(table, input.command.kind != COMMAND_GIVE);
        was_free = outcome.refused || took_course;
        if (outcome.refused)
            brain_refused(seat->brain, outcome.refused);
    }
}

/* Shares of the spoils mean nothing once a friend is left to play alone. */
static bool is_over(const struct table *table)
{
    for (int i = 0; table->trial->slowness > 1 && i < table->trial->bots; i++)
        if (sim_character_at(table->world, (size_t)i).ended)
            return true;
    return sim_is_over(table->world);
}

/* Returns whether the run came to its end. */
static bool play_out(struct table *table)
{
    const struct trial *trial = table->trial;
    for (int round = 0, deadline = STUCK_ROUNDS; round < deadline; round++) {
        int floor = table->highest_floor;
        for (int i = 0; i < trial->bots; i++)
            if (i < trial->bots - 1 || round % int_max(trial->slowness, 1) == 0)
                take_turn(table, &table->seats[i]);
        if (is_over(table))
            return true;
        if (table->highest_floor > floor)
            deadline = round + STUCK_ROUNDS * int_max(trial->slowness, 1);
    }
    return false;
}

struct trial_result trial_play(const struct trial *trial)
{
    struct table table = {.trial = trial};
    struct campaign campaign = *trial->campaign;
    if (trial->without_set_ups)
        campaign.tuning.pay_off_percent = 100;
    table.world = sim_create(
        &campaign, &(struct world_setup){.run = 1, .seed = trial->seed, .cuts = trial->cuts});
    for (int i = 0; i < trial->bots; i++)
        sit_down(&table, i);
    count_items(&table, false);

    struct trial_result result = {.stuck = !play_out(&table)};
    if (trial->log)
        log_map(trial->log, &table.seats[0].view);
    for (int i = 0; i < trial->bots; i++) {
        struct character_info info = sim_character_at(table.world, (size_t)i);
        result.won |= info.won;
        result.bots[i] = (struct trial_bot){.won = info.won,
                                            .floor = info.highest_floor,
                                            .turns = info.turns,
                                            .level = info.level,
                                            .xp = info.xp,
                                            .kills = info.kills,
                                            .building_kills = info.building_kills,
                                            .teamwork = info.teamwork,
                                            .fights = table.seats[i].fights.tally,
                                            .training = table.seats[i].training,
                                            .items = table.seats[i].items};
        STR_COPY(result.bots[i].killed_by, info.killed_by ? info.killed_by : "");
        brain_free(table.seats[i].brain);
        view_free(&table.seats[i].view);
    }
    sim_destroy(table.world);
    return result;
}
