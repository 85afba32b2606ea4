#include "common/text/name.h"

#include <stdlib.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

/* Enough for any script's vowel signs and tones, too few to scribble over the next line. */
enum { MARKS_IN_A_ROW_MAX = 4 };

#define NAME_RULE "use letters and digits, with spaces and - _ ' . only between them"

static const char *const reserved[] = {"server", "admin"};

enum part { PART_LETTER, PART_MARK, PART_INNER, PART_FORBIDDEN };

static enum part part_of(int32_t code)
{
    /* Such as the Hangul filler: a letter by category, and invisible. */
    if (unicode_is_ignorable(code))
        return PART_FORBIDDEN;
    switch (unicode_category(code)) {
    case UNICODE_LETTER:
    case UNICODE_DIGIT:
        return PART_LETTER;
    case UNICODE_MARK:
    case UNICODE_SPACING_MARK:
        return PART_MARK;
    default:
        return code < 0x80 && strchr(" -_'.", code) ? PART_INNER : PART_FORBIDDEN;
    }
}

static bool check_parts(const char *name, struct failure *failure)
{
    enum part last = PART_INNER;
    int marks = 0;
    for (const char *at = name; *at;) {
        int32_t code = 0;
        size_t used = utf8_decode(at, UTF8_BYTES_MAX, &code);
        enum part part = part_of(code);
        marks = part == PART_MARK ? marks + 1 : 0;
        if (part == PART_FORBIDDEN && code > ' ' && code < 0x7f)
            return FAIL(failure, "a name cannot hold '%c'; " NAME_RULE, *at);
        if (part == PART_FORBIDDEN || (marks && last == PART_INNER) || marks > MARKS_IN_A_ROW_MAX)
            return FAIL(failure, "a name cannot hold the character U+%04X; " NAME_RULE, code);
        if (part == PART_INNER && (at == name || !at[used]))
            return FAIL(failure, "a name cannot start or end with '%c'; " NAME_RULE, *at);
        last = part;
        at += used;
    }
    return true;
}

bool name_check(const char *name, struct failure *failure)
{
    size_t size = strlen(name);
    if (utf8_valid_size(name, size) != size)
        return FAIL(failure, "the name is not UTF-8; set the terminal to UTF-8, or use A to Z");
    size_t length = utf8_length(name);
    if (length == 0 || length > NAME_CHARACTERS_MAX)
        return FAIL(failure, "a name has 1 to %d characters, and this one has %zu",
                    NAME_CHARACTERS_MAX, length);
    if (!check_parts(name, failure))
        return false;
    char *key = name_key(name);
    bool is_reserved = str_find(reserved, COUNT_OF(reserved), key) >= 0;
    free(key);
    return !is_reserved || FAIL(failure, "the name %s is reserved; choose another", name);
}

/* Null where the name is not all ASCII. Nearly all are, and loading content folds thousands. */
static char *ascii_key(const char *name)
{
    for (const char *letter = name; *letter; letter++)
        if (*letter & 0x80)
            return NULL;
    char *key = str_clone(name);
    for (char *letter = key; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter = (char)(*letter - 'A' + 'a');
    return key;
}

char *name_key(const char *name)
{
    char *key = ascii_key(name);
    if (!key)
        key = unicode_fold(name);
    return key ? key : str_clone(name);
}

bool name_equal(const char *a, const char *b)
{
    char *key_a = name_key(a);
    char *key_b = name_key(b);
    bool equal = str_equal(key_a, key_b);
    free(key_a);
    free(key_b);
    return equal;
}
