/* The calendar of the daily tower. A day is a number, counted from 1970, and its date is the
 * tower's name. A tower can be entered until the day turns, and closes six hours later: until then
 * scores count for it, and its stories and replays are hidden. Times are Unix seconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/model/limits.h"

struct db;
struct store;

enum { DAILY_GRACE_S = 6 * 60 * 60 };

struct daily_calendar {
    int turn_s; /* How long after its date's midnight in UTC a day begins. It may be negative. */
    /* The last day whose winner was named. Neither a new turn nor a clock that is set back reopens
     * it, since its replays have been seen. */
    int closed_day;
};

int daily_today(const struct daily_calendar *calendar, int64_t now);
/* When the day gives way to the next. */
int64_t daily_turns(const struct daily_calendar *calendar, int day);
int64_t daily_closes(const struct daily_calendar *calendar, int day);
int daily_last_closed(const struct daily_calendar *calendar, int64_t now);
/* True of day 0, which an ordinary run has. */
bool daily_is_closed(const struct daily_calendar *calendar, int day, int64_t now);

/* "2026-12-25", or "" for day 0. Returns `date`. */
char *daily_write_date(int day, char date[static WORD_BYTES]);
bool daily_read_date(const char *date, int *day);
/* "04:00", which is in UTC, or with a zone: "00:00+10:00". */
bool daily_read_turn(const char *text, int *turn_s);

struct daily_calendar store_calendar(const struct store *store);
/* These two are synced. */
void store_set_daily_turn(struct store *store, int turn_s);
void store_set_daily_closed(struct store *store, int day);

/* The same calendar, for the store's other threads. */
struct daily_calendar daily_load_calendar(struct db *db);
