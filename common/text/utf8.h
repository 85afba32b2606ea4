/* UTF-8 from people and programs that we do not trust. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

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
