#include "server/league/wire.h"

#include <limits.h>

#include "common/base/mem.h"
#include "common/proto/fields_json.h"
#include "common/text/base64.h"
#include "common/text/utf8.h"
#include "server/league/digits.h"

/* In base 64, with the rest of its line, a piece is under REQUEST_BYTES_MAX. */
enum { PIECE_BYTES = 2880, DAY_S = 24 * 60 * 60 };

static const char *const request_names[] = {
    [WIRE_HELLO] = "hello", [WIRE_ASK_CHANGES] = "changes", [WIRE_RUN_PIECE] = "run"};
static const char *const reply_names[] = {[WIRE_WELCOME] = "welcome",
                                          [WIRE_CHANGES] = "changes",
                                          [WIRE_VERDICT] = "verdict",
                                          [WIRE_ERROR] = "error"};
static const char *const verdict_names[VERDICT_KIND_COUNT] = {[VERDICT_LATER] = "later",
                                                              [VERDICT_COUNTED] = "counted",
                                                              [VERDICT_KNOWN] = "known",
                                                              [VERDICT_REFUSED] = "refused"};

static void open_line(struct buf *out, const char *type)
{
    buf_add_char(out, '{');
    json_put_string(out, "t", type);
}

static void close_line(struct buf *out)
{
    buf_add_text(out, "}\n");
}

static void put_cursor(struct buf *out, struct store_cursor cursor)
{
    json_put_int(out, "change", cursor.change);
    json_put_int(out, "tag", cursor.tag);
}

void wire_write_hello(struct buf *out, const struct wire_hello *hello)
{
    open_line(out, "member");
    close_line(out);
    char key[DIGEST_HEX_BYTES];
    crypto_to_hex(hello->key.bytes, sizeof hello->key.bytes, key);
    open_line(out, request_names[WIRE_HELLO]);
    json_put_int(out, "v", WIRE_VERSION);
    json_put_string(out, "key", key);
    crypto_to_hex(hello->was.bytes, sizeof hello->was.bytes, key);
    json_put_string(out, "was", key);
    json_put_string(out, "invite", hello->invite);
    json_put_string(out, "name", hello->name);
    close_line(out);
}

void wire_write_ask_changes(struct buf *out, struct store_cursor after)
{
    open_line(out, request_names[WIRE_ASK_CHANGES]);
    put_cursor(out, after);
    close_line(out);
}

void wire_write_run(struct buf *out, const struct buf *file)
{
    for (size_t at = 0; at < file->size; at += PIECE_BYTES) {
        bool has_more = file->size - at > PIECE_BYTES;
        struct buf piece = {.bytes = file->bytes + at,
                            .size = has_more ? PIECE_BYTES : file->size - at};
        struct buf text = {0};
        base64_encode(&piece, &text);
        open_line(out, request_names[WIRE_RUN_PIECE]);
        json_put_string(out, "data", buf_text(&text));
        json_put_bool(out, "more", has_more);
        close_line(out);
        buf_free(&text);
    }
}

void wire_write_welcome(struct buf *out, const struct wire_welcome *welcome)
{
    open_line(out, reply_names[WIRE_WELCOME]);
    json_put_string(out, "league", welcome->league);
    json_put_string(out, "name", welcome->member);
    json_put_int(out, "turn", welcome->turn_s);
    json_open_array(out, "days");
    for (size_t i = 0; i < COUNT_OF(welcome->days); i++) {
        json_open_object(out, NULL);
        json_put_int(out, "day", welcome->days[i].day);
        digits_put(out, "seed", welcome->days[i].seed);
        json_close_object(out);
    }
    json_close_array(out);
    close_line(out);
}

void wire_write_changes(struct buf *out, const struct store_changes *changes)
{
    open_line(out, reply_names[WIRE_CHANGES]);
    json_put_bool(out, "startsOver", changes->starts_over);
    json_open_array(out, "gone");
    VEC_EACH (const int64_t, id, &changes->gone)
        json_put_int(out, NULL, *id);
    json_close_array(out);
    FIELDS_WRITE_LIST(out, "rows", &score_fields, &changes->rows);
    put_cursor(out, changes->last);
    json_put_bool(out, "more", changes->has_more);
    close_line(out);
}

void wire_write_verdict(struct buf *out, const struct verdict *verdict)
{
    open_line(out, reply_names[WIRE_VERDICT]);
    json_put_string(out, "result", verdict_names[verdict->kind]);
    json_put_string(out, "text", verdict->reason);
    close_line(out);
}

void wire_write_error(struct buf *out, const char *text)
{
    open_line(out, reply_names[WIRE_ERROR]);
    json_put_string(out, "text", text);
    close_line(out);
}

/* Cleaned and cut to fit; "" where there is none. */
static void get_text(const struct json_node *object, const char *key, char *text, size_t capacity)
{
    const char *found = json_text(json_get(object, key));
    str_copy(text, capacity, found ? found : "");
    utf8_clean(text);
    utf8_trim(text);
}

static bool get_cursor(const struct json_node *object, struct store_cursor *cursor,
                       struct failure *failure)
{
    return json_get_int64(object, "change", JSON_REQUIRED, 0, JSON_INTEGER_MAX, &cursor->change,
                          failure) &&
           json_get_int64(object, "tag", JSON_REQUIRED, 0, JSON_INTEGER_MAX, &cursor->tag, failure);
}

static bool read_hello(const struct json_node *object, struct wire_hello *hello,
                       struct failure *failure)
{
    if (json_number(json_get(object, "v")) != WIRE_VERSION)
        return FAIL(failure, "the league and this server are of different releases; upgrade the "
                             "older of the two");
    const char *key = json_text(json_get(object, "key"));
    if (!key || !crypto_from_hex(key, hello->key.bytes, sizeof hello->key.bytes))
        return FAIL(failure, "\"key\" must be 64 hex digits");
    const char *was = json_text(json_get(object, "was"));
    if (was && !crypto_from_hex(was, hello->was.bytes, sizeof hello->was.bytes))
        return FAIL(failure, "\"was\" must be 64 hex digits");
    get_text(object, "invite", hello->invite, sizeof hello->invite);
    get_text(object, "name", hello->name, sizeof hello->name);
    return *hello->name || FAIL(failure, "a member needs a name; give it one with --name");
}

static bool read_request(const struct json_node *object, struct wire_request *request,
                         struct failure *failure)
{
    int type = 0;
    if (!json_get_choice(object, "t", JSON_REQUIRED, request_names, COUNT_OF(request_names), &type,
                         failure))
        return false;
    request->type = (enum wire_request_type)type;
    if (type == WIRE_HELLO)
        return read_hello(object, &request->hello, failure);
    if (type == WIRE_ASK_CHANGES)
        return get_cursor(object, &request->after, failure);
    const char *data = json_text(json_get(object, "data"));
    base64_decode(data ? data : "", &request->piece);
    request->has_more = json_is(json_get(object, "more"), JSON_TRUE);
    return request->piece.size || FAIL(failure, "\"data\" must be base 64");
}

bool wire_read_request(const char *line, size_t size, struct wire_request *request,
                       struct failure *failure)
{
    *request = (struct wire_request){0};
    struct json_node *object = json_parse(line, size, JSON_WIRE_DEPTH_MAX, failure);
    bool is_read = object && read_request(object, request, failure);
    json_free(object);
    return is_read;
}

static bool read_welcome(const struct json_node *object, struct wire_welcome *welcome)
{
    get_text(object, "league", welcome->league, sizeof welcome->league);
    get_text(object, "name", welcome->member, sizeof welcome->member);
    const struct json_node *day = json_first(json_get(object, "days"));
    for (size_t i = 0; i < COUNT_OF(welcome->days); i++, day = json_next(day))
        if (!json_get_int(day, "day", JSON_REQUIRED, 1, INT_MAX, &welcome->days[i].day, NULL) ||
            !digits_get(day, "seed", &welcome->days[i].seed))
            return false;
    return *welcome->league && json_get_int(object, "turn", JSON_REQUIRED, -2 * DAY_S, 2 * DAY_S,
                                            &welcome->turn_s, NULL);
}

static bool read_changes(const struct json_node *object, struct store_changes *changes)
{
    const struct json_node *gone = json_get(object, "gone");
    const struct json_node *rows = json_get(object, "rows");
    if (json_count(gone) + json_count(rows) > STORE_CHANGES_MAX)
        return false;
    JSON_EACH (id, gone)
        if (!json_to_int64(id, 0, VEC_PUSH(&changes->gone)))
            return false;
    JSON_EACH (row, rows) {
        struct score *score = VEC_PUSH(&changes->rows);
        fields_read_from_reply(row, &score_fields, score);
        if (!*score->player || !*score->server)
            return false;
    }
    changes->starts_over = json_is(json_get(object, "startsOver"), JSON_TRUE);
    changes->has_more = json_is(json_get(object, "more"), JSON_TRUE);
    return get_cursor(object, &changes->last, NULL);
}

static bool read_verdict(const struct json_node *object, struct verdict *verdict)
{
    int kind = 0;
    bool is_read = json_get_choice(object, "result", JSON_REQUIRED, verdict_names,
                                   COUNT_OF(verdict_names), &kind, NULL);
    verdict->kind = (enum verdict_kind)kind;
    get_text(object, "text", verdict->reason, sizeof verdict->reason);
    return is_read;
}

static bool read_reply(const struct json_node *object, struct wire_reply *reply)
{
    const char *name = json_text(json_get(object, "t"));
    int type = name ? str_find(reply_names, COUNT_OF(reply_names), name) : -1;
    reply->type = type < 0 ? WIRE_OTHER : (enum wire_reply_type)type;
    switch (reply->type) {
    case WIRE_WELCOME:
        return read_welcome(object, &reply->welcome);
    case WIRE_CHANGES:
        return read_changes(object, &reply->changes);
    case WIRE_VERDICT:
        return read_verdict(object, &reply->verdict);
    case WIRE_ERROR:
        get_text(object, "text", reply->error, sizeof reply->error);
        return true;
    default:
        return name != NULL;
    }
}

bool wire_read_reply(const char *line, size_t size, struct wire_reply *reply)
{
    *reply = (struct wire_reply){0};
    struct json_node *object = json_parse(line, size, JSON_WIRE_DEPTH_MAX, NULL);
    bool is_read = read_reply(object, reply);
    json_free(object);
    return is_read;
}
