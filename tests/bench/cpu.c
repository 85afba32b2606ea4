/* The server's CPU for an action, against the floor's. A shared machine's speed drifts by more than
 * the difference that matters, so the servers are loaded by turns. */
#include "tests/bench/rows.h"

#include "common/base/str.h"

/* In one spell, each bot acts once. */
enum { SPELL_MS = 2000 };

struct contender {
    uv_loop_t loop; /* Its own, so that its bots stand still during another's spell. */
    struct rig rig;
    double cpu_us;
    int64_t actions;
    int64_t looks;
};

static struct figures play_spell(struct contender *contender)
{
    int64_t begun = rig_begin(&contender->rig, SPELL_MS);
    rig_run_for(&contender->rig, SPELL_MS);
    struct figures figures = rig_end(&contender->rig, begun);
    if (figures.tally.errors > 0)
        bench_abort("a bot met an error: see %s", contender->rig.log);
    return figures;
}

/* It plays a first spell, which does not count. */
static void enter(struct contender *contender, const struct bench *bench, const char *program,
                  struct swarm_options bots)
{
    uv_loop_init(&contender->loop);
    contender->rig = rig_open(program, bench->memory_folder);
    contender->rig.loop = &contender->loop;
    rig_populate(&contender->rig, bots, 1, SCATTER_ACTIONS);
    play_spell(contender);
}

static void count_spell(struct contender *contender)
{
    struct figures figures = play_spell(contender);
    contender->cpu_us += figures.cpu_us_per_action * (double)figures.tally.actions;
    contender->actions += figures.tally.actions;
    contender->looks += figures.tally.questions;
}

static double cpu_us_per_action(const struct contender *contender)
{
    return contender->cpu_us / (double)contender->actions;
}

void row_cpu(struct bench *bench)
{
    enum { REAL, FLOOR, COUNT };
    struct contender all[COUNT] = {0};
    int players = bench_players(bench, 1000);
    enter(&all[REAL], bench, RIG_SERVER, bench_bots(players, 1));
    enter(&all[FLOOR], bench, RIG_FLOOR_SERVER, bench_mashers(players));
    for (int spent_ms = 0; spent_ms < bench->seconds * 1000; spent_ms += SPELL_MS)
        for (int i = 0; i < COUNT; i++)
            count_spell(&all[i]);

    char name[LINE_BYTES];
    STR_FORMAT(name,
               "Server CPU for an action and its %.2f looks, %d solo players, against the floor's "
               "for an action",
               (double)all[REAL].looks / (double)all[REAL].actions, players);
    bench_add_cpu_ratio(bench, name, cpu_us_per_action(&all[REAL]), cpu_us_per_action(&all[FLOOR]));
    for (int i = 0; i < COUNT; i++) {
        rig_close(&all[i].rig);
        uv_loop_close(&all[i].loop);
    }
}
