#include "server/host/runs/offers.h"

#include <time.h>

#include "common/base/str.h"
#include "common/os/log.h"

struct loaded_campaign *offers_find_loaded(const struct offers *offers, const char *id)
{
    VEC_EACH (struct loaded_campaign, loaded, &offers->loaded)
        if (str_equal(loaded->stored.id, id))
            return loaded;
    return NULL;
}

struct campaign_version *offers_find_configured(const struct offers *offers, const char *id)
{
    VEC_EACH (struct campaign_version *, version, &offers->configured)
        if (str_equal((*version)->campaign->id, id))
            return *version;
    return NULL;
}

static struct campaign_version *hold(struct campaign_version *version)
{
    if (version)
        version->run_count++;
    return version;
}

static void let_go(struct offers *offers, struct campaign_version *version)
{
    if (!version)
        return;
    version->offered = false;
    catalogue_release(offers->catalogue, version);
}

static void forget_loaded(struct offers *offers, struct loaded_campaign *loaded)
{
    size_t index = (size_t)(loaded - offers->loaded.at);
    store_forget_campaign(offers->store, loaded->stored.id);
    let_go(offers, loaded->version);
    VEC_REMOVE(&offers->loaded, index);
}

/* Or else a host who had once loaded a campaign would edit its files in vain. */
static bool is_outdated(const struct offers *offers, const struct store_campaign *stored)
{
    const struct campaign_version *own = offers_find_configured(offers, stored->id);
    return own && own->path && !str_equal(own->hash, stored->displaced_hash);
}

static void on_stored_campaign(void *context, const struct store_campaign *stored,
                               const struct buf *bundle)
{
    struct offers *offers = context;
    if (is_outdated(offers, stored)) {
        log_info("the settings have a newer \"%s\" than the one that was loaded from %s, so that "
                 "is unloaded",
                 stored->id, stored->path);
        store_forget_campaign(offers->store, stored->id);
        return;
    }
    struct content_report report = {0};
    struct campaign_version *version =
        bundle ? catalogue_recall(offers->catalogue, bundle, &report) : NULL;
    if (!version)
        log_warning("the campaign \"%s\" is not on offer: %s; load %s again, or unload it",
                    stored->id, report.errors.count ? report.errors.at[0] : "it is damaged",
                    stored->path);
    *VEC_PUSH(&offers->loaded) = (struct loaded_campaign){*stored, hold(version)};
    content_report_free(&report);
}

void offers_init(struct offers *offers, struct catalogue *catalogue, struct store *store,
                 bool keeps_loaded)
{
    *offers = (struct offers){.catalogue = catalogue, .store = store, .keeps_loaded = keeps_loaded};
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        *VEC_PUSH(&offers->configured) = hold(*version);
    if (keeps_loaded)
        store_load_campaigns(store, on_stored_campaign, offers);
}

void offers_free(struct offers *offers)
{
    VEC_FREE(&offers->configured);
    VEC_FREE(&offers->loaded);
}

void offers_publish(struct offers *offers)
{
    VEC_EACH (struct campaign_version *, version, &offers->catalogue->versions)
        (*version)->offered = false;
    VEC_EACH (struct campaign_version *, version, &offers->configured) {
        const struct loaded_campaign *loaded = offers_find_loaded(offers, (*version)->campaign->id);
        catalogue_offer_last(offers->catalogue,
                             loaded && loaded->version ? loaded->version : *version);
    }
    VEC_EACH (const struct loaded_campaign, loaded, &offers->loaded)
        if (loaded->version && !loaded->version->offered)
            catalogue_offer_last(offers->catalogue, loaded->version);
    catalogue_store(offers->catalogue, offers->store);
    catalogue_store_titles(offers->catalogue, offers->store);
}

void offers_reconfigure(struct offers *offers, struct catalogue *fresh, struct buf *report)
{
    struct offers before = {0};
    VEC_ASSIGN(&before.configured, &offers->configured);
    offers->configured.count = 0;
    VEC_EACH (struct campaign_version *, each, &fresh->versions) {
        struct campaign_version *version = hold(catalogue_adopt(offers->catalogue, *each));
        *VEC_PUSH(&offers->configured) = version;
        const char *id = version->campaign->id;
        const struct campaign_version *old = offers_find_configured(&before, id);
        if (old != version)
            buf_format(report, "The campaign \"%s\" %s.\n", id, old ? "has changed" : "is new");
        struct loaded_campaign *loaded = offers_find_loaded(offers, id);
        if (loaded && is_outdated(offers, &loaded->stored)) {
            buf_format(report, "It replaces the one that was loaded from %s.\n",
                       loaded->stored.path);
            forget_loaded(offers, loaded);
        }
    }
    VEC_FREE(&fresh->versions);
    VEC_EACH (struct campaign_version *, old, &before.configured) {
        const char *id = (*old)->campaign->id;
        if (!offers_find_configured(offers, id))
            buf_format(report, "The campaign \"%s\" %s.\n", id,
                       offers_find_loaded(offers, id) ? "stays, until `admin unload`"
                                                      : "is withdrawn, and its runs go on");
        let_go(offers, *old);
    }
    offers_free(&before);
    offers_publish(offers);
}

const struct campaign_version *offers_load(struct offers *offers, struct buf *bundle,
                                           const char *path, struct content_report *report)
{
    struct campaign_version *version = hold(catalogue_recall(offers->catalogue, bundle, report));
    if (!version)
        return NULL;
    store_put_content(offers->store, version->hash, bundle);
    const char *id = version->campaign->id;
    struct loaded_campaign *earlier = offers_find_loaded(offers, id);
    if (earlier)
        forget_loaded(offers, earlier);

    struct loaded_campaign loaded = {.stored.loaded = time(NULL), .version = version};
    const struct campaign_version *displaced = offers_find_configured(offers, id);
    STR_COPY(loaded.stored.id, id);
    STR_COPY(loaded.stored.hash, version->hash);
    STR_COPY(loaded.stored.displaced_hash, displaced ? displaced->hash : "");
    STR_COPY(loaded.stored.path, path);
    *VEC_PUSH(&offers->loaded) = loaded;
    if (offers->keeps_loaded)
        store_put_campaign(offers->store, &loaded.stored);
    offers_publish(offers);
    return version;
}

void offers_unload(struct offers *offers, const char *id)
{
    struct loaded_campaign *loaded = offers_find_loaded(offers, id);
    if (loaded)
        forget_loaded(offers, loaded);
    for (size_t i = 0; !loaded && i < offers->configured.count; i++) {
        struct campaign_version *version = offers->configured.at[i];
        if (str_equal(version->campaign->id, id)) {
            VEC_REMOVE(&offers->configured, i);
            let_go(offers, version);
            break;
        }
    }
    offers_publish(offers);
}
