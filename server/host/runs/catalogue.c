#include "server/host/runs/catalogue.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/runs/runs.h"

static size_t index_of(const struct catalogue *catalogue, const struct edition *edition)
{
    size_t index = 0;
    while (catalogue->editions.at[index] != edition)
        index++;
    return index;
}

static void edition_free(struct edition *edition)
{
    content_free(edition->campaign);
    buf_free(&edition->bundle);
    free(edition);
}

static void drop_if_unwanted(struct catalogue *catalogue, struct edition *edition)
{
    if (edition->offered || edition->run_count)
        return;
    size_t index = index_of(catalogue, edition);
    VEC_REMOVE(&catalogue->editions, index);
    edition_free(edition);
}

struct edition *catalogue_recall(struct catalogue *catalogue, const struct buf *bundle,
                                 struct content_report *report)
{
    char hash[DIGEST_HEX_BYTES];
    struct digest digest = crypto_digest(bundle->bytes, bundle->size);
    crypto_to_hex(digest.bytes, sizeof digest.bytes, hash);
    struct edition *edition = catalogue_find_hash(catalogue, hash);
    if (edition)
        return edition;

    struct campaign *campaign = content_load(bundle->bytes, bundle->size, report);
    if (!campaign)
        return NULL;
    edition = mem_alloc(1, sizeof *edition);
    STR_COPY(edition->hash, hash);
    edition->campaign = campaign;
    edition->ranked = content_is_stock_tower(bundle->bytes, bundle->size);
    *VEC_PUSH(&catalogue->editions) = edition;
    return edition;
}

struct edition *catalogue_offer(struct catalogue *catalogue, struct buf *bundle,
                                struct content_report *report)
{
    struct edition *edition = catalogue_recall(catalogue, bundle, report);
    if (!edition || edition->offered) {
        buf_free(bundle);
        return edition;
    }
    struct edition *old = catalogue_find_offer(catalogue, edition->campaign->id);
    edition->offered = true;
    edition->bundle = *bundle;
    *bundle = (struct buf){0};
    if (old) {
        size_t old_index = index_of(catalogue, old);
        catalogue->editions.at[index_of(catalogue, edition)] = old;
        catalogue->editions.at[old_index] = edition;
        old->offered = false;
        drop_if_unwanted(catalogue, old);
    }
    return edition;
}

void catalogue_store(struct catalogue *catalogue, struct store *store)
{
    VEC_EACH (struct edition *, edition, &catalogue->editions)
        if ((*edition)->bundle.size)
            store_put_content(store, (*edition)->hash, &(*edition)->bundle);
}

struct edition *catalogue_find_offer(const struct catalogue *catalogue, const char *id)
{
    VEC_EACH (struct edition *, edition, &catalogue->editions)
        if ((*edition)->offered && (!*id || str_equal((*edition)->campaign->id, id)))
            return *edition;
    return NULL;
}

struct edition *catalogue_find_hash(const struct catalogue *catalogue, const char *hash)
{
    VEC_EACH (struct edition *, edition, &catalogue->editions)
        if (str_equal((*edition)->hash, hash))
            return *edition;
    return NULL;
}

void catalogue_release(struct catalogue *catalogue, struct edition *edition)
{
    edition->run_count--;
    drop_if_unwanted(catalogue, edition);
}

void catalogue_free(struct catalogue *catalogue)
{
    VEC_EACH (struct edition *, edition, &catalogue->editions)
        edition_free(*edition);
    VEC_FREE(&catalogue->editions);
}
