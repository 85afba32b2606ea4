/* The admin commands for the campaigns on offer, and for reading the settings again. */
#include "common/base/str.h"
#include "common/os/log.h"
#include "common/text/json_writer.h"
#include "server/host/admin/answers.h"
#include "server/host/admin/commands.h"
#include "server/host/runs/offers.h"
#include "server/host/sessions/lobby.h"

/* Of a campaign that is on offer, or is loaded but cannot be read. */
static void add_campaign(struct admin_call *call, const char *id,
                         const struct campaign_version *version)
{
    const struct loaded_campaign *loaded = offers_find_loaded(call->services->offers, id);
    if (loaded && loaded->version != version)
        loaded = NULL;
    const char *path = loaded ? loaded->stored.path : version && version->path ? version->path : "";
    const char *source = loaded ? "loaded" : *path ? "settings" : "stock";
    const char *title = version ? version->campaign->title : "";
    struct buf *out = &call->text;
    if (call->flag) {
        json_open_object(out, NULL);
        json_put_string(out, "id", id);
        json_put_string(out, "title", title);
        json_put_string(out, "source", source);
        json_put_string(out, "path", path);
        answers_put_time(out, "loaded", loaded ? loaded->stored.loaded : 0);
        json_put_bool(out, "offered", version != NULL);
        json_put_bool(out, "ranked", version && version->ranked);
        json_close_object(out);
        return;
    }
    char when[TIME_BYTES];
    buf_format(out, "%s\t%s\t%s", id, version ? title : "(cannot be read; see the log)", source);
    if (loaded)
        buf_format(out, " %s", answers_write_time(loaded->stored.loaded, when));
    buf_format(out, "%s%s%s\n", *path ? "\t" : "", path,
               version && version->ranked ? "\tranked" : "");
}

void admin_campaigns(struct admin_call *call)
{
    int count = 0;
    buf_add_text(&call->text, call->flag ? "{\"campaigns\":[" : "");
    VEC_EACH (struct campaign_version *, version, &call->services->catalogue->versions) {
        count += (*version)->offered;
        if ((*version)->offered)
            add_campaign(call, (*version)->campaign->id, *version);
    }
    VEC_EACH (const struct loaded_campaign, loaded, &call->services->offers->loaded)
        if (!loaded->version)
            add_campaign(call, loaded->stored.id, NULL);
    if (call->flag)
        admin_answer(call, true, "]}");
    else
        admin_answer(call, true, "%d on offer.", count);
}

void admin_load(struct admin_call *call)
{
    struct content_report report = {0};
    const struct campaign_version *version =
        offers_load(call->services->offers, &call->payload, call->words[0], &report);
    if (version) {
        lobby_changed(call->services->lobby);
        buf_add_text(&call->text, version->campaign->id);
        answers_send_once_stored(call);
    } else {
        admin_answer(call, false, "%s", report.errors.at[0]);
    }
    content_report_free(&report);
}

static bool is_stock_id(const char *id)
{
    for (const char *const *stock = content_stock_ids; *stock; stock++)
        if (str_equal(*stock, id))
            return true;
    return false;
}

void admin_unload(struct admin_call *call)
{
    const struct services *services = call->services;
    const char *id = call->words[0];
    const struct campaign_version *configured = offers_find_configured(services->offers, id);
    bool is_loaded = offers_find_loaded(services->offers, id) != NULL;
    if (!is_loaded && !configured) {
        admin_answer(call, false, "no campaign has the id %s; `admin campaigns` lists them", id);
        return;
    }
    if (!is_loaded && !configured->path) {
        admin_answer(call, false, "%s is a stock campaign, which is always on offer", id);
        return;
    }
    if (!is_loaded && is_stock_id(id)) {
        admin_answer(call, false,
                     "%s stands in for a stock campaign; take %s out of the settings, and reload",
                     id, configured->path);
        return;
    }
    buf_format(&call->text, "Unloaded %s. Runs that began with it go on.", id);
    if (is_loaded && configured)
        buf_format(&call->text, " The %s campaign of that id is on offer again.",
                   configured->path ? "settings'" : "stock");
    else if (configured)
        buf_format(&call->text,
                   " It is back after a reload or a restart, unless you take %s out "
                   "of the settings.",
                   configured->path);
    offers_unload(services->offers, id);
    log_info("admin: unload %s", id);
    lobby_changed(services->lobby);
    answers_send_once_stored(call);
}

void admin_reload(struct admin_call *call)
{
    const struct host_owner *owner = &call->services->owner;
    if (owner->reload(owner->context, &call->text))
        answers_send_once_stored(call);
    else
        admin_answer(call, false, "%s", "");
}
