#include "server/host/sessions/daily_watch.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/online.h"
#include "server/store/daily.h"
#include "server/store/scores/scores.h"

/* A timer misses a suspended machine, a clock that is set and a new turn of the day. So it is
 * checked against the calendar whenever the loop is about to sleep, which wakes nothing. */
struct daily_watch {
    const struct services *services;
    uv_prepare_t before_sleep;
    uv_timer_t timer;
    int64_t wait_s; /* What the timer was last set to. */
    int closed_day; /* The last that the store was asked to close. */
};

static void on_days_closed(void *context, const struct score_day *day)
{
    const struct daily_watch *watch = context;
    if (!day)
        return;
    struct buf text = {0};
    buf_format(&text, "%s wins the daily tower of %s, with %d XP. Its replays are open.",
               day->winner, day->day, day->winner_xp);
    log_info("%s", buf_text(&text));
    online_announce(watch->services->online, &text);
}

static void on_timer(uv_timer_t *timer)
{
    struct daily_watch *watch = timer->data;
    struct daily_calendar calendar = store_calendar(watch->services->store);
    int last = daily_last_closed(&calendar, time(NULL));
    if (last != watch->closed_day)
        store_close_days(watch->services->store, last, on_days_closed, watch);
    watch->closed_day = last;
}

static void on_before_sleep(uv_prepare_t *handle)
{
    struct daily_watch *watch = handle->data;
    struct daily_calendar calendar = store_calendar(watch->services->store);
    int64_t now = time(NULL);
    int last = daily_last_closed(&calendar, now);
    int64_t wait_s = last == watch->closed_day ? daily_closes(&calendar, last + 1) - now : 0;
    if (wait_s != watch->wait_s || !uv_is_active((uv_handle_t *)&watch->timer))
        uv_timer_start(&watch->timer, on_timer, (uint64_t)wait_s * 1000, 0);
    watch->wait_s = wait_s;
}

struct daily_watch *daily_watch_new(const struct services *services)
{
    struct daily_watch *watch = mem_alloc(1, sizeof *watch);
    watch->services = services;
    uv_timer_init(services->loop, &watch->timer);
    uv_prepare_init(services->loop, &watch->before_sleep);
    watch->timer.data = watch->before_sleep.data = watch;
    uv_prepare_start(&watch->before_sleep, on_before_sleep);
    return watch;
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

static void on_prepare_closed(uv_handle_t *handle)
{
    struct daily_watch *watch = handle->data;
    uv_close((uv_handle_t *)&watch->timer, on_timer_closed);
}

void daily_watch_free(struct daily_watch *watch)
{
    uv_timer_stop(&watch->timer);
    uv_close((uv_handle_t *)&watch->before_sleep, on_prepare_closed);
}

char *daily_watch_write_wait(int64_t until, char text[static WORD_BYTES])
{
    int minutes = (int)((until - time(NULL) + 59) / 60);
    if (minutes >= 120)
        str_format(text, WORD_BYTES, "%d hours", minutes / 60);
    else
        str_format(text, WORD_BYTES, "%d minute%s", minutes, minutes == 1 ? "" : "s");
    return text;
}

void daily_watch_greet(struct session *session, bool is_new)
{
    const struct store_character *character = &session->member->character;
    int day = session->run->stored.daily_day;
    if (character->ended || !str_equal(character->board, "daily"))
        return;
    struct daily_calendar calendar = store_calendar(session->services->store);
    char date[WORD_BYTES];
    char wait[WORD_BYTES];
    daily_write_date(day, date);
    daily_watch_write_wait(daily_closes(&calendar, day), wait);
    if (daily_is_closed(&calendar, day, time(NULL)))
        session_notice(session,
                       "The daily tower of %s has closed, so this run will score on the custom "
                       "board.",
                       date);
    else if (is_new)
        session_notice(session,
                       "This uses your one attempt at the daily tower of %s. It counts if you "
                       "finish within %s.",
                       date, wait);
    else if (day < daily_today(&calendar, time(NULL)))
        session_notice(session, "The daily tower of %s closes in %s. Finish by then to count.",
                       date, wait);
}

void daily_watch_explain(struct session *session, const struct score *score)
{
    struct daily_calendar calendar = store_calendar(session->services->store);
    int day;
    if (str_equal(score->board, "custom") && daily_read_date(score->day, &day) &&
        daily_is_closed(&calendar, day, score->datetime))
        session_notice(session, "The daily tower of %s had closed, so that is a custom score.",
                       score->day);
}
