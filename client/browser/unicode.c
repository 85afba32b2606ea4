/* common/text/unicode.h on the browser's tables. */
#include "common/text/unicode.h"

#include <string.h>

#include "client/browser/page.h"
#include "common/text/utf8.h"

/* The vowels and final consonants of a Korean syllable that is spelled out in letters. */
enum { HANGUL_JOINING_FIRST = 0x1160, HANGUL_JOINING_LAST = 0x11FF };

#define CATEGORY(major, minor) ((major) << 8 | (minor))

enum unicode_category unicode_category(int32_t code)
{
    if (!utf8_can_encode(code))
        return UNICODE_UNASSIGNED;
    int category = page_unicode_category(code);
    switch (category) {
    case CATEGORY('C', 'n'):
        return UNICODE_UNASSIGNED;
    case CATEGORY('N', 'd'):
    case CATEGORY('N', 'l'):
        return UNICODE_DIGIT;
    case CATEGORY('M', 'n'):
        return UNICODE_MARK;
    case CATEGORY('M', 'c'):
        return UNICODE_SPACING_MARK;
    case CATEGORY('M', 'e'):
        return UNICODE_ENCLOSING_MARK;
    case CATEGORY('Z', 's'):
        return UNICODE_SPACE;
    case CATEGORY('C', 'c'):
    case CATEGORY('C', 'f'):
    case CATEGORY('Z', 'l'):
    case CATEGORY('Z', 'p'):
        return UNICODE_CONTROL;
    case CATEGORY('C', 'o'):
        return UNICODE_PRIVATE_USE;
    default:
        return category >> 8 == 'L' ? UNICODE_LETTER : UNICODE_SYMBOL;
    }
}

bool unicode_is_ignorable(int32_t code)
{
    return utf8_can_encode(code) && page_unicode_is_ignorable(code);
}

int unicode_width(int32_t code)
{
    enum unicode_category category = unicode_category(code);
    if (category == UNICODE_UNASSIGNED || category == UNICODE_CONTROL)
        return -1;
    if (category == UNICODE_MARK || category == UNICODE_ENCLOSING_MARK ||
        (code >= HANGUL_JOINING_FIRST && code <= HANGUL_JOINING_LAST))
        return 0;
    return page_unicode_is_wide(code) ? 2 : 1;
}

int32_t unicode_to_upper(int32_t code)
{
    return utf8_can_encode(code) ? page_unicode_to_upper(code) : code;
}

int32_t unicode_without_accents(int32_t code)
{
    return utf8_can_encode(code) ? page_unicode_without_accents(code) : code;
}

static bool is_utf8(const char *text)
{
    size_t size = strlen(text);
    return utf8_valid_size(text, size) == size;
}

char *unicode_compose(const char *text)
{
    return is_utf8(text) ? page_unicode_compose(text) : NULL;
}

char *unicode_fold(const char *text)
{
    return is_utf8(text) ? page_unicode_fold(text) : NULL;
}
