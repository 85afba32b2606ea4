#include "tests/league/recording.h"

#include <assert.h>

#include "common/base/str.h"
#include "common/net/crypto.h"
#include "server/content/content.h"
#include "tests/bot/trial.h"

static struct outcome apply(struct world *world, struct run_file *file, const struct input *input)
{
    struct outcome outcome = sim_apply(world, input);
    bool is_added = run_file_add(file, input, outcome.checksum);
    assert(is_added);
    return outcome;
}

static void take_turn(struct world *world, struct run_file *file, int64_t account,
                      struct brain *brain, struct view *view)
{
    struct input input = {.kind = INPUT_ACT, .account = account};
    sim_view(world, account, view);
    if (sim_is_over(world) || !trial_decide(world, account, brain, view, &input.command))
        return;
    struct outcome outcome = apply(world, file, &input);
    if (outcome.refused)
        brain_refused(brain, outcome.refused);
}

static bool play(const struct recording_plan *plan, const struct campaign *tower,
                 struct run_file *file)
{
    struct world *world = sim_create(tower, &plan->setup);
    struct brain *brains[PARTY_MAX];
    for (int i = 0; i < plan->bots; i++) {
        struct input join = {.kind = INPUT_JOIN, .account = i + 1};
        STR_FORMAT(join.name, "Bot %d", i + 1);
        STR_COPY(join.kit, tower->kits.at[(plan->first_kit + (size_t)i) % tower->kits.count].id);
        apply(world, file, &join);
        STR_COPY(file->players.at[i].name, join.name);
        brains[i] = brain_new(plan->style);
    }
    struct view view = {0};
    for (int round = 0; round < plan->rounds_max && !sim_is_over(world); round++)
        for (int i = 0; i < plan->bots; i++)
            take_turn(world, file, i + 1, brains[i], &view);
    view_free(&view);

    bool won = false;
    for (int i = 0; i < plan->bots; i++) {
        struct character_info info = sim_character_at(world, (size_t)i);
        won |= info.won;
        if (!info.ended)
            apply(world, file,
                  &(struct input){INPUT_ACT, .account = i + 1, .command.kind = COMMAND_GIVE_UP});
        brain_free(brains[i]);
    }
    sim_destroy(world);
    return won;
}

bool recording_make(const struct recording_plan *plan, struct run_file *file)
{
    struct buf bundle = {0};
    struct content_report report = {0};
    content_bundle(&bundle, &(struct content_source){.stock_id = CONTENT_TOWER}, &report);
    struct campaign *tower = content_load(bundle.bytes, bundle.size, &report);
    struct digest digest = crypto_digest(bundle.bytes, bundle.size);
    crypto_to_hex(digest.bytes, sizeof digest.bytes, file->content_hash);
    file->rules_version = SIM_RULES_VERSION;
    file->setup = plan->setup;
    bool won = play(plan, tower, file);
    content_free(tower);
    content_report_free(&report);
    buf_free(&bundle);
    return won;
}
