#include "server/host/admin/commands.h"

#include <inttypes.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/json_writer.h"
#include "common/text/utf8.h"
#include "server/host/admin/wire.h"
#include "server/host/connections/output.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/invites.h"
#include "server/host/sessions/lobby.h"
#include "server/store/scores/scores.h"
#include "server/store/transfer/transfer.h"

static void status(struct admin_call *call)
{
    const struct host *host = call->host;
    char address[ADDRESS_TEXT_BYTES_MAX];
    address_format(&host->address, address);
    int64_t uptime_s = (int64_t)(uv_now(host->loop) - host->started_at_ms) / SECOND_MS;
    const char *write_failure = store_write_error(host->store);
    if (!call->flag) {
        admin_answer(call, true,
                     "name:        %s\nversion:     " MISCHIEF_VERSION "\nlistening:   %s (%s)\n"
                     "uptime:      %" PRId64 " s\nconnections: %zu\nplayers:     %zu\n"
                     "live runs:   %zu\nactions:     %" PRId64 "\nwrites:      %s",
                     host->options.name, address, host->options.open ? "open" : "by invite",
                     uptime_s, host->connection_count, host->accounts.count, host->runs.count,
                     host->action_count, write_failure ? write_failure : "working");
        return;
    }
    struct buf *out = &call->text;
    json_open_object(out, NULL);
    json_put_string(out, "name", host->options.name);
    json_put_string(out, "version", MISCHIEF_VERSION);
    json_put_string(out, "listening", address);
    json_put_bool(out, "open", host->options.open);
    json_put_int(out, "uptimeSeconds", uptime_s);
    json_put_int(out, "connections", (int64_t)host->connection_count);
    json_put_int(out, "players", (int64_t)host->accounts.count);
    json_put_int(out, "liveRuns", (int64_t)host->runs.count);
    json_put_int(out, "actions", host->action_count);
    json_put_bool(out, "writesWorking", !write_failure);
    json_close_object(out);
    admin_answer(call, true, "%s", "");
}

static void who(struct admin_call *call)
{
    const struct connection *connection;
    TAILQ_FOREACH (connection, &call->host->online, login_link) {
        const struct run *run = connection->run;
        buf_format(&call->text, "%s\t%s\t%s", connection->account.name, connection->peer.host,
                   lobby_describe_player(connection).doing);
        if (run)
            buf_format(&call->text, " run %" PRId64 " (%s), floor %d", run->stored.id,
                       run->stored.campaign, run_character(run, connection->member).floor);
        buf_add_char(&call->text, '\n');
    }
    admin_answer(call, true, "%zu online.", call->host->accounts.count);
}

static void say(struct admin_call *call)
{
    char *text = str_clone(call->words[0]);
    utf8_clean(text);
    utf8_trim(text);
    if (!*text || utf8_length(text) > CHAT_CHARACTERS_MAX) {
        admin_answer(call, false, "a line has 1 to %d characters", CHAT_CHARACTERS_MAX);
    } else {
        struct connection *connection;
        TAILQ_FOREACH (connection, &call->host->online, login_link)
            if (connection->announcements_place.joined)
                output_notice(connection, "The host says: %s", text);
        admin_answer(call, true, "Told %zu online.", call->host->accounts.count);
    }
    free(text);
}

static void show_invite(struct admin_call *call)
{
    char text[INVITE_TEXT_BYTES_MAX];
    admin_answer(call, true, "%s", invite_format(&call->host->invite, text));
}

static void on_rotation_stored(void *context, const struct store_account_answer *answer)
{
    (void)answer;
    show_invite(context);
}

static void rotate(struct admin_call *call)
{
    invites_rotate(call->host);
    log_info("the invite was rotated");
    /* Any ordered question is answered once the new secret is on the disk. */
    store_find_account(call->host->store, "server", on_rotation_stored, call);
}

static void on_imported(void *context, const struct store_import_report *report)
{
    if (report->failure)
        admin_answer(context, false, "%s", report->failure);
    else
        admin_answer(context, true, ADMIN_IMPORT_FORMAT, report->added, report->known);
}

static void import_scores(struct admin_call *call)
{
    const char *player = *call->words[0] ? call->words[0] : NULL;
    store_import(call->host->store, &call->payload, player, on_imported, call);
}

static void on_removed(void *context, bool found)
{
    struct admin_call *call = context;
    if (found)
        admin_answer(call, true, "Removed score %s.", call->words[0]);
    else
        admin_answer(call, false, "there is no score %s; `mischief scores --format json` shows ids",
                     call->words[0]);
}

static void remove_score(struct admin_call *call)
{
    uint64_t id = 0;
    if (str_to_u64(call->words[0], &id) && id <= INT64_MAX)
        store_remove_score(call->host->store, (int64_t)id, on_removed, call);
    else
        on_removed(call, false);
}

static void load(struct admin_call *call)
{
    struct host *host = call->host;
    struct content_report report = {0};
    const struct campaign_version *version =
        catalogue_offer(&host->catalogue, &call->payload, &report);
    catalogue_store(&host->catalogue, host->store);
    broadcast_changed(&host->lobby_broadcast);
    if (version)
        admin_answer(call, true, "%s", version->campaign->id);
    else
        admin_answer(call, false, "%s", report.errors.at[0]);
    content_report_free(&report);
}

static const struct command_def {
    const char *name;
    void (*perform)(struct admin_call *call);
    bool needs_writer;
} commands[] = {
    {"status", status, false},
    {"who", who, false},
    {"say", say, false},
    {"invite", show_invite, false},
    {"rotate", rotate, true},
    {"kick", admin_kick, true},
    {"ban", admin_ban, true},
    {"unban", admin_unban, true},
    {"link", admin_link, true},
    {"revoke", admin_revoke, true},
    {"rename", admin_rename, true},
    {"release", admin_release, true},
    {"import-scores", import_scores, true},
    {"remove-score", remove_score, true},
    {"load", load, true},
};

void admin_perform(struct admin_call *call)
{
    const char *write_failure = store_write_error(call->host->store);
    host_expect_client(call->host);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!str_equal(commands[i].name, call->command))
            continue;
        if (commands[i].needs_writer && write_failure)
            admin_answer(call, false, "the server cannot write (%s); mend that first",
                         write_failure);
        else
            commands[i].perform(call);
        return;
    }
    admin_answer(call, false, "the running server is too old for that; restart it");
}
