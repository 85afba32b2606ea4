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

/* Unicode gives a stroke or a ligature no decomposition. None grows longer here. */
static const char *plain_spelling(int32_t code)
{
    static const struct {
        int32_t code;
        const char *letters;
    } spellings[] = {{0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},  {0xFE, "th"},  {0x111, "d"},
                     {0x127, "h"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}, {0x2BC, ""}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].code == code)
            return spellings[i].letters;
    return NULL;
}

void name_loosen(char *key)
{
    /* Past the alphabets, what decomposes is a syllable, whose first part is not the same word. */
    enum { ALPHABETS_END = 0x2000 };
    char *to = key;
    int32_t code;
    for (size_t size; *key && (size = utf8_decode(key, UTF8_BYTES_MAX, &code)); key += size) {
        enum unicode_category category = unicode_category(code);
        if (category != UNICODE_LETTER && category != UNICODE_DIGIT)
            continue;
        if (size > 1 && code < ALPHABETS_END)
            code = unicode_without_accents(code);
        char bytes[UTF8_BYTES_MAX + 1] = "";
        utf8_encode(code, bytes);
        const char *plain = plain_spelling(code);
        for (const char *from = plain ? plain : bytes; *from; from++)
            *to++ = *from;
    }
    *to = '\0';
}

bool name_resembles(const char *a, const char *b)
{
    char *key_a = name_key(a);
    char *key_b = name_key(b);
    name_loosen(key_a);
    name_loosen(key_b);
    bool resembles = *key_a && str_equal(key_a, key_b);
    free(key_a);
    free(key_b);
    return resembles;
}
