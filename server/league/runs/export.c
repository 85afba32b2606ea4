#include "server/league/runs/export.h"

#include "common/base/str.h"
#include "server/league/runs/run_file.h"
#include "server/save/save.h"

static bool is_named(const struct store_log_player *player, enum export_audience audience)
{
    if (audience == EXPORT_FOR_HOST)
        return player->owns_score || !player->opts_out;
    return player->is_ranked && !player->opts_out;
}

bool export_names_anyone(const struct store_input_log *log, enum export_audience audience)
{
    VEC_EACH (const struct store_log_player, player, &log->players)
        if (is_named(player, audience))
            return true;
    return false;
}

static bool add_inputs(struct run_file *file, const struct store_input_log *log)
{
    VEC_EACH (const struct buf, entry, &log->inputs) {
        struct input input;
        uint32_t checksum;
        if (!save_load_entry(entry->bytes, entry->size, &input, &checksum) ||
            !run_file_add(file, &input, checksum))
            return false;
    }
    return true;
}

bool export_run(const struct store_input_log *log, enum export_audience audience, struct buf *bytes,
                struct failure *failure)
{
    struct run_file file = {
        .rules_version = log->setup.rules_version,
        .setup = {.seed = log->setup.seed, .casual = log->setup.casual, .cuts = log->setup.cuts},
        .daily_day = log->daily_day};
    STR_COPY(file.content_hash, log->content_hash);
    bool is_whole = add_inputs(&file, log);
    VEC_EACH (struct run_player, listed, &file.players)
        VEC_EACH (const struct store_log_player, player, &log->players)
            if (player->account == listed->account && is_named(player, audience))
                STR_COPY(listed->name, player->name);
    is_whole = is_whole && run_file_write(&file, bytes);
    run_file_free(&file);
    return is_whole || FAIL(failure, "the run's stored inputs are damaged, or were written by a "
                                     "newer release");
}
