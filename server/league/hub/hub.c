#include "server/league/hub/hub.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/daily.h"
#include "server/store/league/members.h"
#include "server/store/league/role.h"
#include "server/store/season.h"
#include "server/store/settings.h"

#define SECRET_KEY "leagueInvite"

/* What a check is charged as: the least makes a rate of runs, and the most spares a member the cost
 * of a league that is swamped. */
enum { CHECK_MS_MIN = 250, CHECK_MS_MAX = CHECKER_SECONDS_MAX * 1000 };

struct hub *hub_new(uv_loop_t *loop, struct store *store, const char *name, const char *program)
{
    struct hub *hub = mem_alloc(1, sizeof *hub);
    *hub = (struct hub){
        .loop = loop, .store = store, .name = name, .checker = checker_new(loop, program)};
    return hub;
}

void hub_free(struct hub *hub)
{
    checker_free(hub->checker);
    allowances_free(&hub->allowances);
    free(hub);
}

bool hub_is_open(const struct hub *hub)
{
    return store_league_role(hub->store) == STORE_LEAGUE_HOST;
}

void hub_make_invite(struct hub *hub)
{
    /* A server that was once a member still has its copy of that league's board. */
    if (!hub_is_open(hub))
        store_apply_changes(hub->store, &(struct store_changes){.starts_over = true});
    uint8_t secret[INVITE_SECRET_BYTES];
    char hex[2 * sizeof secret + 1];
    crypto_random(secret, sizeof secret);
    crypto_to_hex(secret, sizeof secret, hex);
    store_set_setting(hub->store, SECRET_KEY, hex);
    store_set_league(hub->store, STORE_LEAGUE_HOST, hub->name);
    store_forget_removed_members(hub->store);
}

void hub_read_secret(const struct hub *hub, uint8_t secret[static INVITE_SECRET_BYTES])
{
    /* Where the setting is damaged, no invite works until the next is made. */
    if (!crypto_from_hex(store_setting_text(hub->store, SECRET_KEY), secret, INVITE_SECRET_BYTES))
        crypto_random(secret, INVITE_SECRET_BYTES);
}

bool hub_accepts(const struct hub *hub, const char *code)
{
    struct invite_code given;
    uint8_t secret[INVITE_SECRET_BYTES];
    hub_read_secret(hub, secret);
    return invite_secret_parse(code, &given) && crypto_equal(given.secret, secret, sizeof secret);
}

void hub_close(struct hub *hub)
{
    store_set_setting(hub->store, SECRET_KEY, "");
    store_set_league(hub->store, STORE_NO_LEAGUE, "");
    store_disband_league(hub->store);
}

struct hearing {
    struct hub *hub;
    struct allowance *sender;
    verdict_fn *done;
    void *context;
};

static void conclude(struct hearing *hearing, enum verdict_kind kind, const char *reason)
{
    struct verdict verdict = {.kind = kind};
    STR_COPY(verdict.reason, reason);
    hearing->sender->is_checking = false;
    hearing->sender->last_verdict = verdict;
    hearing->done(hearing->context, &verdict);
    free(hearing);
}

static void on_counted(void *hearing, enum store_count result)
{
    if (result == STORE_RUN_OF_NO_MEMBER)
        conclude(hearing, VERDICT_LATER, "this server has been removed from the league");
    else
        conclude(hearing, result == STORE_RUN_COUNTED ? VERDICT_COUNTED : VERDICT_KNOWN, "");
}

static enum store_seed_kind kind_of_seed(const struct store *store, const struct findings *findings)
{
    if (!findings->daily_day)
        return STORE_SEED_OF_ONE_RUN;
    return findings->seed == store_shared_daily_seed(store, findings->daily_day)
               ? STORE_SEED_OF_LEAGUE
               : STORE_SEED_OF_A_DAY;
}

/* A member's clock counts for no more than its numbers do. So a score has the time of its arrival,
 * and is of its day only if that day is open then. */
static void take_scores(const struct store *store, const struct findings *findings,
                        struct store_league_run *run)
{
    int64_t now = time(NULL);
    struct daily_calendar calendar = store_calendar(store);
    int day = findings->daily_day;
    bool is_in_time = run->seed_kind == STORE_SEED_OF_LEAGUE &&
                      day <= daily_today(&calendar, now) && !daily_is_closed(&calendar, day, now);
    VEC_EACH (const struct score, found, &findings->scores) {
        if (!*found->player ||
            !(str_equal(found->board, "global") || str_equal(found->board, "daily")))
            continue;
        struct score *score = VEC_PUSH(&run->scores);
        *score = *found;
        score->datetime = now;
        score->season = SEASON_CURRENT;
        daily_write_date(is_in_time ? day : 0, score->day);
    }
}

static void count(struct hearing *hearing, const struct findings *findings)
{
    struct store *store = hearing->hub->store;
    struct store_league_run run = {.member = hearing->sender->member,
                                   .seed = findings->seed,
                                   .seed_kind = kind_of_seed(store, findings),
                                   .mark = findings->mark};
    take_scores(store, findings, &run);
    if (!findings->is_finished)
        conclude(hearing, VERDICT_REFUSED, "it has not ended");
    else if (!run.scores.count)
        conclude(hearing, VERDICT_REFUSED,
                 "it has no ranked score: a league counts only the stock tower, in classic mode");
    else
        store_count_run(store, &run, on_counted, hearing);
    VEC_FREE(&run.scores);
}

static void on_checked(void *context, struct check_result *result)
{
    struct hearing *hearing = context;
    uint64_t work_ms = result->took_ms < CHECK_MS_MIN   ? CHECK_MS_MIN
                       : result->took_ms > CHECK_MS_MAX ? CHECK_MS_MAX
                                                        : result->took_ms;
    allowance_charge(hearing->sender, work_ms, uv_now(hearing->hub->loop));
    if (result->outcome == CHECK_SOUND)
        count(hearing, &result->findings);
    else
        conclude(hearing, result->outcome == CHECK_REFUSED ? VERDICT_REFUSED : VERDICT_LATER,
                 result->failure.text);
}

void hub_judge(struct hub *hub, struct allowance *sender, struct buf *file, verdict_fn *done,
               void *context)
{
    struct hearing hearing = {hub, sender, done, context};
    sender->is_checking = true;
    checker_add(hub->checker, file, on_checked, mem_clone(&hearing, sizeof hearing));
}
