#include "server/store/daily.h"

#include <time.h>

#include "common/base/str.h"
#include "server/store/database/db.h"
#include "server/store/settings.h"

#define TURN_KEY "dailyTurn"
#define CLOSED_KEY "dailyClosed"

enum { DAY_S = 24 * 60 * 60, ZONE_S_MAX = 14 * 60 * 60 };

static int day_at(const struct daily_calendar *calendar, int64_t when)
{
    return (int)((when - calendar->turn_s) / DAY_S);
}

int daily_today(const struct daily_calendar *calendar, int64_t now)
{
    int day = day_at(calendar, now);
    return day > calendar->closed_day ? day : calendar->closed_day + 1;
}

int64_t daily_turns(const struct daily_calendar *calendar, int day)
{
    return ((int64_t)day + 1) * DAY_S + calendar->turn_s;
}

int64_t daily_closes(const struct daily_calendar *calendar, int day)
{
    return daily_turns(calendar, day) + DAILY_GRACE_S;
}

int daily_last_closed(const struct daily_calendar *calendar, int64_t now)
{
    return daily_today(calendar, now - DAILY_GRACE_S) - 1;
}

bool daily_is_closed(const struct daily_calendar *calendar, int day, int64_t now)
{
    return day <= daily_last_closed(calendar, now);
}

char *daily_write_date(int day, char date[static WORD_BYTES])
{
    time_t when = (time_t)day * DAY_S;
    struct tm parts;
    if (day <= 0 || !gmtime_r(&when, &parts) || !strftime(date, WORD_BYTES, "%F", &parts))
        date[0] = '\0';
    return date;
}

bool daily_read_date(const char *date, int *day)
{
    struct tm parts = {0};
    if (!strptime(date, "%Y-%m-%d", &parts))
        return false;
    *day = (int)(timegm(&parts) / DAY_S);
    /* Writing it again catches 31 February, and anything that follows the date. */
    char again[WORD_BYTES];
    return str_equal(daily_write_date(*day, again), date);
}

/* Reads HH:MM, and returns what follows it, or null. */
static const char *read_clock(const char *text, int *seconds)
{
    struct tm parts = {0};
    const char *rest = strptime(text, "%H:%M", &parts);
    *seconds = (parts.tm_hour * 60 + parts.tm_min) * 60;
    return rest;
}

bool daily_read_turn(const char *text, int *turn_s)
{
    const char *rest = read_clock(text, turn_s);
    if (rest && (*rest == '+' || *rest == '-')) {
        int sign = *rest == '+' ? 1 : -1;
        int zone_s;
        rest = read_clock(rest + 1, &zone_s);
        if (zone_s > ZONE_S_MAX)
            return false;
        *turn_s -= sign * zone_s;
    }
    return rest && !*rest;
}

static int get_number(const struct store *store, const char *key)
{
    const char *text = store_setting(store, key);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

static void set_number(struct store *store, const char *key, int number)
{
    char text[WORD_BYTES];
    STR_FORMAT(text, "%d", number);
    if (number != get_number(store, key))
        store_set_setting(store, key, text);
}

struct daily_calendar store_calendar(const struct store *store)
{
    return (struct daily_calendar){get_number(store, TURN_KEY), get_number(store, CLOSED_KEY)};
}

void store_set_daily_turn(struct store *store, int turn_s)
{
    set_number(store, TURN_KEY, turn_s);
}

void store_set_daily_closed(struct store *store, int day)
{
    set_number(store, CLOSED_KEY, day);
}

static int load_number(struct db *db, const char *key)
{
    return (int)DB_NUMBER(db, "SELECT value FROM settings WHERE key = ?1", db_text(key));
}

struct daily_calendar daily_load_calendar(struct db *db)
{
    return (struct daily_calendar){load_number(db, TURN_KEY), load_number(db, CLOSED_KEY)};
}
