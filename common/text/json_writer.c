#include "common/text/json_writer.h"

#include <string.h>

#include "common/text/utf8.h"

/* The last byte tells whether a comma is due, so there is no state to keep. */
static void start_value(struct buf *out, const char *key)
{
    size_t key_size = key ? strlen(key) : 0;
    char last = out->size ? out->bytes[out->size - 1] : '\n';
    char *at = buf_reserve(out, key_size + 4);
    if (last != '{' && last != '[' && last != '\n')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        memcpy(at, key, key_size);
        at += key_size;
        *at++ = '"';
        *at++ = ':';
    }
    buf_resize(out, (size_t)(at - out->bytes));
}

void json_open_object(struct buf *out, const char *key)
{
    start_value(out, key);
    buf_add_char(out, '{');
}

void json_close_object(struct buf *out)
{
    buf_add_char(out, '}');
}

void json_open_array(struct buf *out, const char *key)
{
    start_value(out, key);
    buf_add_char(out, '[');
}

void json_close_array(struct buf *out)
{
    buf_add_char(out, ']');
}

static void add_escaped(struct buf *out, const char *text, size_t size)
{
    const char *plain = text;
    for (const char *at = text; at < text + size; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7f)
            continue;
        buf_add(out, plain, (size_t)(at - plain));
        plain = at + 1;
        if (byte == '"' || byte == '\\')
            buf_add(out, (const char[]){'\\', *at}, 2);
        else if (byte == '\n')
            buf_add_text(out, "\\n");
        else
            buf_format(out, "\\u%04x", byte);
    }
    buf_add(out, plain, (size_t)(text + size - plain));
}

void json_put_string(struct buf *out, const char *key, const char *text)
{
    start_value(out, key);
    buf_add_char(out, '"');
    size_t size = strlen(text);
    for (size_t at = 0; at < size; at++) {
        size_t valid = utf8_valid_size(text + at, size - at);
        add_escaped(out, text + at, valid);
        at += valid;
        if (at < size)
            buf_add_text(out, "\ufffd");
    }
    buf_add_char(out, '"');
}

void json_put_int(struct buf *out, const char *key, int64_t number)
{
    start_value(out, key);
    buf_add_int(out, number);
}

void json_put_bool(struct buf *out, const char *key, bool truth)
{
    start_value(out, key);
    buf_add_text(out, truth ? "true" : "false");
}

void json_put_null(struct buf *out, const char *key)
{
    start_value(out, key);
    buf_add_text(out, "null");
}
