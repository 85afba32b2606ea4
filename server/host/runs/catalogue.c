#include "server/host/runs/catalogue.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/runs/runs.h"
#include "server/store/scores/scores.h"

static size_t index_of(const struct catalogue *catalogue, const struct campaign_version *version)
{
    size_t index = 0;
    while (catalogue->versions.at[index] != version)
        index++;
    return index;
}

static void version_free(struct campaign_version *version)
{
    content_free(version->campaign);
    buf_free(&version->bundle);
    free(version->path);
    free(version);
}

static void drop_if_unwanted(struct catalogue *catalogue, struct campaign_version *version)
{
    if (version->offered || version->run_count)
        return;
    size_t index = index_of(catalogue, version);
    VEC_REMOVE(&catalogue->versions, index);
    version_free(version);
}

struct campaign_version *catalogue_recall(struct catalogue *catalogue, const struct buf *bundle,
                                          struct content_report *report)
{
    char hash[DIGEST_HEX_BYTES];
    struct digest digest = crypto_digest(bundle->bytes, bundle->size);
    crypto_to_hex(digest.bytes, sizeof digest.bytes, hash);
    struct campaign_version *version = catalogue_find_hash(catalogue, hash);
    if (version)
        return version;

    struct campaign *campaign = content_load(bundle->bytes, bundle->size, report);
    if (!campaign)
        return NULL;
    version = mem_alloc(1, sizeof *version);
    STR_COPY(version->hash, hash);
    version->campaign = campaign;
    version->ranked = content_is_stock_tower(bundle->bytes, bundle->size);
    *VEC_PUSH(&catalogue->versions) = version;
    return version;
}

struct campaign_version *catalogue_offer(struct catalogue *catalogue, struct buf *bundle,
                                         struct content_report *report)
{
    struct campaign_version *version = catalogue_recall(catalogue, bundle, report);
    if (!version || version->offered) {
        buf_free(bundle);
        return version;
    }
    struct campaign_version *old = catalogue_find_offer(catalogue, version->campaign->id);
    version->offered = true;
    version->bundle = *bundle;
    *bundle = (struct buf){0};
    if (old) {
        size_t old_index = index_of(catalogue, old);
        catalogue->versions.at[index_of(catalogue, version)] = old;
        catalogue->versions.at[old_index] = version;
        old->offered = false;
        drop_if_unwanted(catalogue, old);
    }
    return version;
}

struct campaign_version *catalogue_adopt(struct catalogue *catalogue,
                                         struct campaign_version *version)
{
    struct campaign_version *known = catalogue_find_hash(catalogue, version->hash);
    if (!known)
        return *VEC_PUSH(&catalogue->versions) = version;
    free(known->path);
    known->path = version->path;
    version->path = NULL;
    version_free(version);
    return known;
}

void catalogue_offer_last(struct catalogue *catalogue, struct campaign_version *version)
{
    size_t index = index_of(catalogue, version);
    VEC_REMOVE(&catalogue->versions, index);
    *VEC_PUSH(&catalogue->versions) = version;
    version->offered = true;
}

void catalogue_store(struct catalogue *catalogue, struct store *store)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        if ((*version)->bundle.size)
            store_put_content(store, (*version)->hash, &(*version)->bundle);
}

static void add_title(score_choice_list *titles, const char *id, const char *name)
{
    struct score_choice *title = VEC_PUSH(titles);
    STR_COPY(title->id, id);
    STR_COPY(title->name, *name ? name : id);
}

void catalogue_store_titles(const struct catalogue *catalogue, struct store *store)
{
    struct score_choices titles = {0};
    VEC_EACH (struct campaign_version *, version, &catalogue->versions) {
        const struct campaign *campaign = (*version)->campaign;
        if (!(*version)->offered)
            continue;
        add_title(&titles.campaigns, campaign->id, campaign->title);
        VEC_EACH (const struct kit_def, kit, &campaign->kits)
            add_title(&titles.kits, kit->id, kit->name);
    }
    store_put_titles(store, &titles);
    score_choices_free(&titles);
}

struct campaign_version *catalogue_find_title(const struct catalogue *catalogue, const char *title)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        if ((*version)->offered && (name_resembles((*version)->campaign->title, title) ||
                                    name_resembles((*version)->campaign->id, title)))
            return *version;
    return NULL;
}

const char *catalogue_kit_id(const struct campaign *campaign, const char *text)
{
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        if (str_equal(kit->id, text))
            return text;
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        if (name_resembles(kit->name, text) || name_resembles(kit->id, text))
            return kit->id;
    return text;
}

struct campaign_version *catalogue_find_offer(const struct catalogue *catalogue, const char *id)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        if ((*version)->offered && (!*id || str_equal((*version)->campaign->id, id)))
            return *version;
    return NULL;
}

struct campaign_version *catalogue_find_hash(const struct catalogue *catalogue, const char *hash)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        if (str_equal((*version)->hash, hash))
            return *version;
    return NULL;
}

const struct campaign *catalogue_default(const struct catalogue *catalogue)
{
    return catalogue_find_offer(catalogue, "")->campaign;
}

void catalogue_release(struct catalogue *catalogue, struct campaign_version *version)
{
    version->run_count--;
    drop_if_unwanted(catalogue, version);
}

void catalogue_free(struct catalogue *catalogue)
{
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        version_free(*version);
    VEC_FREE(&catalogue->versions);
}
