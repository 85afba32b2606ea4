/* UTF-8 from people and programs that we do not trust. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_BYTES_MAX = 4 };

/* Whether UTF-8 can hold it: it is in Unicode's range, and no surrogate. */
bool utf8_can_encode(int32_t code);
/* Writes one character with no NUL after it, and returns its size, or 0 if it cannot. */
size_t utf8_encode(int32_t code, char bytes[static UTF8_BYTES_MAX]);

/* Reads one character, and returns its size. For a stray byte or a character that is cut short, it
 * returns 0 and leaves `code` alone. A NUL cuts one short, so `size` may be UTF8_BYTES_MAX for any
 * C string. */
size_t utf8_decode(const char *bytes, size_t size, int32_t *code);
/* The size of a character that starts with this byte, or 0 if none does. */
size_t utf8_sequence_size(char first);

/* How many of the bytes, from the start, are valid UTF-8. */
size_t utf8_valid_size(const char *bytes, size_t size);

/* In characters, which here always means code points. */
size_t utf8_length(const char *text);

/* Removes, in place, stray bytes and every control and direction-changing character, so that what
 * is left cannot act on a terminal. */
void utf8_clean(char *text);
/* The same, but it keeps line feeds. */
void utf8_clean_lines(char *text);

/* Removes white space from both ends, in place. */
void utf8_trim(char *text);
