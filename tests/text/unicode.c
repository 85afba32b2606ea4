/* Our UTF-8 against utf8proc's, and what unicode.h says of a few characters. */
#include <locale.h>
#include <utf8proc.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"
#include "tests/support/suite.h"

START_TEST(every_character_encodes_as_utf8proc_has_it)
{
    for (int32_t code = -1; code <= 0x110000; code++) {
        char ours[UTF8_BYTES_MAX];
        uint8_t theirs[UTF8_BYTES_MAX];
        size_t size = utf8_encode(code, ours);
        size_t wanted =
            utf8proc_codepoint_valid(code) ? (size_t)utf8proc_encode_char(code, theirs) : 0;
        int32_t back = code;
        if (size != wanted || memcmp(ours, theirs, size) != 0 ||
            utf8_decode(ours, size, &back) != size || back != code)
            ck_abort_msg("U+%04X", code);
    }
}

START_TEST(bad_sequences_are_those_that_utf8proc_refuses)
{
    static const uint8_t tails[] = {0, 0x80, 0xbf, 0xc0};
    for (int start = 0; start <= UINT16_MAX; start++) {
        for (size_t i = 0; i < 16; i++) {
            const uint8_t bytes[] = {start >> 8, start & 0xff, tails[i / 4], tails[i % 4]};
            int32_t ours = -1;
            int32_t theirs = -1;
            utf8proc_ssize_t wanted = utf8proc_iterate(bytes, sizeof bytes, &theirs);
            size_t size = utf8_decode((const char *)bytes, sizeof bytes, &ours);
            if (size != (wanted > 0 ? (size_t)wanted : 0) || ours != theirs)
                ck_abort_msg("%04x %02x %02x", start, bytes[2], bytes[3]);
        }
    }
    int32_t code;
    ck_assert_uint_eq(utf8_decode("鼠", 2, &code), 0);
}

START_TEST(characters_have_their_properties)
{
    ck_assert_int_eq(unicode_category(0x9f20), UNICODE_LETTER);
    ck_assert_int_eq(unicode_category(0xb2), UNICODE_SYMBOL);
    ck_assert_int_eq(unicode_category(0x301), UNICODE_MARK);
    ck_assert_int_eq(unicode_category(0x2028), UNICODE_CONTROL);
    ck_assert_int_eq(unicode_category(0x110000), UNICODE_UNASSIGNED);
    ck_assert_int_eq(unicode_to_upper(0xe9), 0xc9);
    ck_assert_int_eq(unicode_without_accents(0xe9), 'e');
    char *composed = unicode_compose("e\u0301");
    ck_assert_str_eq(composed, "\u00e9");
    free(composed);
    ck_assert(!unicode_compose("\xff") && !unicode_fold("\xff"));

    ck_assert(setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8"));
    ck_assert_int_eq(unicode_width(0x9f20), 2);
    ck_assert_int_eq(unicode_width(0x301), 0);
    ck_assert_int_eq(unicode_width('\x1b'), -1);
}

TEST_MAIN(every_character_encodes_as_utf8proc_has_it, bad_sequences_are_those_that_utf8proc_refuses,
          characters_have_their_properties)
