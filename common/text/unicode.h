/* What Unicode's tables say. native/unicode_utf8proc.c implements this header, and a browser can do
 * so with normalize() and \p{...}. Encoding and decoding need no tables, and are in utf8.h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The general categories, merged where we treat them alike. */
enum unicode_category {
    UNICODE_UNASSIGNED,     /* Cn and Cs, and any number that is no code point. */
    UNICODE_LETTER,         /* L */
    UNICODE_DIGIT,          /* Nd and Nl */
    UNICODE_SYMBOL,         /* P, S and No */
    UNICODE_MARK,           /* Mn: an accent on the character before it. */
    UNICODE_SPACING_MARK,   /* Mc */
    UNICODE_ENCLOSING_MARK, /* Me */
    UNICODE_SPACE,          /* Zs */
    UNICODE_CONTROL,        /* Cc, Cf, Zl and Zp */
    UNICODE_PRIVATE_USE,    /* Co */
};

enum unicode_category unicode_category(int32_t code);
/* Default_Ignorable_Code_Point: it is invisible, whatever its category. */
bool unicode_is_ignorable(int32_t code);

/* The columns that it takes on this screen: 0, 1 or 2, or -1 if it cannot be shown. */
int unicode_width(int32_t code);

/* Each returns `code` itself where there is no other. The second makes 'e' of U+00E9. */
int32_t unicode_to_upper(int32_t code);
int32_t unicode_without_accents(int32_t code);

/* NFC, and NFKC_Casefold. The caller frees the result, which is null unless the text is UTF-8. */
char *unicode_compose(const char *text);
char *unicode_fold(const char *text);
