#include "common/net/transports/http_head.h"

#include <strings.h>

#include "common/base/str.h"

#define BLANKS " \t"

size_t http_head_size(const char *bytes, size_t size)
{
    for (size_t start = 0; start < size;) {
        const char *feed = memchr(bytes + start, '\n', size - start);
        if (!feed)
            break;
        size_t length = (size_t)(feed - bytes) - start;
        if (length == 0 || (length == 1 && bytes[start] == '\r'))
            return start + length + 1;
        start += length + 1;
    }
    return 0;
}

static bool has_controls(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bool ends_line = bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] == '\n');
        if ((unsigned char)bytes[i] < ' ' && bytes[i] != '\t' && !ends_line)
            return true;
    }
    return false;
}

/* Ends the line at `*rest` with a NUL, less any blanks at its end, and moves past it. */
static char *take_line(char **rest)
{
    char *line = *rest;
    char *end = strchr(line, '\n');
    *rest = end + 1;
    while (end > line && strchr(BLANKS "\r", end[-1]))
        end--;
    *end = '\0';
    return line;
}

static char *take_word(char **rest)
{
    char *word = *rest;
    *rest += strcspn(word, " ");
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

bool http_head_parse(char *bytes, size_t size, struct http_head *head)
{
    if (!size || http_head_size(bytes, size) != size || has_controls(bytes, size))
        return false;
    const char *end = bytes + size;
    char *line = take_line(&bytes);
    head->words[0] = take_word(&line);
    head->words[1] = take_word(&line);
    head->words[2] = line;
    head->field_count = 0;
    if (!*head->words[0] || !*head->words[1])
        return false;
    while (*(line = take_line(&bytes))) {
        char *colon = line + strcspn(line, BLANKS ":");
        if (colon == line || *colon != ':' || head->field_count == HTTP_FIELDS_MAX)
            return false;
        *colon++ = '\0';
        head->fields[head->field_count++] =
            (struct http_field){line, colon + strspn(colon, BLANKS)};
    }
    return bytes == end;
}

const char *http_head_field(const struct http_head *head, const char *name)
{
    for (size_t i = head->field_count; i-- > 0;)
        if (str_equal_nocase(head->fields[i].name, name))
            return head->fields[i].value;
    return NULL;
}

/* `rest` follows a token, as in "gzip;q=0.0, br". */
static bool has_no_weight(const char *rest)
{
    rest += strspn(rest, BLANKS ";");
    return strncasecmp(rest, "q=", 2) == 0 &&
           strspn(rest + 2, "0.") == strcspn(rest + 2, BLANKS ",");
}

bool http_head_lists(const struct http_head *head, const char *name, const char *token)
{
    size_t length = strlen(token);
    for (size_t i = 0; i < head->field_count; i++) {
        if (!str_equal_nocase(head->fields[i].name, name))
            continue;
        for (const char *at = head->fields[i].value; *at; at += strcspn(at, ",")) {
            at += strspn(at, BLANKS ",");
            if (strcspn(at, BLANKS ",;") == length && strncasecmp(at, token, length) == 0)
                return !has_no_weight(at + length);
        }
    }
    return false;
}
