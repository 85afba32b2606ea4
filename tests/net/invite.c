#include "common/net/invite.h"

#include "common/base/str.h"
#include "common/net/origin.h"
#include "tests/support/suite.h"

static struct invite sample(void)
{
    return (struct invite){.address = {"::1", 7000},
                           .code = {crypto_digest("server", 6), "fifteen letters"}};
}

START_TEST(addresses_are_read_as_people_write_them)
{
    const char *const good[][2] = {
        {"Example.ORG", "example.org:7313"},
        {"10.0.0.2:1", "10.0.0.2:1"},
        {"::1", "[::1]:7313"},
        {"[::1]", "[::1]:7313"},
        {"[fe80::1%eth0]:65535", "[fe80::1%eth0]:65535"},
    };
    const char *const bad[] = {"",        ":7",   "host:",  "host:0", "host:65536",  "host:7x",
                               "a b",     "[::1", "[::1]7", "a:b:c",  "http://host", "../x",
                               "::1%../x"};
    struct address address;
    char text[ADDRESS_TEXT_BYTES_MAX];
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        ck_assert_msg(address_parse(good[i][0], DEFAULT_PORT, &address, NULL), "%s", good[i][0]);
        ck_assert_str_eq(address_format(&address, text), good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!address_parse(bad[i], DEFAULT_PORT, &address, NULL), "%s", bad[i]);
}

START_TEST(an_invite_survives_a_chat)
{
    const char *const wrappings[][2] = {{"", ""},          {"<", ">"}, {"invite: ", "\r\n"},
                                        {"(", ")."},       {"`", "`"}, {"\u201c", "\u201d"},
                                        {"join ", " now"}, {"", "/"}};
    struct invite made = sample();
    char text[INVITE_TEXT_BYTES_MAX];
    invite_format(&made, text);
    for (size_t i = 0; i < COUNT_OF(wrappings); i++) {
        char pasted[2 * INVITE_TEXT_BYTES_MAX];
        STR_FORMAT(pasted, "%sM%.59s\n %s%s", wrappings[i][0], text + 1, text + 60,
                   wrappings[i][1]);
        struct invite read = {0};
        ck_assert_msg(invite_is_meant(pasted) && invite_parse(pasted, &read, NULL), "%s", pasted);
        ck_assert_mem_eq(&read, &made, sizeof made);
    }
}

START_TEST(a_cut_or_mistyped_invite_says_so)
{
    struct invite invite = sample();
    char text[INVITE_TEXT_BYTES_MAX];
    struct failure failure;
    for (size_t at = strlen(invite_format(&invite, text)), left = INVITE_CODE_LENGTH; left--;) {
        at--;
        text[at] = text[at] == 'x' ? 'y' : 'x';
        ck_assert(!invite_parse(text, &(struct invite){0}, &failure));
        ASSERT_HOLDS(failure.text, "mistyped");
        text[at] = '\0';
        ck_assert(!invite_parse(text, &(struct invite){0}, &failure));
        ASSERT_HOLDS(failure.text, "cut short");
        invite_format(&invite, text);
    }
}

START_TEST(a_code_of_version_1_keeps_its_form)
{
    struct invite invite = sample();
    char code[INVITE_CODE_BYTES];
    ck_assert_str_eq(
        invite_code_format(&invite.code, code),
        "1pfnctct37crva993a41js6syf8q7n9vkhneysqrdtv32d0457g36ctb6ehjpavh0dhjq8x35e9sg1pvb");
}

START_TEST(a_link_is_an_invite)
{
    static const struct {
        const char *before;
        const char *address;
        enum invite_scheme scheme;
    } links[] = {
        {"http://10.0.0.2:7000/#", "10.0.0.2:7000", INVITE_HTTP},
        {"Come: <Https://Attic.example.org/#", "attic.example.org:443", INVITE_HTTPS},
        {"http://[::1]#", "[::1]:80", INVITE_HTTP},
        {"https://example.org:8443/?from=chat#", "example.org:8443", INVITE_HTTPS},
        {"10.0.0.2:7000/#", "10.0.0.2:7000", INVITE_DIRECT},
    };
    struct invite made = sample();
    char code[INVITE_CODE_BYTES];
    char text[INVITE_TEXT_BYTES_MAX];
    struct invite read;
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        STR_FORMAT(text, "%s%s.", links[i].before, invite_code_format(&made.code, code));
        ck_assert_msg(invite_is_meant(text) && invite_parse(text, &read, NULL), "%s", text);
        ck_assert_mem_eq(&read.code, &made.code, sizeof made.code);
        ck_assert_str_eq(address_format(&read.address, text), links[i].address);
        ck_assert_int_eq(read.scheme, links[i].scheme);
    }
    struct failure failure;
    ck_assert(!invite_parse("http://10.0.0.2:7000/", &read, &failure));
    ASSERT_HOLDS(failure.text, "no code");
}

START_TEST(a_short_code_holds_the_secret_alone)
{
    struct invite made = sample();
    char code[INVITE_CODE_BYTES];
    struct invite_code read;
    ck_assert_uint_eq(strlen(invite_secret_format(&made.code, code)), INVITE_SHORT_CODE_LENGTH);
    ck_assert(invite_secret_parse(code, &read));
    ck_assert_mem_eq(read.secret, made.code.secret, sizeof read.secret);
    struct failure failure;
    ck_assert(!invite_code_parse(code, &read, &failure));
    ASSERT_HOLDS(failure.text, "ask the host for the whole link");

    for (size_t at = INVITE_SHORT_CODE_LENGTH; at--;) {
        code[at] = code[at] == '2' || code[at] == '3' ? 'x' : '2';
        ck_assert(!invite_secret_parse(code, &read));
        code[at] = '\0';
        ck_assert(!invite_secret_parse(code, &read));
        invite_secret_format(&made.code, code);
    }
}

START_TEST(an_origin_has_a_scheme_and_no_path)
{
    const char *const good[][2] = {{"HTTPS://Example.org/", "https://example.org"},
                                   {"https://example.org:443", "https://example.org"},
                                   {"http://example.org:443", "http://example.org:443"},
                                   {"http://[::1]", "http://[::1]"}};
    const char *const bad[] = {
        "", "null", "ftp://host", "https://", "https://host/game", "https://user@host"};
    struct origin origin;
    char text[ORIGIN_TEXT_BYTES_MAX];
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        ck_assert_msg(origin_parse(good[i][0], &origin, NULL), "%s", good[i][0]);
        ck_assert_str_eq(origin_format(&origin, text), good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!origin_parse(bad[i], &origin, NULL), "%s", bad[i]);
}

TEST_MAIN(a_link_is_an_invite, a_short_code_holds_the_secret_alone,
          an_origin_has_a_scheme_and_no_path, addresses_are_read_as_people_write_them,
          an_invite_survives_a_chat, a_cut_or_mistyped_invite_says_so,
          a_code_of_version_1_keeps_its_form)
