#include "common/text/json_field.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "common/text/utf8.h"

/* Room for a number or a choice that was written as text, and for quoting a wrong one. */
enum { WORD_BYTES_MAX = 64 };

const struct json_node *json_get(const struct json_node *object, const char *key)
{
    const struct json_node *node = json_member(object, key);
    return json_is(node, JSON_NULL) ? NULL : node;
}

static bool may_be_missing(const struct json_node *object, const char *key, unsigned rules,
                           struct failure *failure)
{
    if (!(rules & JSON_REQUIRED))
        return true;
    struct suggestion suggestion = {.typed = key};
    JSON_EACH (member, object)
        if (json_key(member) && !str_equal(json_key(member), key))
            suggest_offer(&suggestion, json_key(member));
    if (suggestion.best)
        return FAIL(failure, "\"%s\" is missing; is \"%s\" meant to be it?", key, suggestion.best);
    return FAIL(failure, "\"%s\" is missing; add it", key);
}

static bool wrong_value(const struct json_node *node, const char *wanted, struct failure *failure)
{
    char found[WORD_BYTES_MAX];
    const char *quote = json_is(node, JSON_STRING) ? "\"" : "";
    if (json_is(node, JSON_STRING))
        STR_COPY(found, json_text(node));
    else if (json_is(node, JSON_NUMBER))
        STR_FORMAT(found, "%.16g", json_number(node));
    else if (json_is_bool(node))
        STR_COPY(found, json_is(node, JSON_TRUE) ? "true" : "false");
    else
        STR_COPY(found, json_is(node, JSON_ARRAY) ? "a list" : "an object");
    utf8_clean(found);
    return FAIL(failure, "\"%s\" must be %s, not %s%s%s", json_key(node), wanted, quote, found,
                quote);
}

/* The text without the spaces around it, if there is any and it is short. */
static bool to_word(const char *text, char word[static WORD_BYTES_MAX])
{
    if (!text || !str_copy(word, WORD_BYTES_MAX, text))
        return false;
    utf8_trim(word);
    return true;
}

static bool to_whole(double number, int64_t *value)
{
    const double limit = (double)JSON_INTEGER_MAX;
    if (!(number >= -limit && number <= limit) || number != (double)(int64_t)number)
        return false;
    *value = (int64_t)number;
    return true;
}

bool json_text_to_int64(const char *text, int64_t *value)
{
    char word[WORD_BYTES_MAX];
    if (!to_word(text, word) || word[strspn(word, "+-.0123456789eE")])
        return false;
    /* "1.000" is a thousand in half of the world, so it is not guessed at. */
    const char *point = strchr(word, '.');
    if (point && strlen(point + 1) == 3)
        return false;
    char *end = NULL;
    double number = strtod(word, &end);
    return end != word && !*end && to_whole(number, value);
}

bool json_to_int64(const struct json_node *node, unsigned rules, int64_t *value)
{
    if (json_is(node, JSON_NUMBER))
        return to_whole(json_number(node), value);
    return (rules & JSON_LENIENT) && json_text_to_int64(json_text(node), value);
}

static bool read_int64(const struct json_node *member, unsigned rules, int64_t low, int64_t high,
                       int64_t *value, struct failure *failure)
{
    int64_t number = 0;
    if (json_to_int64(member, rules, &number) && number >= low && number <= high) {
        *value = number;
        return true;
    }
    char wanted[2 * WORD_BYTES_MAX];
    /* A bound that is only the type's would tell nobody anything. */
    bool is_too_large =
        json_is(member, JSON_NUMBER) ? json_number(member) > (double)high : number > high;
    if (high < INT_MAX)
        STR_FORMAT(wanted, "a whole number from %" PRId64 " to %" PRId64, low, high);
    else if (is_too_large)
        STR_COPY(wanted, "a smaller number");
    else if (low > -INT_MAX)
        STR_FORMAT(wanted, "a whole number from %" PRId64 " up", low);
    else
        STR_COPY(wanted, json_is(member, JSON_NUMBER) && json_number(member) < (double)low
                             ? "a larger number"
                             : "a whole number");
    return wrong_value(member, wanted, failure);
}

bool json_get_int64(const struct json_node *object, const char *key, unsigned rules, int64_t low,
                    int64_t high, int64_t *value, struct failure *failure)
{
    const struct json_node *member = json_get(object, key);
    return member ? read_int64(member, rules, low, high, value, failure)
                  : may_be_missing(object, key, rules, failure);
}

bool json_read_int(const struct json_node *member, unsigned rules, int low, int high, int *value,
                   struct failure *failure)
{
    int64_t wide = 0;
    if (!read_int64(member, rules, low, high, &wide, failure))
        return false;
    *value = (int)wide;
    return true;
}

bool json_get_int(const struct json_node *object, const char *key, unsigned rules, int low,
                  int high, int *value, struct failure *failure)
{
    const struct json_node *member = json_get(object, key);
    return member ? json_read_int(member, rules, low, high, value, failure)
                  : may_be_missing(object, key, rules, failure);
}

static int find_leniently(const struct json_node *node, const char *const *names, size_t count)
{
    char word[WORD_BYTES_MAX];
    if (!to_word(json_text(node), word))
        return -1;
    for (size_t i = 0; i < count; i++)
        if (names[i] && str_equal_nocase(names[i], word))
            return (int)i;
    return -1;
}

/* 0 or 1, or anything else for neither. */
static int64_t lenient_truth(const struct json_node *node)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    int64_t number = 0;
    return json_to_int64(node, JSON_LENIENT, &number)
               ? number
               : find_leniently(node, words, COUNT_OF(words)) % 2;
}

bool json_read_bool(const struct json_node *member, unsigned rules, bool *value,
                    struct failure *failure)
{
    int64_t truth = -1;
    if (json_is_bool(member))
        truth = json_is(member, JSON_TRUE);
    else if (rules & JSON_LENIENT)
        truth = lenient_truth(member);
    if (truth != 0 && truth != 1)
        return wrong_value(member, "true or false", failure);
    *value = truth;
    return true;
}

bool json_get_bool(const struct json_node *object, const char *key, unsigned rules, bool *value,
                   struct failure *failure)
{
    const struct json_node *member = json_get(object, key);
    return member ? json_read_bool(member, rules, value, failure)
                  : may_be_missing(object, key, rules, failure);
}

bool json_get_string(const struct json_node *object, const char *key, unsigned rules,
                     const char **value, struct failure *failure)
{
    const struct json_node *node = json_get(object, key);
    if (!node)
        return may_be_missing(object, key, rules, failure);
    if (!json_is(node, JSON_STRING))
        return wrong_value(node, "text in double quotes", failure);
    *value = json_text(node);
    return true;
}

static bool wrong_choice(const struct json_node *node, const char *const *names, size_t count,
                         struct failure *failure)
{
    const char *near =
        json_is(node, JSON_STRING) ? suggest_among(json_text(node), names, count) : NULL;
    struct buf wanted = {0};
    for (size_t i = 0; i < count; i++)
        if (names[i] && *names[i])
            buf_format(&wanted, "%s%s", wanted.size ? ", " : "one of ", names[i]);
    wrong_value(node, buf_text(&wanted), failure);
    buf_free(&wanted);
    if (near && failure)
        failure_set(failure, "%s; did you mean \"%s\"?", failure->text, near);
    return false;
}

bool json_read_choice(const struct json_node *member, unsigned rules, const char *const *names,
                      size_t count, int *value, struct failure *failure)
{
    int index = json_is(member, JSON_STRING) ? str_find(names, count, json_text(member)) : -1;
    if (index < 0 && (rules & JSON_LENIENT))
        index = find_leniently(member, names, count);
    if (index < 0)
        return wrong_choice(member, names, count, failure);
    *value = index;
    return true;
}

bool json_get_choice(const struct json_node *object, const char *key, unsigned rules,
                     const char *const *names, size_t count, int *value, struct failure *failure)
{
    const struct json_node *member = json_get(object, key);
    return member ? json_read_choice(member, rules, names, count, value, failure)
                  : may_be_missing(object, key, rules, failure);
}

bool json_check_key(const struct json_node *member, const char *const *known, size_t count,
                    struct failure *failure)
{
    if (str_find(known, count, json_key(member)) >= 0)
        return true;
    char key[WORD_BYTES_MAX];
    STR_COPY(key, json_key(member));
    utf8_clean(key);
    const char *near = suggest_among(key, known, count);
    if (near)
        return FAIL(failure, "unknown key \"%s\"; did you mean \"%s\"?", key, near);
    return FAIL(failure, "unknown key \"%s\"; remove it", key);
}
