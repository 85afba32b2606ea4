#include "server/league/outbox.h"

#include <inttypes.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/league/runs/export.h"
#include "server/store/league/outbox.h"

struct fetch {
    struct store *store;
    outbox_fn *done;
    void *context;
    /* pack() fills in one of these, or neither where nobody wants the run sent. */
    struct buf file;
    struct failure failure;
};

/* On a reader's thread. */
static void pack(void *context, const struct store_input_log *log)
{
    struct fetch *fetch = context;
    if (!export_names_anyone(log, EXPORT_FOR_LEAGUE) ||
        !export_run(log, EXPORT_FOR_LEAGUE, &fetch->file, &fetch->failure))
        return;
    if (fetch->file.size > WIRE_RUN_BYTES_MAX)
        failure_set(&fetch->failure, "its file has %zu KiB, and a league takes at most %d",
                    fetch->file.size >> 10, WIRE_RUN_BYTES_MAX >> 10);
}

static void on_packed(void *context, int64_t run, const struct store_status *status)
{
    struct fetch *fetch = context;
    const char *code = status->code ? status->code : "";
    const char *fault = str_equal(code, "uncheckable") ? status->text : fetch->failure.text;
    if (!run || str_equal(code, "unavailable")) {
        fetch->done(fetch->context, run, NULL);
    } else if (fetch->file.size && !*fault) {
        fetch->done(fetch->context, run, &fetch->file);
    } else {
        if (*fault)
            log_warning("run %" PRId64 " stays out of the league: %s", run, fault);
        store_settle_unsent(fetch->store, run, *fault ? fault : NULL);
        outbox_next(fetch->store, fetch->done, fetch->context);
    }
    buf_free(&fetch->file);
    free(fetch);
}

void outbox_next(struct store *store, outbox_fn *done, void *context)
{
    struct fetch *fetch = mem_alloc(1, sizeof *fetch);
    *fetch = (struct fetch){.store = store, .done = done, .context = context};
    store_next_unsent(store, pack, on_packed, fetch);
}

void outbox_settle(struct store *store, int64_t run, const struct verdict *verdict)
{
    bool is_refused = verdict->kind == VERDICT_REFUSED;
    if (is_refused)
        log_warning("the league refused run %" PRId64 ": %s", run, verdict->reason);
    else if (verdict->kind == VERDICT_KNOWN)
        log_info("the league has counted run %" PRId64 " before, or one just like it", run);
    else if (verdict->kind == VERDICT_COUNTED)
        log_info("the league has counted run %" PRId64, run);
    if (verdict->kind != VERDICT_LATER)
        store_settle_unsent(store, run, is_refused ? verdict->reason : NULL);
}
