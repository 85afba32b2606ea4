#include "server/cli/reload.h"

#include <stdio.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/cli/campaigns.h"
#include "server/gateway/gateway.h"

/* The settings that host_reconfigure() and the campaigns take. Any other needs a restart. */
static const char *const live_keys[] = {"name",
                                        "motd",
                                        "open",
                                        "trustedProxy",
                                        "campaign",
                                        "data",
                                        "width",
                                        "walls",
                                        "skipUnknown",
                                        "actionsPerSecond",
                                        "requestsPerSecond",
                                        "chatLinesPerSecond",
                                        "connectionsPerAddress",
                                        "newNamesPerHour",
                                        "newCharactersPerMinute",
                                        "dailyTurn",
                                        "replaysBest",
                                        "replaysLatest",
                                        "diskBudget"};

static void list_changes(struct buf *report, const char *heading, bool of_live,
                         const struct config *before, const struct config *after)
{
    size_t start = report->size;
    for (size_t i = 0; i < after->values.count; i++) {
        const struct config_value *value = &after->values.at[i];
        bool is_live = str_find(live_keys, COUNT_OF(live_keys), value->key) >= 0;
        if (is_live == of_live && !str_equal(value->text, before->values.at[i].text))
            buf_format(report, "%s %s", report->size == start ? heading : ",", value->key);
    }
    buf_add_text(report, report->size == start ? "" : ".\n");
}

/* What would stop the next start is refused now, even where only that start would use it. */
static bool read_all(const struct reloader *reloader, struct config *config,
                     struct catalogue *catalogue, struct buf *problems)
{
    struct failure failure;
    if (!config_read_again(config, reloader->argc, reloader->argv, &failure) ||
        (config->certificate &&
         !gateway_check_certificate(config->certificate, config->certificate_key, &failure))) {
        buf_add_text(problems, "error: ");
        config_name_settings(config, failure.text, problems);
        buf_add_char(problems, '\n');
        return false;
    }
    return campaigns_add_all(catalogue, config, problems);
}

static void log_lines(const struct buf *report)
{
    for (const char *line = buf_text(report); *line; line += *line == '\n') {
        int size = (int)strcspn(line, "\n");
        log_info("%.*s", size, line);
        line += size;
    }
}

static void discard(struct config *config)
{
    if (config)
        config_free(config);
    free(config);
}

bool reloader_run(struct reloader *reloader, struct host *host, struct web *web, struct buf *report)
{
    struct config *fresh = mem_alloc(1, sizeof *fresh);
    struct catalogue catalogue = {0};
    struct buf problems = {0};
    if (!read_all(reloader, fresh, &catalogue, &problems)) {
        log_lines(&problems);
        log_warning("the settings were not reloaded");
        buf_format(report, "%snothing has changed; mend the errors above, and reload again",
                   buf_text(&problems));
        buf_free(&problems);
        catalogue_free(&catalogue);
        discard(fresh);
        return false;
    }
    const struct config *started = reloader->started;
    if (fresh->rate_limits != started->rate_limits)
        fresh->host.limits = host_options(host)->limits;

    list_changes(report, "Applied:", true, reloader->latest ? reloader->latest : started, fresh);
    host_reconfigure(host, &fresh->host, &catalogue, report);
    if (web)
        web_rename(web, fresh->host.name);
    list_changes(report, "Needs a restart:", false, started, fresh);
    bool has_news = report->size > 0;
    if (fresh->overridden.size)
        buf_format(report, "Overridden by the command line: %s.\n", buf_text(&fresh->overridden));
    buf_format(report, "%sReloaded %s%s.", buf_text(&problems),
               fresh->file ? fresh->file : "the campaigns, since there is no --config",
               has_news ? "" : ", with no change");
    log_lines(report);
    buf_free(&problems);
    discard(reloader->latest);
    reloader->latest = fresh;
    return true;
}

void reloader_free(struct reloader *reloader)
{
    discard(reloader->latest);
}
