/* Passes, as people type them. */
#include "common/text/pass.h"

#include "tests/support/suite.h"

#define PLAIN "7k3mqx0d9a52hvnce8rtw4y16p"

START_TEST(a_pass_is_read_however_it_was_copied)
{
    const char *const typed[] = {
        PLAIN,
        "7k3mq-x0d9a-52hvn-ce8rt-w4y16p",
        "  7K3MQ X0D9A\t52HVN\r\nCE8RT W4Y16P. ",
        "7k3mq-xOd9a-52hun-ce8rt-w4yl6p",
        "`7k3mq_xod9a_52hUn_ce8rt_w4yI6p`",
        "“7k3mq–x0d9a—52hvn\u2011ce8rt\u00a0w4y\u200b16p”",
        "７ｋ３ｍｑ－ｘ０ｄ９ａ－５２ｈｖｎ－ｃｅ８ｒｔ－ｗ４ｙ１６ｐ",
        "7К3mq-хОd9а-52hvn-се8rt-w4у16р",
    };
    for (size_t i = 0; i < sizeof typed / sizeof *typed; i++) {
        char pass[PASS_BYTES];
        ck_assert_msg(pass_parse(typed[i], pass, NULL), "%s", typed[i]);
        ck_assert_str_eq(pass, PLAIN);
    }
}

static void check_refused(const char *typed, const char *why)
{
    char pass[PASS_BYTES];
    struct failure failure;
    ck_assert(!pass_parse(typed, pass, &failure));
    ck_assert_str_eq(pass, "");
    ASSERT_HOLDS(failure.text, why);
    ck_assert_ptr_null(strstr(failure.text, "7k3mq"));
}

START_TEST(what_is_no_pass_is_told_why_without_being_repeated)
{
    check_refused("", "has 0");
    check_refused("7k3mq-x0d9a-52hvn", "has 15; check it for a missing part");
    check_refused(PLAIN PLAIN, "has 52; check it for something extra");
    check_refused("7k3mq-x0d9ж-52hvn-ce8rt-w4y16p", "keyboard");
    check_refused("7k3mq\xff", "keyboard");
}

START_TEST(every_byte_gives_a_digit_and_all_are_as_likely)
{
    int counts[UINT8_MAX + 1] = {0};
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        uint8_t random[PASS_DIGITS] = {(uint8_t)byte};
        char pass[PASS_BYTES], read[PASS_BYTES], shown[PASS_SHOWN_BYTES];
        pass_from_random(random, pass);
        ck_assert(pass_parse(pass_format(pass, shown), read, NULL));
        ck_assert_str_eq(read, pass);
        ck_assert_str_eq(shown + 1, "0000-00000-00000-00000-000000");
        counts[(uint8_t)pass[0]]++;
    }
    for (int digit = 0; digit <= UINT8_MAX; digit++)
        ck_assert(counts[digit] == 0 || counts[digit] == 8);
}

TEST_MAIN(a_pass_is_read_however_it_was_copied, what_is_no_pass_is_told_why_without_being_repeated,
          every_byte_gives_a_digit_and_all_are_as_likely)
