/* unicode.h on utf8proc and the C library. */
#include "common/text/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>
#include <wchar.h>

#include "common/base/mem.h"

enum unicode_category unicode_category(int32_t code)
{
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CS:
        return UNICODE_UNASSIGNED;
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
        return UNICODE_LETTER;
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_NL:
        return UNICODE_DIGIT;
    case UTF8PROC_CATEGORY_MN:
        return UNICODE_MARK;
    case UTF8PROC_CATEGORY_MC:
        return UNICODE_SPACING_MARK;
    case UTF8PROC_CATEGORY_ME:
        return UNICODE_ENCLOSING_MARK;
    case UTF8PROC_CATEGORY_ZS:
        return UNICODE_SPACE;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return UNICODE_CONTROL;
    case UTF8PROC_CATEGORY_CO:
        return UNICODE_PRIVATE_USE;
    default:
        return UNICODE_SYMBOL;
    }
}

bool unicode_is_ignorable(int32_t code)
{
    return utf8proc_get_property(code)->ignorable;
}

/* Terminals and ncurses go by the locale's widths, which are not always utf8proc's. */
int unicode_width(int32_t code)
{
    return wcwidth((wchar_t)code);
}

int32_t unicode_to_upper(int32_t code)
{
    return utf8proc_toupper(code);
}

int32_t unicode_without_accents(int32_t code)
{
    int32_t parts[4] = {code};
    utf8proc_decompose_char(code, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return parts[0];
}

char *unicode_compose(const char *text)
{
    return (char *)utf8proc_NFC((const uint8_t *)text);
}

char *unicode_fold(const char *text)
{
    /* Twice, since one pass leaves the capitals that a decomposition uncovers in some versions. */
    uint8_t *once = utf8proc_NFKC_Casefold((const uint8_t *)text);
    uint8_t *twice = once ? utf8proc_NFKC_Casefold(once) : NULL;
    free(once);
    return (char *)twice;
}
