#include <float.h>

#include "common/base/str.h"
#include "common/text/decode.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "common/text/name.h"
#include "common/text/suggest.h"
#include "common/text/utf8.h"
#include "tests/support/suite.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct json_node *element_at(const struct json_node *list, int index)
{
    const struct json_node *element = json_first(list);
    while (index--)
        element = json_next(element);
    return element;
}

static struct json_node *parse(const char *text, struct failure *failure)
{
    return json_parse(text, strlen(text), JSON_WIRE_DEPTH_MAX, failure);
}

START_TEST(cleaning_leaves_only_text)
{
    char text[] = " \xc2\xa0"
                  "a\x1b[0m\xc2\x9b\xe2\x80\xae\xff\n\xed\xa0\x80é鼠 ";
    utf8_clean(text);
    utf8_trim(text);
    ck_assert_str_eq(text, "a[0mé鼠");
    ck_assert_uint_eq(utf8_length(text), 6);
}

START_TEST(names_follow_the_rule)
{
    const char *const good[] = {"A",    "7",     "Jean-Luc O'Neil", "a.b_c",
                                "鼠王", "प्रिया", "Zoe\u0308",       "éééééééééééééééééééé"};
    const char *const bad[] = {
        "",       " Ada",     "Ada ",         "Ada.",
        "-a",     "a/b",      "a\tb",         "a\xff",
        "\u3164", "a\u200bb", "\u0308a",      "a\u0308\u0308\u0308\u0308\u0308",
        "🐭",      "Admin",    "ｓｅｒｖｅｒ", "123456789012345678901"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        ck_assert_msg(name_check(good[i], NULL), "%s", good[i]);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!name_check(bad[i], NULL), "%s", bad[i]);
    ck_assert(name_equal("ZOË", "zoe\u0308") && name_equal("Straße", "STRASSE") &&
              name_equal("Ａda", "ada"));
    ck_assert(!name_equal("Zoe", "Zoë"));
}

START_TEST(files_read_alike_however_they_were_saved)
{
    const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("w,é€\nw\n")},
        {BYTES("\xef\xbb\xbfw,é€\r\nw\r\n")},
        {BYTES("w,é€\rw\r")},
        {BYTES("w,é€\r\r\nw\r\r\n\x1a")},
        {BYTES("w,\xe9\x80\nw\n")},
        {BYTES("\xff\xfew\0,\0\xe9\0\xac\x20\r\0\n\0w\0\n\0")},
        {BYTES("w\0,\0\xe9\0\xac\x20\n\0w\0\n\0")},
        {BYTES("\xfe\xff\0w\0,\0\xe9\x20\xac\0\n\0w\0\n")},
        {BYTES("\0w\0,\0\xe9\x20\xac\0\n\0w\0\n")},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct buf text = {0};
        ck_assert(decode_text(files[i].bytes, files[i].size, &text, NULL));
        ck_assert_str_eq(text.bytes, "w,é€\nw\n");
        buf_free(&text);
    }
}

START_TEST(what_is_not_text_is_named)
{
    struct buf text = {0};
    struct failure failure;
    ck_assert(!decode_text(BYTES("PK\3\4\0\0"), &text, &failure));
    ASSERT_HOLDS(failure.text, ".xlsx");
    ck_assert(!decode_text(BYTES("\xff\xfew\0w"), &text, NULL));
    ck_assert(!decode_text(BYTES("a long first line\nb\0c"), &text, &failure));
    ASSERT_HOLDS(failure.text, "line 2");
    buf_free(&text);
}

START_TEST(every_json_mistake_has_a_place_and_a_cause)
{
    const char *const cases[][2] = {
        {"", "empty"},
        {"[1,\n 2,\n]", "line 2, column 3: a trailing comma"},
        {"{\"é\":1 \"b\":2}", "line 1, column 8: expected a comma"},
        {"{\"a\":1,\n\"a\":2}", "line 2, column 1: \"a\" is given twice"},
        {"{\"a\":1,\"\\u0061\":2}", "given twice"},
        {"{\"a\":1}x", "column 8"},
        {"// hi\n1", "comments"},
        {"{\u201ca\u201d:1}", "curly"},
        {"{'a':1}", "single quote"},
        {"{a:1}", "double quotes"},
        {"[True]", "lower case"},
        {"[01]", "leading zero"},
        {"[1.]", "digit"},
        {"[\"admin\\u0000x\"]", "\\u0000"},
        {"[\"\\uZZZZ\"]", "escape"},
        {"[\"\\ud800x\"]", "surrogate"},
        {"[\"\\ud800\\u12\"]", "surrogate"},
        {"[\"a\tb\"]", "control"},
        {"[\"\xff\"]", "UTF-8"},
        {"[\"a", "does not end"},
        {"[1", "ends too soon"},
        {"[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]", "16 deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct failure failure;
        ck_assert_msg(!parse(cases[i][0], &failure), "%s", cases[i][0]);
        ASSERT_HOLDS(failure.text, cases[i][1]);
    }
}

#define FORTY_ZEROS "0000000000000000000000000000000000000000"

START_TEST(a_number_may_have_any_length)
{
    struct json_node *root =
        parse("[1" FORTY_ZEROS FORTY_ZEROS ",\n-5." FORTY_ZEROS FORTY_ZEROS
              ", 7" FORTY_ZEROS FORTY_ZEROS "e-80, 1" FORTY_ZEROS FORTY_ZEROS "e999,\n3]",
              NULL);
    const double values[] = {1e80, -5, 7, DBL_MAX, 3};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        ck_assert(json_number(element_at(root, (int)i)) == values[i]);
    ck_assert_int_eq(json_line(element_at(root, 4)), 3);
    json_free(root);
}

START_TEST(a_repeat_is_found_among_many_keys)
{
    struct buf text = {0};
    for (int i = 0; i <= 5000; i++)
        buf_format(&text, "%c\"k%d\":0\n", i ? ',' : '{', i % 5000);
    buf_add_char(&text, '}');
    struct failure failure;
    ck_assert(!parse(text.bytes, &failure));
    ASSERT_HOLDS(failure.text, "line 5001, column 2: \"k0\"");
    buf_free(&text);
}

START_TEST(fields_are_typed_and_have_lines)
{
    struct json_node *root =
        parse("{\"a\":5.0,\"Hp\":1,\n\"b\":\" 5\",\"c\":[5.5,\n1e99,\"1.000\"],"
              "\"d\":\"Yes\",\"e\":\"Casul\",\"n\":null}",
              NULL);
    const char *const modes[] = {"classic", "casual"};
    struct failure failure;
    int number = 7;
    bool truth = false;
    ck_assert(json_get_int(root, "n", 0, 0, 9, &number, NULL) && number == 7);
    ck_assert(json_get_int(root, "a", 0, 0, 9, &number, NULL) && number == 5);
    ck_assert(!json_get_int(root, "a", 0, 0, 4, &number, NULL) &&
              !json_get_int(root, "b", 0, 0, 9, &number, NULL));
    ck_assert(json_get_int(root, "b", JSON_LENIENT, 5, 5, &number, NULL));
    ck_assert(json_get_bool(root, "d", JSON_LENIENT, &truth, NULL) && truth);
    ck_assert(!json_get_bool(root, "e", JSON_LENIENT, &truth, NULL));
    ck_assert(!json_get_int(root, "hp", JSON_REQUIRED, 0, 9, &number, &failure));
    ASSERT_HOLDS(failure.text, "is \"Hp\" meant");
    ck_assert(!json_get_choice(root, "e", 0, modes, 2, &number, &failure));
    ASSERT_HOLDS(failure.text, "did you mean \"casual\"");

    const struct json_node *list = json_get(root, "c");
    JSON_EACH (element, list)
        ck_assert(!json_to_int64(element, JSON_LENIENT, &(int64_t){0}));
    ck_assert(json_line(root) == 1 && json_line(list) == 2 && json_line(element_at(list, 1)) == 3);
    json_free(root);
}

START_TEST(the_writer_makes_one_valid_line)
{
    struct buf out = {0};
    json_open_object(&out, NULL);
    json_put_string(&out, "s", "\"\\\n\x01é\xff{");
    json_open_array(&out, "l");
    json_put_int(&out, NULL, INT64_C(9007199254740993));
    json_put_null(&out, NULL);
    json_close_array(&out);
    json_put_bool(&out, "b", true);
    json_close_object(&out);
    ck_assert_str_eq(
        out.bytes,
        "{\"s\":\"\\\"\\\\\\n\\u0001é\ufffd{\",\"l\":[9007199254740993,null],\"b\":true}");
    buf_free(&out);
}

START_TEST(only_near_misses_are_suggested)
{
    const char *const known[] = {"monster", NULL, "chest", "x"};
    ck_assert_str_eq(suggest_among("Mosnter", known, 4), "monster");
    ck_assert_str_eq(suggest_among("chests", known, 4), "chest");
    ck_assert(!suggest_among("gazebo", known, 4) && !suggest_among("y", known, 4));
}

TEST_MAIN(a_number_may_have_any_length, cleaning_leaves_only_text, names_follow_the_rule,
          files_read_alike_however_they_were_saved, what_is_not_text_is_named,
          every_json_mistake_has_a_place_and_a_cause, a_repeat_is_found_among_many_keys,
          fields_are_typed_and_have_lines, the_writer_makes_one_valid_line,
          only_near_misses_are_suggested)
