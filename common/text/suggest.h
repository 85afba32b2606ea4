/* "Did you mean": the known word nearest to a mistyped one, whatever the case of its letters. */
#pragma once

#include <stddef.h>

/* Set `typed`, offer each known word, and read `best`. */
struct suggestion {
    const char *typed;
    const char *best; /* Null while nothing has come near. It is not copied. */
    size_t distance;
};

void suggest_offer(struct suggestion *suggestion, const char *known);

/* The nearest of `count` words, or null. Null words are passed over. */
const char *suggest_among(const char *typed, const char *const *known, size_t count);
