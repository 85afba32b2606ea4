#include "common/text/native/json_syntax.h"

#include <string.h>

#include "common/base/mem.h"
#include "common/text/utf8.h"

/* cJSON cuts a number at 63 characters. */
enum { NUMBER_BYTES_MAX = 60, END = -1 };

/* After a failure, `at` is its place. */
struct scan {
    const char *text;
    const char *at;
    const char *end;
    int depth_max;
    struct json_layout *layout;
    struct failure *failure;
};

/* What people write by habit, or their editors write for them. */
static const struct {
    const char *text;
    const char *advice;
} habits[] = {
    {"//", "JSON has no comments; remove this one"},
    {"/*", "JSON has no comments; remove this one"},
    {"#", "JSON has no comments; remove this one"},
    {"'", "a single quote; JSON needs double quotes (\")"},
    {"\u201c", "a curly quote; type a straight one (\"), with smart quotes turned off"},
    {"\u201d", "a curly quote; type a straight one (\"), with smart quotes turned off"},
    {"\u201e", "a curly quote; type a straight one (\"), with smart quotes turned off"},
    {"\u2018", "a curly quote; type a straight one (\"), with smart quotes turned off"},
    {"\u2019", "a curly quote; type a straight one (\"), with smart quotes turned off"},
    {"\u00a0", "a no-break space; type an ordinary space"},
    {"\u200b", "an invisible zero-width space; remove it"},
    {"\u2212", "a typographic minus sign; type a hyphen (-)"},
    {"\ufeff", "a byte-order mark; remove it"},
    {"```", "a Markdown code fence; remove it"},
    {"True", "true is written in lower case"},
    {"False", "false is written in lower case"},
    {"TRUE", "true is written in lower case"},
    {"FALSE", "false is written in lower case"},
    {"None", "JSON says null for None"},
    {"NaN", "NaN is not a JSON number"},
    {"Infinity", "Infinity is not a JSON number"},
};

static int peek(const struct scan *scan)
{
    return scan->at < scan->end ? (unsigned char)*scan->at : END;
}

static bool looking_at(const struct scan *scan, const char *text)
{
    size_t size = strlen(text);
    return (size_t)(scan->end - scan->at) >= size && memcmp(scan->at, text, size) == 0;
}

static bool take(struct scan *scan, int byte)
{
    bool found = peek(scan) == byte;
    scan->at += found;
    return found;
}

static bool take_word(struct scan *scan, const char *word)
{
    bool found = looking_at(scan, word);
    scan->at += found ? strlen(word) : 0;
    return found;
}

static void skip_space(struct scan *scan)
{
    for (int byte; (byte = peek(scan)) == ' ' || byte == '\n' || byte == '\t' || byte == '\r';)
        scan->at++;
}

static bool expected(const struct scan *scan, const char *what)
{
    if (peek(scan) == END)
        return FAIL(scan->failure, "the text ends too soon; expected %s", what);
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (looking_at(scan, habits[i].text))
            return FAIL(scan->failure, "%s", habits[i].advice);
    if (peek(scan) > ' ' && peek(scan) < 0x7f)
        return FAIL(scan->failure, "expected %s, but found '%c'", what, *scan->at);
    return FAIL(scan->failure, "expected %s", what);
}

/* The four hex digits of a \u escape, or -1. */
static long take_code_unit(struct scan *scan)
{
    char digits[5] = "";
    if (scan->end - scan->at < 4)
        return -1;
    memcpy(digits, scan->at, 4);
    if (strspn(digits, "0123456789abcdefABCDEF") != 4)
        return -1;
    scan->at += 4;
    return strtol(digits, NULL, 16);
}

static bool scan_escape(struct scan *scan)
{
    const char *start = scan->at++;
    const char *problem = "an unknown escape; write a backslash as \\\\";
    if (take(scan, 'u')) {
        long unit = take_code_unit(scan);
        if (unit > 0 && (unit & 0xf800) != 0xd800)
            return true;
        if (unit > 0 && unit < 0xdc00 && take_word(scan, "\\u") &&
            (take_code_unit(scan) & 0x1fc00) == 0xdc00)
            return true;
        if (unit >= 0)
            problem = unit ? "half of a surrogate pair; write the whole character"
                           : "\\u0000 is not allowed; remove it";
    } else if (peek(scan) > 0 && strchr("\"\\/bfnrt", peek(scan))) {
        scan->at++;
        return true;
    }
    scan->at = start;
    return FAIL(scan->failure, "%s", problem);
}

static bool scan_string(struct scan *scan)
{
    const char *start = scan->at++;
    for (int byte; (byte = peek(scan)) != '"';) {
        if (byte == END || byte == '\n') {
            scan->at = start;
            return FAIL(scan->failure, "this string does not end on its line; close it with a "
                                       "straight quote (\"), and write a line break as \\n");
        }
        if (byte < ' ')
            return FAIL(scan->failure, "a tab or other control character in a string; remove it");
        if (byte != '\\')
            scan->at++;
        else if (!scan_escape(scan))
            return false;
    }
    scan->at++;
    return true;
}

static bool take_digits(struct scan *scan)
{
    const char *start = scan->at;
    while (peek(scan) >= '0' && peek(scan) <= '9')
        scan->at++;
    return scan->at > start;
}

static bool scan_number(struct scan *scan)
{
    const char *start = scan->at;
    take(scan, '-');
    const char *whole = scan->at;
    if (!take_digits(scan))
        return expected(scan, "a digit");
    if (*whole == '0' && scan->at > whole + 1) {
        scan->at = whole;
        return FAIL(scan->failure, "a number with a leading zero; remove the zero");
    }
    if (take(scan, '.') && !take_digits(scan))
        return expected(scan, "a digit after the point");
    if (take(scan, 'e') || take(scan, 'E')) {
        if (!take(scan, '+'))
            take(scan, '-');
        if (!take_digits(scan))
            return expected(scan, "a digit in the exponent");
    }
    if (scan->at - start > NUMBER_BYTES_MAX)
        *VEC_PUSH(&scan->layout->long_numbers) = (uint32_t)(start - scan->text);
    return true;
}

static bool scan_key(struct scan *scan)
{
    if (peek(scan) != '"')
        return expected(scan, "a key in double quotes");
    if (!scan_string(scan))
        return false;
    skip_space(scan);
    if (!take(scan, ':'))
        return expected(scan, "':' after the key");
    skip_space(scan);
    return true;
}

static bool scan_value(struct scan *scan, int depth, bool keyed);

static bool scan_members(struct scan *scan, int depth, char closer)
{
    if (depth > scan->depth_max)
        return FAIL(scan->failure, "nested more than %d deep; flatten it", scan->depth_max);
    scan->at++;
    skip_space(scan);
    if (take(scan, closer))
        return true;
    while (scan_value(scan, depth, closer == '}')) {
        skip_space(scan);
        if (take(scan, closer))
            return true;
        const char *comma = scan->at;
        if (!take(scan, ','))
            return expected(scan, closer == '}' ? "a comma or '}'" : "a comma or ']'");
        skip_space(scan);
        if (peek(scan) == closer) {
            scan->at = comma;
            return FAIL(scan->failure, "a trailing comma before '%c'; remove it", closer);
        }
    }
    return false;
}

static bool scan_value(struct scan *scan, int depth, bool keyed)
{
    *VEC_PUSH(&scan->layout->starts) = (uint32_t)(scan->at - scan->text);
    if (keyed && !scan_key(scan))
        return false;
    int byte = peek(scan);
    if (byte == '{' || byte == '[')
        return scan_members(scan, depth + 1, byte == '{' ? '}' : ']');
    if (byte == '"')
        return scan_string(scan);
    if (byte == '-' || (byte >= '0' && byte <= '9'))
        return scan_number(scan);
    return take_word(scan, "true") || take_word(scan, "false") || take_word(scan, "null") ||
           expected(scan, "a value (text goes in double quotes)");
}

static bool scan_document(struct scan *scan)
{
    size_t size = (size_t)(scan->end - scan->text);
    size_t valid = utf8_valid_size(scan->text, size);
    if (valid < size) {
        scan->at += valid;
        return FAIL(scan->failure, "this is not UTF-8; encode the text as UTF-8");
    }
    skip_space(scan);
    if (peek(scan) == END)
        return FAIL(scan->failure, "it is empty; expected JSON, such as [] or {}");
    if (!scan_value(scan, 0, false))
        return false;
    skip_space(scan);
    return peek(scan) == END ||
           expected(scan, "the end of the text (several values go in one [list])");
}

bool json_syntax_check(const char *text, size_t size, int depth_max, struct json_layout *layout,
                       struct failure *failure)
{
    struct scan scan = {text, text, text + size, depth_max, layout, failure};
    if (scan_document(&scan))
        return true;
    json_syntax_place(text, (size_t)(scan.at - text), failure);
    return false;
}

void json_syntax_place(const char *text, size_t offset, struct failure *failure)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + (((unsigned char)text[i] & 0xc0) != 0x80);
    }
    failure_prefix(failure, "line %zu, column %zu", line, column);
}
