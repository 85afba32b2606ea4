#include "common/model/cell_runs.h"

#include <string.h>

#include "common/model/view.h"

enum { LETTERS = 26, SHORTEST_RUN = 4, STRIDE = 8, LONG_STRIDE = 256 };
/* In place of a cell: the one that was there, gone into or out of sight. */
enum { FLIP = UINT8_MAX + 1 };

static size_t next_change(const uint8_t *before, const uint8_t *after, size_t at, size_t count)
{
    if (!before) {
        while (at < count && after[at] == CELL_UNKNOWN)
            at++;
        return at;
    }
    while (at + STRIDE <= count && memcmp(before + at, after + at, STRIDE) == 0)
        at += STRIDE;
    while (at < count && after[at] == before[at])
        at++;
    return at;
}

/* A step changes a few rows of the map. This passes quickly over most of the others. */
static void find_changes(const uint8_t *before, const uint8_t *after, size_t *start, size_t *end)
{
    while (*start + LONG_STRIDE <= *end &&
           memcmp(before + *start, after + *start, LONG_STRIDE) == 0)
        *start += LONG_STRIDE;
    while (*start + LONG_STRIDE <= *end &&
           memcmp(before + *end - LONG_STRIDE, after + *end - LONG_STRIDE, LONG_STRIDE) == 0)
        *end -= LONG_STRIDE;
}

static void write_cell(struct buf *text, int cell)
{
    if (cell == FLIP) {
        buf_add_char(text, '-');
        return;
    }
    int code = cell & CELL_CODE_MASK;
    for (; code >= LETTERS; code -= LETTERS)
        buf_add_char(text, '!');
    buf_add_char(text, (char)((cell & CELL_IN_SIGHT ? 'A' : 'a') + code));
}

static size_t count_flips(const uint8_t *before, const uint8_t *after, size_t at, size_t count)
{
    size_t end = at;
    while (end < count && (before[end] ^ after[end]) == CELL_IN_SIGHT)
        end++;
    return end - at;
}

void cell_runs_write(struct buf *text, const uint8_t *before, const uint8_t *after, size_t count,
                     bool with_flips)
{
    size_t at = 0;
    size_t end = count;
    if (before)
        find_changes(before, after, &at, &end);
    for (size_t done = 0; (at = next_change(before, after, at, end)) < end; done = at) {
        if (at > done)
            buf_add_int(text, (int64_t)(at - done));
        int cell = after[at];
        size_t run = 1;
        while (at + run < count && after[at + run] == cell)
            run++;
        size_t flips = before && with_flips ? count_flips(before, after, at, count) : 0;
        if (flips > 0 && (flips >= run || run < SHORTEST_RUN)) {
            cell = FLIP;
            run = flips;
        }
        bool is_long = cell != FLIP && (cell & CELL_CODE_MASK) >= LETTERS;
        if (run >= (is_long ? 2 : SHORTEST_RUN)) {
            buf_add_char(text, '*');
            buf_add_int(text, (int64_t)run);
        } else {
            run = 1;
        }
        write_cell(text, cell);
        at += run;
    }
}

/* Stops growing once it is past `limit`. */
static size_t read_number(const char **text, size_t limit)
{
    size_t number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        if (number <= limit)
            number = number * 10 + (size_t)(**text - '0');
    return number;
}

/* -1 where there is none. */
static int read_cell(const char **text)
{
    if (**text == '-') {
        ++*text;
        return FLIP;
    }
    int code = 0;
    for (; **text == '!' && code <= CELL_CODE_MASK; ++*text)
        code += LETTERS;
    char letter = **text;
    bool in_sight = letter >= 'A' && letter <= 'Z';
    if (!in_sight && (letter < 'a' || letter > 'z'))
        return -1;
    ++*text;
    code += letter - (in_sight ? 'A' : 'a');
    return code > CELL_CODE_MASK ? -1 : code | (in_sight ? CELL_IN_SIGHT : 0);
}

bool cell_runs_read(const char *text, uint8_t *cells, size_t count)
{
    for (size_t at = 0; *text;) {
        at += read_number(&text, count);
        size_t run = 1;
        if (*text == '*') {
            text++;
            run = read_number(&text, count);
        }
        int cell = read_cell(&text);
        if (cell < 0 || at + run > count)
            return false;
        for (size_t end = at + run; at < end; at++)
            cells[at] = (uint8_t)(cell == FLIP ? cells[at] ^ CELL_IN_SIGHT : cell);
    }
    return true;
}
