#include "tests/bot/balance.h"

#include <stdatomic.h>
#include <uv.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "tests/bot/samples.h"
#include "tests/bot/trial.h"
#include "tests/bot/verdicts.h"

/* One kind of trial on every seed. The kit goes round with the seed. */
struct batch {
    const struct balance_options *options;
    struct trial trial;
    struct trial_result *results;
    atomic_int next;
};

struct report {
    const struct balance_options *options;
    struct verdicts verdicts;
    struct trial_result *results; /* Of the last batch. */
    int runs;
    int stuck;
    double solo_percent;
};

static size_t kit_of(const struct balance_options *options, int index)
{
    return (size_t)(options->first_seed + index) % options->campaign->kits.count;
}

static void work(void *context)
{
    struct batch *batch = context;
    for (int i = batch->next++; i < batch->options->seeds; i = batch->next++) {
        struct trial trial = batch->trial;
        trial.campaign = batch->options->campaign;
        trial.seed = (uint64_t)batch->options->first_seed + (uint64_t)i;
        trial.first_kit = kit_of(batch->options, i);
        batch->results[i] = trial_play(&trial);
    }
}

static double percent_of(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

/* Returns the share of runs won, in percent. */
static double play_batch(struct report *report, struct trial trial)
{
    const struct balance_options *options = report->options;
    struct batch batch = {.options = options, .trial = trial, .results = report->results};
    uv_thread_t *threads = mem_alloc((size_t)options->threads, sizeof *threads);
    int started = 0;
    while (started < options->threads - 1 && uv_thread_create(&threads[started], work, &batch) == 0)
        started++;
    work(&batch);
    while (started > 0)
        uv_thread_join(&threads[--started]);
    free(threads);

    int wins = 0;
    for (int i = 0; i < options->seeds; i++) {
        wins += report->results[i].won;
        report->runs++;
        report->stuck += report->results[i].stuck;
        if (report->results[i].stuck)
            fprintf(stderr, "stuck: mischief-bot trial --seed %d --style %s --bots %d --slow %d\n",
                    options->first_seed + i, brain_style_names[trial.style], trial.bots,
                    int_max(trial.slowness, 1));
    }
    return percent_of(wins, options->seeds);
}

static void report_masher(struct report *report)
{
    double wins = play_batch(report, (struct trial){.style = BRAIN_MASHER, .bots = 1});
    sample_list floors = {0};
    int early = 0;
    for (int i = 0; i < report->options->seeds; i++)
        if (!report->results[i].won) {
            *VEC_PUSH(&floors) = report->results[i].bots[0].floor;
            early += report->results[i].bots[0].floor <= 1;
        }
    int median = samples_percentile(&floors, 50);
    double early_percent = percent_of(early, report->options->seeds);
    verdicts_add(&report->verdicts, "Masher: wins", "Under 1%", wins < 1, "%.1f%%", wins);
    verdicts_add(&report->verdicts, "Masher: median floor of death", "3 to 6",
                 median >= 3 && median <= 6, "%d", median);
    verdicts_add(&report->verdicts, "Masher: dies on floor 1", "Under 5%", early_percent < 5,
                 "%.1f%%", early_percent);
    VEC_FREE(&floors);
}

static void report_kits(struct report *report)
{
    const struct balance_options *options = report->options;
    for (size_t kit = 0; kit < options->campaign->kits.count; kit++) {
        int runs = 0;
        int wins = 0;
        for (int i = 0; i < options->seeds; i++) {
            runs += kit_of(options, i) == kit;
            wins += kit_of(options, i) == kit && report->results[i].won;
        }
        char measure[LINE_BYTES];
        STR_FORMAT(measure, "Careful, alone: wins as the %s", options->campaign->kits.at[kit].name);
        verdicts_add(&report->verdicts, measure, "10% or more", percent_of(wins, runs) >= 10,
                     "%.1f%% of %d", percent_of(wins, runs), runs);
    }
}

/* Deaths by one cause. The boss is found by its definition, and left out of the ranking. */
static int deaths_by(const struct report *report, const char *cause)
{
    VEC_EACH (const struct monster_def, monster, &report->options->campaign->monsters)
        if (monster->boss && strstr(cause, monster->name))
            return 0;
    int count = 0;
    for (int i = 0; i < report->options->seeds; i++)
        count += cause[0] && !report->results[i].won &&
                 str_equal(report->results[i].bots[0].killed_by, cause);
    return count;
}

static void report_deaths(struct report *report)
{
    int by_floor[CAMPAIGN_LEVELS_MAX] = {0};
    int deaths = 0;
    int worst = 0;
    const char *worst_cause = "none";
    for (int i = 0; i < report->options->seeds; i++) {
        const struct trial_bot *bot = &report->results[i].bots[0];
        if (bot->won || report->results[i].stuck)
            continue;
        deaths++;
        by_floor[bot->floor]++;
        int count = deaths_by(report, bot->killed_by);
        if (count > worst) {
            worst = count;
            worst_cause = bot->killed_by;
        }
    }
    verdicts_add(&report->verdicts, "Careful, alone: commonest cause of death, the King aside",
                 "At most 25%", percent_of(worst, deaths) <= 25, "%.1f%% (%s)",
                 percent_of(worst, deaths), worst_cause);

    struct buf text = {0};
    for (size_t floor = 1; floor < report->options->campaign->levels.count; floor++)
        buf_format(&text, "%s%d", floor > 1 ? ", " : "", by_floor[floor]);
    verdicts_add(&report->verdicts, "Careful, alone: deaths on each floor from 1 up", NULL, true,
                 "%s", buf_text(&text));
    buf_free(&text);
}

static void report_turns(struct report *report)
{
    sample_list turns = {0};
    for (int i = 0; i < report->options->seeds; i++)
        if (report->results[i].won)
            *VEC_PUSH(&turns) = report->results[i].bots[0].turns;
    int fewest = samples_percentile(&turns, 0);
    int most = samples_percentile(&turns, 100);
    verdicts_add(&report->verdicts, "Turns in a solo win", "4,000 to 10,000",
                 fewest >= 4000 && most <= 10000, "%d to %d; median %d", fewest, most,
                 samples_percentile(&turns, 50));
    VEC_FREE(&turns);
}

static void report_fights(struct report *report)
{
    struct fight_tally sum = {0};
    for (int i = 0; i < report->options->seeds; i++) {
        const struct fight_tally *tally = &report->results[i].bots[0].fights;
        sum.fights += tally->fights;
        sum.furnished += tally->furnished;
        sum.crowded += tally->crowded;
    }
    double furnished = percent_of(sum.furnished, sum.fights);
    double crowded = percent_of(sum.crowded, sum.fights);
    verdicts_add(&report->verdicts, "Fights with something usable within three cells",
                 "70% or more", furnished >= 70, "%.1f%% of %d", furnished, sum.fights);
    verdicts_add(&report->verdicts, "Fights against two or more monsters at once", "Half or more",
                 crowded >= 50, "%.1f%%", crowded);
}

static void report_tactician(struct report *report)
{
    double wins = play_batch(report, (struct trial){.style = BRAIN_TACTICIAN, .bots = 1});
    int kills = 0;
    int building_kills = 0;
    for (int i = 0; i < report->options->seeds; i++) {
        kills += report->results[i].bots[0].kills;
        building_kills += report->results[i].bots[0].building_kills;
    }
    double share = percent_of(building_kills, kills);
    verdicts_add(&report->verdicts, "Tactician: kills that the building had a part in",
                 "25% to 50%", share >= 25 && share <= 50, "%.1f%% of %d", share, kills);
    verdicts_add(&report->verdicts, "Tactician: wins", "At least twice the careful bot's",
                 wins > 0 && wins >= 2 * report->solo_percent, "%.1f%%", wins);
}

static void report_solo(struct report *report)
{
    double wins = play_batch(report, (struct trial){.style = BRAIN_CAREFUL, .bots = 1});
    report->solo_percent = wins;
    verdicts_add(&report->verdicts, "Careful, alone: wins", "15% to 40%", wins >= 15 && wins <= 40,
                 "%.1f%%", wins);
    report_kits(report);
    report_deaths(report);
    report_turns(report);
    report_fights(report);
}

static void report_party(struct report *report, int bots)
{
    double wins = play_batch(report, (struct trial){.style = BRAIN_CAREFUL, .bots = bots});
    char measure[LINE_BYTES];
    STR_FORMAT(measure, "Careful, party of %d: wins", bots);
    verdicts_add(&report->verdicts, measure, "As often as alone, and at most 65%",
                 wins >= report->solo_percent && wins <= 65, "%.1f%%", wins);
}

static void report_slow_friend(struct report *report)
{
    play_batch(report, (struct trial){.style = BRAIN_CAREFUL, .bots = 2, .slowness = 5});
    double xp[2] = {0};
    double items[2] = {0};
    for (int i = 0; i < report->options->seeds; i++)
        for (int bot = 0; bot < 2; bot++) {
            xp[bot] += report->results[i].bots[bot].xp;
            items[bot] += report->results[i].bots[bot].items;
        }
    double xp_share = percent_of(xp[1], xp[0] + xp[1]);
    double item_share = percent_of(items[1], items[0] + items[1]);
    verdicts_add(&report->verdicts, "Five times slower than its friend: share of XP", "40% or more",
                 xp_share >= 40, "%.1f%%", xp_share);
    verdicts_add(&report->verdicts, "Five times slower than its friend: share of items",
                 "40% or more", item_share >= 40, "%.1f%%", item_share);
}

bool balance_report(const struct balance_options *options)
{
    struct report report = {.options = options, .verdicts = verdicts_begin()};
    report.results = mem_alloc((size_t)options->seeds, sizeof *report.results);
    enum balance_part part = options->part;
    if (part == BALANCE_ALL || part == BALANCE_MASHER)
        report_masher(&report);
    if (part != BALANCE_MASHER && part != BALANCE_SLOW)
        report_solo(&report);
    if (part == BALANCE_ALL || part == BALANCE_BUILDING)
        report_tactician(&report);
    if (part == BALANCE_ALL || part == BALANCE_PARTIES) {
        report_party(&report, 2);
        report_party(&report, 4);
    }
    if (part == BALANCE_ALL || part == BALANCE_SLOW)
        report_slow_friend(&report);
    verdicts_add(&report.verdicts, "Runs in which bots were stuck", "0", report.stuck == 0,
                 "%d of %d", report.stuck, report.runs);
    free(report.results);
    return report.verdicts.missed == 0;
}
