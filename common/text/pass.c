#include "common/text/pass.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/mem.h"
#include "common/text/name.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

enum { BASE = 32, GROUP_DIGITS = 5 };

static const char digits[BASE + 1] = "0123456789abcdefghjkmnpqrstvwxyz";

/* The four Latin letters that no pass has, and the Cyrillic ones that a keyboard left in that
 * layout offers for what its owner sees. */
static const struct {
    int32_t typed;
    char meant;
} look_alikes[] = {
    {'i', '1'},   {'l', '1'},   {'o', '0'},   {'u', 'v'},   {0x430, 'a'}, {0x435, 'e'},
    {0x43A, 'k'}, {0x43E, '0'}, {0x440, 'p'}, {0x441, 'c'}, {0x443, 'y'}, {0x445, 'x'},
};

void pass_from_random(const uint8_t random[static PASS_DIGITS], char pass[static PASS_BYTES])
{
    for (int i = 0; i < PASS_DIGITS; i++)
        pass[i] = digits[random[i] % BASE];
    pass[PASS_DIGITS] = '\0';
}

/* The digit that a folded character stands for, or NUL. */
static char digit_meant(int32_t code)
{
    for (size_t i = 0; i < COUNT_OF(look_alikes); i++) {
        if (look_alikes[i].typed == code)
            return look_alikes[i].meant;
    }
    for (int i = 0; i < BASE; i++) {
        if (digits[i] == code)
            return digits[i];
    }
    return '\0';
}

/* A chat program or a phone may turn a dash into any other, so all punctuation counts. */
static bool is_separator(int32_t code)
{
    enum unicode_category category = unicode_category(code);
    return category == UNICODE_SPACE || category == UNICODE_SYMBOL || category == UNICODE_CONTROL;
}

static bool read_digits(const char *folded, char pass[static PASS_BYTES], struct failure *failure)
{
    size_t count = 0;
    while (*folded) {
        int32_t code = 0;
        size_t size = utf8_decode(folded, UTF8_BYTES_MAX, &code);
        char digit = digit_meant(code);
        if (!size || !(digit || is_separator(code)))
            return FAIL(failure, "a pass has only digits and the letters a to z; check the "
                                 "keyboard's language");
        if (digit && count++ < PASS_DIGITS)
            pass[count - 1] = digit;
        folded += size;
    }
    pass[PASS_DIGITS] = '\0';
    return count == PASS_DIGITS ||
           FAIL(failure, "a pass has %d letters and digits, and this has %zu; check it for %s",
                PASS_DIGITS, count, count < PASS_DIGITS ? "a missing part" : "something extra");
}

bool pass_parse(const char *text, char pass[static PASS_BYTES], struct failure *failure)
{
    /* Folding as for a name also undoes the full-width letters of East Asian keyboards. */
    char *folded = name_key(text);
    bool is_pass = read_digits(folded, pass, failure);
    free(folded);
    if (!is_pass)
        memset(pass, 0, PASS_BYTES);
    return is_pass;
}

bool pass_is_begun(const char *text)
{
    for (int i = 0; i <= 2 * GROUP_DIGITS; i++) {
        int lower = text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i];
        bool fits = i == GROUP_DIGITS ? lower == '-' || lower == ' ' : digit_meant(lower) != '\0';
        if (!fits)
            return false;
    }
    return text[strcspn(text, "0123456789")] != '\0';
}

char *pass_format(const char pass[static PASS_BYTES], char shown[static PASS_SHOWN_BYTES])
{
    char *next = shown;
    for (int i = 0; i < PASS_DIGITS && pass[i]; i++) {
        /* The odd digit joins the last group. */
        if (i > 0 && i % GROUP_DIGITS == 0 && i + GROUP_DIGITS <= PASS_DIGITS)
            *next++ = '-';
        *next++ = pass[i];
    }
    *next = '\0';
    return shown;
}
