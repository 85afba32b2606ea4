#include "server/store/transfer/highscores.h"

#include <inttypes.h>
#include <limits.h>

#include "common/base/str.h"
#include "common/text/json_field.h"
#include "common/text/native/text_file.h"
#include "common/text/utf8.h"
#include "server/store/scores/ranking.h"
#include "server/store/transfer/transfer.h"

/* The years 2010 to 2038 in milliseconds, which as seconds are over 40,000 years away. */
#define MILLISECONDS_FROM INT64_C(1262304000000)
#define MILLISECONDS_TO (INT64_C(1000) * INT32_MAX)

enum { NUMBER_RULES = JSON_REQUIRED | JSON_LENIENT };

struct entry {
    int64_t place;
    int64_t datetime;
    size_t start; /* Of its row, among the rows in the file's order. */
    size_t size;
};

static bool read_datetime(const struct json_node *object, int64_t *datetime,
                          struct failure *failure)
{
    if (!json_get_int64(object, "datetime", NUMBER_RULES, 0, JSON_INTEGER_MAX, datetime, failure))
        return false;
    if (*datetime < MILLISECONDS_FROM || *datetime > MILLISECONDS_TO)
        return true;
    return FAIL(failure,
                "\"datetime\" must be in Unix seconds, and %" PRId64 " looks like "
                "milliseconds; divide it by 1000",
                *datetime);
}

/* Leaves `datetime` 0 for a placeholder, whatever else that holds. */
static bool read_score(const struct json_node *object, struct score *score, struct failure *failure)
{
    if (!json_is(object, JSON_OBJECT))
        return FAIL(failure, "it must be an object with xp, kills, floor, defeatedMouseKing, "
                             "datetime and killedBy");
    if (!read_datetime(object, &score->datetime, failure))
        return false;
    if (score->datetime == 0)
        return true;
    const char *killer = "";
    if (!json_get_int(object, "xp", NUMBER_RULES, 0, INT_MAX, &score->xp, failure) ||
        !json_get_int(object, "kills", NUMBER_RULES, 0, INT_MAX, &score->kills, failure) ||
        !json_get_int(object, "floor", NUMBER_RULES, 0, INT_MAX, &score->floor, failure) ||
        !json_get_bool(object, "defeatedMouseKing", NUMBER_RULES, &score->won, failure) ||
        !json_get_string(object, "killedBy", JSON_OPTIONAL, &killer, failure))
        return false;
    if (!STR_COPY(score->killed_by, killer))
        return FAIL(failure, "\"killedBy\" is longer than %d bytes; shorten it", NAME_BYTES - 1);
    for (char *gap = score->killed_by; (gap = strpbrk(gap, "\t\n"));)
        *gap = ' ';
    utf8_clean(score->killed_by);
    utf8_trim(score->killed_by);
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    if (a->datetime != b->datetime)
        return a->datetime < b->datetime ? -1 : 1;
    return a->start < b->start ? -1 : 1;
}

/* The rows go out in the board's order, so that each batch dirties few pages of its indexes. */
static bool read_list(const struct json_node *list, struct buf *rows, struct failure *failure)
{
    VEC(struct entry) entries = {0};
    struct buf unsorted = {0};
    bool good = true;
    int number = 1;
    for (const struct json_node *object = json_first(list); object && good;
         object = json_next(object), number++) {
        struct score score = {0};
        good = read_score(object, &score, failure);
        if (!good)
            failure_prefix(failure, "row %d (line %d)", number, json_line(object));
        if (!good || score.datetime == 0)
            continue;
        size_t start = unsorted.size;
        buf_format(&unsorted, "%d %d %d %d %" PRId64 " %s\n", score.won, score.xp, score.kills,
                   score.floor, score.datetime, score.killed_by);
        *VEC_PUSH(&entries) =
            (struct entry){ranking_sort_key(&score), score.datetime, start, unsorted.size - start};
    }
    if (good && entries.count) {
        qsort(entries.at, entries.count, sizeof *entries.at, compare_entries);
        VEC_EACH (const struct entry, entry, &entries)
            buf_add(rows, unsorted.bytes + entry->start, entry->size);
    }
    VEC_FREE(&entries);
    buf_free(&unsorted);
    return good;
}

bool store_read_highscores(const char *path, struct buf *rows, struct failure *failure)
{
    struct json_node *root = json_read_file(path, failure);
    if (!root)
        return false;
    bool good = json_is(root, JSON_ARRAY)
                    ? read_list(root, rows, failure)
                    : FAIL(failure, "it must be an array of scores, in [ and ], such as `mischief "
                                    "scores --format highscores` prints");
    if (!good)
        failure_prefix(failure, "%s", path);
    json_free(root);
    return good;
}

static bool next_number(const char **text, int64_t high, int64_t *number)
{
    char *end;
    *number = strtoll(*text, &end, 10);
    if (end == *text || *end != ' ' || *number < 0 || *number > high)
        return false;
    *text = end + 1;
    return true;
}

bool highscores_next_row(const char **text, struct score *score)
{
    int64_t won, xp, kills, floor, datetime;
    if (!next_number(text, 1, &won) || !next_number(text, INT_MAX, &xp) ||
        !next_number(text, INT_MAX, &kills) || !next_number(text, INT_MAX, &floor) ||
        !next_number(text, JSON_INTEGER_MAX, &datetime))
        return false;
    const char *end = strchr(*text, '\n');
    if (!end || end - *text >= NAME_BYTES)
        return false;
    *score = (struct score){
        .won = won, .xp = (int)xp, .kills = (int)kills, .floor = (int)floor, .datetime = datetime};
    memcpy(score->killed_by, *text, (size_t)(end - *text));
    *text = end + 1;
    return true;
}
