/* The command of --tunnel, what its program prints, and what a router reports. */
#include "common/base/buf.h"
#include "common/base/str.h"
#include "server/sharing/router/mapping.h"
#include "server/sharing/tunnel/announcement.h"
#include "server/sharing/tunnel/command_line.h"
#include "tests/support/suite.h"

START_TEST(a_command_is_split_as_a_shell_would)
{
    static const char *const cases[][2] = {
        {"  tunnel \t--url http://127.0.0.1:{port} ", "<tunnel><--url><http://127.0.0.1:4040>"},
        {"ssh -R 80:localhost:{port} '{port}{port}'", "<ssh><-R><80:localhost:4040><40404040>"},
        {"'/my tools/t' \"a 'b'\" c\\ d '' \\{port}", "</my tools/t><a 'b'><c d><><{port}>"},
        {"t \"\\\"\\n\" '\\' a\\", "<t><\"\\n><\\><a\\>"},
        {"t $HOME `id` ~ * a&b '|'", "<t><$HOME><`id`><~><*><a&b><|>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char **words = command_line_split(cases[i][0], 4040, NULL);
        ck_assert_ptr_nonnull(words);
        struct buf shown = {0};
        for (char **word = words; *word; word++)
            buf_format(&shown, "<%s>", *word);
        ck_assert_str_eq(shown.bytes, cases[i][1]);
        buf_free(&shown);
        command_line_free(words);
    }
}

START_TEST(a_bad_command_is_explained)
{
    static const char *const cases[][2] = {
        {"", "needs a command"},
        {" '' x", "needs a command"},
        {"t 'a", "' that is never closed"},
        {"t {port} | tee log", "without a shell"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct failure failure;
        ck_assert_ptr_null(command_line_split(cases[i][0], 4040, &failure));
        ASSERT_HOLDS(failure.text, cases[i][1]);
    }
}

START_TEST(the_address_is_the_first_without_a_path)
{
    static const char *const cases[][2] = {
        {"https://a.example", "a.example:443"},
        {"INF |  https://Big-Mouse.example.com   |", "big-mouse.example.com:443"},
        {"see https://example.com/terms, then https://a.example:8443.", "a.example:8443"},
        {"https://a.example https://b.example", "a.example:443"},
        {"https://a.example/", "a.example:443"},
        {"{\"url\":\"https://a.example\"}", "a.example:443"},
        {"url=https://a.example;", "a.example:443"},
        {"\033[1mhttps://a.example\033[0m", "a.example:443"},
        {"\u2502https://a.example\u2502", "a.example:443"},
        {"[https://a.example]", "a.example:443"},
        {"(https://[2001:db8::1])", "[2001:db8::1]:443"},
        {"terms (https://www.example.com/terms/)", ""},
        {"https://example.com/login?next=https://a.example", ""},
        {"https://example.com?x=1 https://example.com#top https://me@example.com", ""},
        {"http://a.example https:// https://. https://a.example:0 https://a.example:70000", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct address address;
        char found[ADDRESS_TEXT_BYTES_MAX] = "";
        if (announcement_find(cases[i][0], strlen(cases[i][0]), &address))
            address_format(&address, found);
        ck_assert_msg(str_equal(found, cases[i][1]), "found '%s' in %s", found, cases[i][0]);
    }
}

START_TEST(a_port_is_asked_for_only_where_it_could_serve)
{
    static const struct {
        const char *listen;
        const char *reported;
        enum mapping_outcome outcome; /* Granted stands for "go on and ask". */
    } cases[] = {
        {"::", "203.0.113.9", MAPPING_GRANTED},
        {"192.168.1.5", "203.0.113.9", MAPPING_GRANTED},
        {"192.168.2.5", "203.0.113.9", MAPPING_REFUSED},
        {"::", "100.72.0.9", MAPPING_SHARED_ADDRESS},
        {"::", "10.0.0.9", MAPPING_SHARED_ADDRESS},
        {"::", "0.0.0.0", MAPPING_NO_ADDRESS},
        {"::", "", MAPPING_NO_ADDRESS},
        {"::", "example.org/#", MAPPING_NO_ADDRESS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mapping_request request = {0};
        struct mapping mapping = {.outcome = MAPPING_GRANTED};
        STR_COPY(request.inside.host, cases[i].listen);
        bool asks = mapping_check_addresses(&mapping, &request, "192.168.1.5", cases[i].reported);
        ck_assert_int_eq(mapping.outcome, cases[i].outcome);
        ck_assert_int_eq(asks, cases[i].outcome == MAPPING_GRANTED);
    }
}

TEST_MAIN(a_command_is_split_as_a_shell_would, a_bad_command_is_explained,
          the_address_is_the_first_without_a_path, a_port_is_asked_for_only_where_it_could_serve)
