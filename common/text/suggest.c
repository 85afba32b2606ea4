#include "common/text/suggest.h"

#include <string.h>

#include "common/base/geom.h"

/* Nobody misses a longer word by a little, and this bounds the work. */
enum { WORD_BYTES_MAX = 48 };

static bool alike(char a, char b)
{
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t size_a, const char *b, size_t size_b)
{
    int cost[WORD_BYTES_MAX + 1][WORD_BYTES_MAX + 1];
    for (size_t i = 0; i <= size_a; i++) {
        for (size_t j = 0; j <= size_b; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int)(i + j);
                continue;
            }
            int best = int_min(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = int_min(best, cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = int_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return (size_t)cost[size_a][size_b];
}

void suggest_offer(struct suggestion *suggestion, const char *known)
{
    size_t typed_size = strlen(suggestion->typed);
    size_t known_size = strlen(known);
    size_t allowed = known_size < 3 ? 0 : 1U + (known_size > 5) + (known_size > 11);
    if (typed_size > WORD_BYTES_MAX || known_size > WORD_BYTES_MAX ||
        typed_size > known_size + allowed || known_size > typed_size + allowed)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_size, known, known_size);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

const char *suggest_among(const char *typed, const char *const *known, size_t count)
{
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        if (known[i])
            suggest_offer(&suggestion, known[i]);
    return suggestion.best;
}
