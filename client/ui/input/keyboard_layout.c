#include "client/ui/input/keyboard_layout.h"

#include <stdint.h>
#include <string.h>

#include "client/ui/input/key.h"
#include "common/base/mem.h"

enum {
    GREEK_BEGINS = 0x370, /* The first script after Latin and its accents. */
    FULL_WIDTH_FIRST = 0xFF01,
    FULL_WIDTH_LAST = 0xFF5E,
    ARABIC_LAM = 0x644,
};

/* Each character stands above the US key that types it. Scripts that run from right to left are
 * given by number, so that an editor shows them in this order. */
static const struct {
    const uint_least32_t *typed;
    const char *latin;
} rows[] = {
    /* Russian, and the letters in which Ukrainian differs. */
    {U"йцукенгшщзхъфывапролджэячсмитьбюіїє", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'"},
    {U"ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮІЇЄ", "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>S}\""},
    /* Greek. Two keys type a capital sigma. */
    {U"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
    {U"ΕΡΤΥΘΙΟΠΑΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ERTYUIOPADFGHJKLZXCVBNM"},
    /* Hebrew, in which Shift types Latin capitals. */
    {U"\u05E7\u05E8\u05D0\u05D8\u05D5\u05DF\u05DD\u05E4", "ertyuiop"},
    {U"\u05E9\u05D3\u05D2\u05DB\u05E2\u05D9\u05D7\u05DC\u05DA\u05E3", "asdfghjkl;"},
    {U"\u05D6\u05E1\u05D1\u05D4\u05E0\u05DE\u05E6\u05EA\u05E5", "zxcvbnm,."},
    /* Arabic and Persian. Their bottom rows differ, and differ again between PCs and Macs. */
    {U"\u0636\u0635\u062B\u0642\u0641\u063A\u0639\u0647\u062E\u062D", "qwertyuiop"},
    {U"\u0634\u0633\u064A\u06CC\u0628\u0644\u0627\u062A\u0646\u0645\u061F", "asddfghjkl?"},
    {U"\u0660\u0661\u0662\u0663\u0664\u0665\u0666\u0667\u0668\u0669", "0123456789"},
    {U"\u06F0\u06F1\u06F2\u06F3\u06F4\u06F5\u06F6\u06F7\u06F8\u06F9", "0123456789"},
    /* The space and marks of Chinese and Japanese input methods. */
    {U"\u3000。《》「」【】", " .<>[][]"},
};

int keyboard_layout_latin(int code)
{
    if (code >= FULL_WIDTH_FIRST && code <= FULL_WIDTH_LAST)
        return code - FULL_WIDTH_FIRST + '!';
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t i = 0; rows[row].typed[i]; i++) {
            if ((int)rows[row].typed[i] == code)
                return rows[row].latin[i];
        }
    }
    return CODE_NONE;
}

bool keyboard_layout_is_foreign(int code)
{
    return key_is_text(code) && code >= GREEK_BEGINS;
}

bool keyboard_layout_is_one_key(int first, int second)
{
    bool is_alef = second == 0x622 || second == 0x623 || second == 0x625 || second == 0x627;
    return first == ARABIC_LAM && is_alef;
}

bool keyboard_layout_suits(const char *locale)
{
    static const char *const languages[] = {"be_", "bg_", "mk_", "mn_", "sr_"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (strncmp(locale, languages[i], strlen(languages[i])) == 0)
            return false;
    }
    return true;
}
