#include "common/proto/reply_value.h"

#include <string.h>

#include "common/proto/reply.h"
#include "common/text/json_field.h"
#include "common/text/utf8.h"

const struct json_node *reply_value_first(const struct json_node *object, const char *key)
{
    const struct json_node *list = json_get(object, key);
    return json_is(list, JSON_ARRAY) ? json_first(list) : NULL;
}

static const char *cut_and_clean(const struct json_node *node, void (*clean)(char *text))
{
    char *text = json_text(node);
    if (!text)
        return "";
    if (strlen(text) >= REPLY_TEXT_BYTES)
        text[REPLY_TEXT_BYTES - 1] = '\0';
    clean(text);
    return text;
}

const char *reply_value_text(const struct json_node *node)
{
    return cut_and_clean(node, utf8_clean);
}

const char *reply_value_lines(const struct json_node *node)
{
    return cut_and_clean(node, utf8_clean_lines);
}

int reply_value_int(const struct json_node *node, int low, int high)
{
    int64_t number = 0;
    json_to_int64(node, 0, &number);
    if (number < low)
        return low;
    return number > high ? high : (int)number;
}

int64_t reply_value_count(const struct json_node *node)
{
    int64_t number = 0;
    return json_to_int64(node, 0, &number) && number > 0 ? number : 0;
}
