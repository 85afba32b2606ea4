/* `new`: choosing a run's campaign, seed and board, and playing again with friends. */
#include <time.h>

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/host/requests/handlers.h"
#include "server/host/runs/load.h"
#include "server/host/sessions/disk_budget.h"
#include "server/host/sessions/joining.h"
#include "server/host/sessions/participant.h"
#include "server/store/daily.h"
#include "server/store/league/days.h"

static bool is_casual(const struct run_options *options)
{
    return str_equal(options->mode, "casual");
}

static void add_choice(struct buf *list, const char *id, const char *name)
{
    buf_format(list, "%s%s", list->size ? ", " : "", id);
    if (*name && !name_resembles(id, name))
        buf_format(list, " (%s)", name);
}

static struct campaign_version *find_campaign(struct session *session, const char *id)
{
    const struct catalogue *catalogue = session->services->catalogue;
    struct campaign_version *found = catalogue_find_offer(catalogue, id);
    if (!found)
        found = catalogue_find_title(catalogue, id);
    if (found)
        return found;
    struct buf ids = {0};
    VEC_EACH (struct campaign_version *, version, &catalogue->versions)
        if ((*version)->offered)
            add_choice(&ids, (*version)->campaign->id, (*version)->campaign->title);
    session_refuse(session, "unknown_campaign",
                   "This server has no campaign \"%s\". Choose one of: %s.", id, buf_text(&ids));
    buf_free(&ids);
    return NULL;
}

static bool check_kit(struct session *session, const struct campaign *campaign, const char *id)
{
    struct buf ids = {0};
    bool found = !*id;
    id = catalogue_kit_id(campaign, id);
    VEC_EACH (const struct kit_def, kit, &campaign->kits) {
        found |= str_equal(kit->id, id);
        add_choice(&ids, kit->id, kit->name);
    }
    if (!found)
        session_refuse(session, "unknown_kit", "There is no kit \"%s\". Choose one of: %s.", id,
                       buf_text(&ids));
    buf_free(&ids);
    return found;
}

/* Returns the campaign to play, or null having refused. */
static struct campaign_version *check_options(struct session *session)
{
    const struct run_options *options = &session->request.options;
    if (*options->mode && !is_casual(options) && !str_equal(options->mode, "classic")) {
        session_refuse(session, "bad_message", "There is no mode \"%s\". Choose classic or casual.",
                       options->mode);
        return NULL;
    }
    if (options->daily && (*options->seed || *options->campaign || is_casual(options))) {
        session_refuse(session, "bad_message",
                       "The daily tower is the same for everyone, so it takes no seed, no campaign "
                       "and no casual mode.");
        return NULL;
    }
    struct campaign_version *version = find_campaign(session, options->campaign);
    return version && check_kit(session, version->campaign, options->kit) ? version : NULL;
}

/* Sets the run's rung, or refuses. Whoever plays `again` may have been a guest on a rung that is
 * not open to them, and gets the highest that is. */
static bool choose_cuts(struct session *session, const struct campaign *campaign, int *cuts)
{
    const struct run_options *options = &session->request.options;
    const struct campaign *ladder = catalogue_default(session->services->catalogue);
    int open = session->lookup.career.cuts_open;
    *cuts = options->again ? int_min(options->cuts, open) : options->cuts;
    if (*cuts < 0 || *cuts > (int)ladder->cuts.count)
        session_refuse(session, "bad_message", "Budget Cuts go from 1 to %zu. Choose one, or none.",
                       ladder->cuts.count);
    else if (*cuts && options->daily)
        session_refuse(session, "bad_message",
                       "The daily tower is the same for everyone, so it takes no Budget Cuts.");
    else if (*cuts && campaign != ladder)
        session_refuse(session, "bad_message",
                       "Budget Cuts are for %s alone. Choose that, or none.", ladder->title);
    else if (*cuts > open && open == 0)
        session_refuse(session, "locked", "Budget Cuts open once you have won %s.", ladder->title);
    else if (*cuts > open)
        session_refuse(session, "locked",
                       "Budget Cuts %d is the highest that is open to you. Win on it for the next.",
                       open);
    else
        return true;
    return false;
}

static const char *choose_board(const struct run_options *options,
                                const struct campaign_version *version)
{
    if (*options->seed || !version->ranked)
        return "custom";
    if (is_casual(options))
        return "casual";
    return options->daily ? "daily" : "global";
}

static uint64_t choose_seed(const struct store *store, const struct run_options *options, int day)
{
    uint64_t seed = 0;
    if (options->daily)
        seed = store_shared_daily_seed(store, day);
    else if (!str_to_u64(options->seed, &seed))
        crypto_random(&seed, sizeof seed);
    return seed;
}

static void create(struct session *session)
{
    const struct services *services = session->services;
    const struct run_options *options = &session->request.options;
    struct campaign_version *version = check_options(session);
    if (!version)
        return;
    struct daily_calendar calendar = store_calendar(services->store);
    struct store_run stored = {.daily_day = options->daily ? daily_today(&calendar, time(NULL)) : 0,
                               .is_private = options->is_private,
                               .founder = session->account.id};
    if (!choose_cuts(session, version->campaign, &stored.cuts))
        return;
    struct refusal refusal = joining_check_newcomer(session, stored.daily_day);
    if (refusal.code) {
        session_refuse(session, refusal.code, "%s", refusal.text);
        return;
    }
    if (!disk_budget_allows_run(session))
        return;
    stored.id = store_new_run_id(services->store);
    STR_COPY(stored.campaign, version->campaign->id);
    STR_COPY(stored.content_hash, version->hash);
    STR_COPY(stored.mode, is_casual(options) ? "casual" : "classic");
    STR_COPY(stored.board, choose_board(options, version));
    struct run *run = run_create(services->runs, &stored, version,
                                 choose_seed(services->store, options, stored.daily_day));

    struct run *last = session->watching ? NULL : session->run;
    if (last)
        last->sequel = stored.id;
    if (stored.is_private)
        run_admit(run, session->account.id, true);
    if (stored.is_private && last && options->again)
        VEC_EACH (const int64_t, account, &last->admitted)
            run_admit(run, *account, true);

    struct outcome outcome = participant_join(session, run, options->kit, 0);
    if (outcome.refused) {
        store_finish_run(services->store, stored.id);
        session_refuse(session, outcome.refused, "%s", outcome.refusal_text);
    }
}

static void on_sequel_fetched(void *context, struct run *run, bool is_set_aside)
{
    (void)is_set_aside;
    struct session *session = context;
    if (!connection_resume(session->connection))
        return;
    if (!run || run == session->run ||
        joining_try(session, run, session->request.options.kit, 0).code)
        create(session);
}

static void start(struct session *session)
{
    if (!session->request.options.again) {
        create(session);
        return;
    }
    /* The store cannot know of a run that a friend started while it was being asked. */
    int64_t sequel = session->lookup.again_run;
    if (!sequel && session->run && !session->watching)
        sequel = session->run->sequel;
    connection_wait(session->connection);
    run_fetch(session->services->runs, sequel, on_sequel_fetched, session);
}

void new_run_handle(struct session *session)
{
    if (check_options(session))
        session_look_up(session, NULL, start);
}
