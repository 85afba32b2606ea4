#include "server/league/runs/verify.h"

#include "common/base/hash.h"
#include "common/base/str.h"
#include "common/net/crypto.h"
#include "common/text/name.h"

enum {
    /* Enough gains that two players of one tower will not have made the same ones by chance. */
    TELLING_GAINS = 20,
    SCORES_MAX = 1000,
};

/* Many people play one daily tower, so its seed cannot tell a copy from another run. A run that got
 * anywhere is known by the order of its gains in XP and kills, which survives new names, idle steps
 * and another ending. A shorter one is known by each step that changed anything. */
struct trace {
    uint64_t gains;
    int gain_count;
    uint64_t total; /* Of XP and kills, as of the last input. */
    uint64_t steps;
    uint32_t last_step;
};

struct playing {
    const struct run_file *file;
    bool is_ranked;
    struct world *world;
    struct trace trace;
    struct findings *findings;
};

static void trace_input(struct trace *trace, const struct input *input,
                        const struct outcome *outcome, uint64_t total)
{
    if (total != trace->total) {
        trace->gains = hash_number(trace->gains, total);
        trace->gain_count++;
        trace->total = total;
    }
    if (input->kind == INPUT_ACT && !outcome->refused && outcome->checksum != trace->last_step) {
        trace->steps = hash_number(trace->steps, outcome->checksum);
        trace->last_step = outcome->checksum;
    }
}

static const char *board_of(const struct playing *playing, const struct character_info *info)
{
    if (!playing->is_ranked)
        return "custom";
    if (playing->file->setup.casual || info->recruit)
        return "casual";
    return playing->file->daily_day ? "daily" : "global";
}

static void add_score(struct playing *playing, const struct character_info *info)
{
    struct score *score = VEC_PUSH(&playing->findings->scores);
    *score = sim_score(playing->world, info);
    STR_COPY(score->player, playing->file->players.at[info->account - 1].name);
    STR_COPY(score->board, board_of(playing, info));
}

/* Returns what is wrong with the input, or null. */
static const char *play(struct playing *playing, const struct input *input, uint32_t checksum)
{
    /* An entry can ask for older rules, and so for every fault that has been mended since. */
    if (input->rules != SIM_RULES_VERSION)
        return "was played under other rules than the rest";
    if (sim_is_over(playing->world))
        return "comes after the end of the run";
    struct outcome outcome = sim_apply(playing->world, input);
    if ((outcome.refused && input->kind != INPUT_ACT) || outcome.checksum != checksum)
        return "does not do what the file says it did";

    uint64_t total = 0;
    for (size_t i = 0; i < sim_character_count(playing->world); i++) {
        struct character_info info = sim_character_at(playing->world, i);
        total += (uint64_t)info.xp << 32 | (uint64_t)info.kills;
        if (info.just_ended)
            add_score(playing, &info);
    }
    trace_input(&playing->trace, input, &outcome, total);
    return playing->findings->scores.count > SCORES_MAX ? "ends one character too many" : NULL;
}

static bool check_names(const struct run_file *file, struct failure *failure)
{
    VEC_EACH (const struct run_player, player, &file->players)
        if (*player->name && !name_check(player->name, NULL))
            return FAIL(failure, "it has a name that no player could have");
    return true;
}

bool verify_run(const struct run_file *file, const struct campaign *campaign, bool is_ranked,
                struct findings *findings, struct failure *failure)
{
    if (!check_names(file, failure))
        return false;
    struct playing playing = {.file = file,
                              .is_ranked = is_ranked,
                              .world = sim_create(campaign, &file->setup),
                              .findings = findings};
    const char *fault = NULL;
    for (size_t offset = 0; !fault && offset < file->entries.size; findings->inputs++) {
        struct input input;
        uint32_t checksum;
        fault = run_file_next(file, &offset, &input, &checksum) ? play(&playing, &input, checksum)
                                                                : "is damaged";
    }
    const struct trace *trace = &playing.trace;
    STR_COPY(findings->campaign, campaign->id);
    findings->seed = file->setup.seed;
    findings->cuts = file->setup.cuts;
    findings->daily_day = file->daily_day;
    findings->is_finished = sim_is_over(playing.world);
    findings->mark = (trace->gain_count >= TELLING_GAINS ? trace->gains : trace->steps) | 1;
    sim_destroy(playing.world);
    return !fault || FAIL(failure, "its input %d %s", findings->inputs, fault);
}

/* Leaves the bundle empty unless it has that hash. */
static bool try_source(struct buf *bundle, const struct content_source *source, const char *hash)
{
    struct content_report report = {0};
    bool is_read = content_bundle(bundle, source, &report);
    content_report_free(&report);
    struct digest digest = crypto_digest(bundle->bytes, bundle->size);
    char found[DIGEST_HEX_BYTES];
    crypto_to_hex(digest.bytes, sizeof digest.bytes, found);
    if (!is_read || !str_equal(found, hash))
        buf_free(bundle);
    return bundle->size > 0;
}

static bool find_bundle(struct buf *bundle, const struct content_source *extra, const char *hash)
{
    if (extra && extra->path && try_source(bundle, extra, hash))
        return true;
    for (const char *const *id = content_stock_ids; *id; id++) {
        struct content_source stock = {.stock_id = *id};
        struct content_source modded = {.stock_id = *id,
                                        .mod_folder = extra ? extra->mod_folder : NULL};
        if (try_source(bundle, &stock, hash) ||
            (modded.mod_folder && try_source(bundle, &modded, hash)))
            return true;
    }
    return false;
}

static bool verify_file(const struct run_file *file, const struct content_source *extra,
                        struct findings *findings, struct failure *failure)
{
    if (file->rules_version != SIM_RULES_VERSION)
        return FAIL(failure,
                    "it was played under version %d of the rules, and is being checked under "
                    "version %d; both ends need the same release",
                    file->rules_version, SIM_RULES_VERSION);
    struct buf bundle = {0};
    struct content_report report = {0};
    struct campaign *campaign = find_bundle(&bundle, extra, file->content_hash)
                                    ? content_load(bundle.bytes, bundle.size, &report)
                                    : NULL;
    bool is_sound =
        campaign ? verify_run(file, campaign, content_is_stock_tower(bundle.bytes, bundle.size),
                              findings, failure)
                 : FAIL(failure, "it was played with other content than it is being "
                                 "checked with: another release's, a mod, or a "
                                 "designed campaign");
    content_free(campaign);
    content_report_free(&report);
    buf_free(&bundle);
    return is_sound;
}

bool verify_bytes(const struct buf *bytes, const struct content_source *extra,
                  struct findings *findings, struct failure *failure)
{
    struct run_file file = {0};
    bool is_sound =
        run_file_read(bytes, &file, failure) && verify_file(&file, extra, findings, failure);
    run_file_free(&file);
    return is_sound;
}
