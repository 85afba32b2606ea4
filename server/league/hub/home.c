#include "server/league/hub/home.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/league/outbox.h"
#include "server/store/league/members.h"

struct home {
    struct hub *hub;
    uv_timer_t retry;
    int64_t member;
    int64_t run; /* That is being judged. */
    bool is_busy;
    bool is_woken; /* Since it last looked in the outbox. */
    bool is_stopped;
};

struct home *home_new(struct hub *hub)
{
    struct home *home = mem_alloc(1, sizeof *home);
    home->hub = hub;
    uv_timer_init(hub->loop, &home->retry);
    home->retry.data = home;
    return home;
}

void home_stop(struct home *home)
{
    home->is_stopped = true;
}

static void on_closed(uv_handle_t *retry)
{
    free(retry->data);
}

void home_free(struct home *home)
{
    uv_close((uv_handle_t *)&home->retry, on_closed);
}

static void on_retry(uv_timer_t *retry)
{
    home_wake(retry->data);
}

static void on_verdict(void *context, const struct verdict *verdict)
{
    struct home *home = context;
    home->is_busy = false;
    if (verdict->kind != VERDICT_LATER) {
        outbox_settle(home->hub->store, home->run, verdict);
        home_wake(home);
    } else if (!home->is_stopped) {
        log_warning("a run of this server's is put off: %s", verdict->reason);
        uv_timer_start(&home->retry, on_retry, OUTBOX_RETRY_MS, 0);
    }
}

static void on_next(void *context, int64_t run, struct buf *file)
{
    struct home *home = context;
    home->run = run;
    home->is_busy = file && !home->is_stopped;
    if (home->is_busy)
        hub_judge(home->hub, allowance_of(&home->hub->allowances, home->member), file, on_verdict,
                  home);
    else if (run)
        uv_timer_start(&home->retry, on_retry, OUTBOX_RETRY_MS, 0);
    else if (home->is_woken)
        home_wake(home);
}

static void on_admitted(void *context, enum store_membership result,
                        const struct store_member *member)
{
    (void)result;
    struct home *home = context;
    home->member = member->id;
    outbox_next(home->hub->store, on_next, home);
}

void home_wake(struct home *home)
{
    home->is_woken = home->is_busy;
    if (home->is_busy || home->is_stopped || !hub_is_open(home->hub))
        return;
    home->is_busy = true;
    store_admit_member(home->hub->store,
                       &(struct store_applicant){.name = home->hub->name, .is_invited = true},
                       on_admitted, home);
}
