/* C strings. What does not fit an array is cut between two UTF-8 characters. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define STR_COPY(array, text) str_copy((array), sizeof(array), (text))
#define STR_FORMAT(array, ...) str_format((array), sizeof(array), __VA_ARGS__)

/* These two return whether all of the text fitted. */
bool str_copy(char *to, size_t capacity, const char *text);
__attribute__((format(printf, 3, 4))) bool str_format(char *to, size_t capacity, const char *format,
                                                      ...);

/* A copy that the caller frees. */
__attribute__((returns_nonnull)) char *str_clone(const char *text);

static inline bool str_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* Equal but for the case of ASCII letters, whatever the locale. */
bool str_equal_nocase(const char *a, const char *b);

/* The index of `text` among `count` names, or -1. Null names are passed over. */
int str_find(const char *const *names, size_t count, const char *text);

/* Accepts digits alone, and no number past 64 bits. */
bool str_to_u64(const char *text, uint64_t *number);
