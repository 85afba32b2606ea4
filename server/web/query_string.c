#include "server/web/query_string.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/request.h"
#include "common/text/json_writer.h"
#include "common/text/utf8.h"
#include "server/web/pages/html.h"

/* The value of the last argument with that name, or "". */
static const char *find(const struct buf *arguments, const char *name)
{
    const char *value = "";
    size_t size = strlen(name);
    for (size_t at = 0; at < arguments->size; at += strlen(arguments->bytes + at) + 1) {
        const char *argument = arguments->bytes + at;
        if (strncmp(argument, name, size) == 0 && argument[size] == '=')
            value = argument + size + 1;
    }
    return value;
}

/* What is not of the field's type stays a string, for the message's reader to refuse. */
static void put_value(struct buf *line, const struct field *field, const char *value)
{
    static const char *const truths[] = {"false", "true", "0", "1", "off", "on", "no", "yes"};
    int truth = str_find(truths, COUNT_OF(truths), value);
    bool is_number = !value[strspn(value, "0123456789")];
    if (field->type == FIELD_BOOL && truth >= 0)
        json_put_bool(line, field->key, truth % 2);
    else if (field->type != FIELD_TEXT && is_number)
        json_put_int(line, field->key, strtoll(value, NULL, 10)); /* Which stops at the largest. */
    else
        json_put_string(line, field->key, value);
}

/* The arguments become a `scores` message, so that both are held to the same rules. */
struct store_status query_string_read(const struct buf *arguments, struct score_query *query)
{
    struct buf line = {0};
    json_open_object(&line, NULL);
    json_put_string(&line, "t", request_name(REQUEST_SCORES));
    for (size_t i = 0; i < score_query_fields.field_count; i++) {
        const struct field *field = &score_query_fields.fields[i];
        char *value = str_clone(find(arguments, field->key));
        utf8_trim(value);
        if (value[0])
            put_value(&line, field, value);
        free(value);
    }
    json_close_object(&line);

    struct store_status status = {0};
    struct request request;
    struct request_fault fault;
    if (request_read(line.bytes, line.size, &request, &fault)) {
        *query = request.query;
    } else {
        status.code = "bad_query";
        STR_COPY(status.text, fault.failure.text);
    }
    buf_free(&line);
    return status;
}

static void write_value(struct buf *html, const struct field *field, const void *value)
{
    if (field->type == FIELD_TEXT)
        html_add_url_part(html, value);
    else if (field->type == FIELD_INT64)
        buf_add_int(html, *(const int64_t *)value);
    else
        buf_add_int(html, field->type == FIELD_INT ? *(const int *)value : *(const bool *)value);
}

/* Whether a page would open on that anyway. */
static bool is_default(const struct score_query *query, const struct field *field)
{
    return (str_equal(field->key, "season") && str_equal(query->season, "current")) ||
           (str_equal(field->key, "board") && str_equal(query->board, score_boards[0]));
}

void query_string_write_link(struct buf *html, const char *path, const struct score_query *query)
{
    const char *separator = "?";
    buf_format(html, " href=\"%s", path);
    for (size_t i = 0; i < score_query_fields.field_count; i++) {
        const struct field *field = &score_query_fields.fields[i];
        if (field_is_empty(field, query) || is_default(query, field))
            continue;
        buf_format(html, "%s%s=", separator, field->key);
        write_value(html, field, (const char *)query + field->offset);
        separator = "&amp;";
    }
    buf_add_char(html, '"');
}
