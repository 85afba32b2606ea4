#include "server/host/sessions/disk_budget.h"

#include <inttypes.h>
#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/sessions/online.h"
#include "server/store/settings.h"

/* When the warning that stands was first given, or "". A restart must not renew the grace. */
#define WARNED_KEY "diskWarned"
#define PLAYERS_CURE "Finish or abandon your saved runs, or ask the host to make room."
#define PLAYERS_WARNING "This server is short of room for saved runs and replays. " PLAYERS_CURE

/* While runs are refused, the room that a player makes should count at once. */
enum { REVIEW_EVERY_MS = 60 * 1000, REVIEW_EVERY_MS_SPENT = 1000, MIB = 1 << 20 };

struct disk_budget {
    const struct services *services;
    uv_timer_t timer;
    uint64_t measured_at_ms;
    int64_t used_bytes;
    enum disk_state logged_state;
    int64_t logged_at;
};

struct disk_standing disk_budget_standing(const struct disk_budget *budget)
{
    const struct services *services = budget->services;
    struct disk_standing standing = {.used_bytes = budget->used_bytes,
                                     .budget_bytes =
                                         (int64_t)services->options->disk_budget_mib * MIB};
    if (!standing.budget_bytes ||
        standing.used_bytes * 100 < standing.budget_bytes * DISK_WARNING_PERCENT)
        return standing;
    int64_t now = time(NULL);
    uint64_t warned;
    bool was_warned = str_to_u64(store_setting_text(services->store, WARNED_KEY), &warned) &&
                      warned <= (uint64_t)now;
    standing.grace_ends = (was_warned ? (int64_t)warned : now) + DISK_GRACE_S;
    standing.state = standing.used_bytes >= standing.budget_bytes && now >= standing.grace_ends
                         ? DISK_IS_SPENT
                         : DISK_IS_WARNED;
    return standing;
}

static void log_standing(const struct disk_standing *standing)
{
    if (standing->state == DISK_HAS_ROOM)
        log_info("unfinished runs and replays are well within the disk budget again");
    else
        log_warning("unfinished runs and replays take %" PRId64 "%% of the disk budget of %" PRId64
                    " MiB, %s. " DISK_CURE,
                    standing->used_bytes * 100 / standing->budget_bytes,
                    standing->budget_bytes / MIB,
                    standing->state == DISK_IS_SPENT
                        ? "so new runs are refused"
                        : "and past all of it new runs will be refused, from a day after the first "
                          "such warning");
}

void disk_budget_take(struct disk_budget *budget, const struct store_usage *usage)
{
    const struct services *services = budget->services;
    budget->used_bytes = usage->run_bytes + usage->replay_bytes;
    struct disk_standing standing = disk_budget_standing(budget);
    char warned[WORD_BYTES] = "";
    if (standing.state != DISK_HAS_ROOM)
        STR_FORMAT(warned, "%" PRId64, standing.grace_ends - DISK_GRACE_S);
    store_change_setting(services->store, WARNED_KEY, warned);

    int64_t now = time(NULL);
    if (standing.state == budget->logged_state &&
        (standing.state == DISK_HAS_ROOM || now < budget->logged_at + DISK_GRACE_S))
        return;
    log_standing(&standing);
    if (budget->logged_state == DISK_HAS_ROOM) {
        struct buf text = {0};
        buf_add_text(&text, PLAYERS_WARNING);
        online_announce(services->online, &text);
    }
    budget->logged_state = standing.state;
    budget->logged_at = now;
}

static void on_measured(void *budget, const struct store_status *status,
                        const struct store_usage *usage)
{
    if (!status->code)
        disk_budget_take(budget, usage);
}

static void on_review_due(uv_timer_t *timer)
{
    struct disk_budget *budget = timer->data;
    budget->measured_at_ms = uv_now(timer->loop);
    store_query_usage(budget->services->store, false, on_measured, budget);
}

void disk_budget_review(struct disk_budget *budget)
{
    bool is_spent = disk_budget_standing(budget).state == DISK_IS_SPENT;
    uint64_t due_ms = budget->measured_at_ms + (is_spent ? REVIEW_EVERY_MS_SPENT : REVIEW_EVERY_MS);
    uint64_t now_ms = uv_now(budget->timer.loop);
    uv_timer_start(&budget->timer, on_review_due, due_ms > now_ms ? due_ms - now_ms : 0, 0);
}

struct disk_budget *disk_budget_new(const struct services *services)
{
    struct disk_budget *budget = mem_alloc(1, sizeof *budget);
    budget->services = services;
    uv_timer_init(services->loop, &budget->timer);
    budget->timer.data = budget;
    uv_timer_start(&budget->timer, on_review_due, 0, 0);
    return budget;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void disk_budget_free(struct disk_budget *budget)
{
    uv_close((uv_handle_t *)&budget->timer, on_timer_closed);
}

void disk_budget_greet(struct session *session)
{
    if (disk_budget_standing(session->services->disk_budget).state != DISK_HAS_ROOM)
        session_notice(session, PLAYERS_WARNING);
}

bool disk_budget_allows_run(struct session *session)
{
    struct disk_budget *budget = session->services->disk_budget;
    disk_budget_review(budget);
    if (disk_budget_standing(budget).state != DISK_IS_SPENT)
        return true;
    session_refuse(
        session, "no_room",
        "This server has no room for another run, but you can resume or join one. " PLAYERS_CURE);
    return false;
}
