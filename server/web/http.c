#include "server/web/http.h"

#include "common/base/mem.h"
#include "common/base/str.h"

#define METHODS "GET, HEAD, OPTIONS"
#define POLICY                                                                                     \
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "  \
    "frame-ancestors 'none'"

enum { PIECE_BYTES = 16 * 1024 };

static void read_arguments(struct lws *connection, struct buf *arguments)
{
    char argument[HTTP_HEAD_BYTES_MAX];
    for (int i = 0; lws_hdr_copy_fragment(connection, argument, sizeof argument,
                                          WSI_TOKEN_HTTP_URI_ARGS, i) >= 0;
         i++)
        buf_add(arguments, argument, strlen(argument) + 1);
}

static bool send_headers(struct lws *connection, const struct response *response)
{
    const struct {
        bool wanted;
        const char *name;
        const char *value;
    } headers[] = {
        {response->type != NULL, "content-type:", response->type},
        {true, "connection:", "close"},
        {true, "content-security-policy:", POLICY},
        {true, "x-content-type-options:", "nosniff"},
        {true, "referrer-policy:", "no-referrer"},
        {true, "cache-control:", response->is_static ? "max-age=3600" : "no-cache"},
        {true, "allow:", METHODS},
        {response->is_api, "access-control-allow-origin:", "*"},
        {response->is_api, "access-control-allow-methods:", METHODS},
        {response->is_api, "access-control-allow-headers:", "*, authorization"},
        {response->code == HTTP_UNAUTHORIZED, "www-authenticate:", "Bearer"},
        {response->code == HTTP_TOO_MANY, "retry-after:", "1"},
    };
    unsigned char room[LWS_PRE + 1024];
    unsigned char *start = room + LWS_PRE;
    unsigned char *at = start;
    unsigned char *end = room + sizeof room;
    int failed = lws_add_http_header_status(connection, response->code, &at, end);
    if (response->code != HTTP_NO_CONTENT)
        failed |= lws_add_http_header_content_length(connection, response->body.size, &at, end);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i].wanted)
            failed |= lws_add_http_header_by_name(
                connection, (const unsigned char *)headers[i].name,
                (const unsigned char *)headers[i].value, (int)strlen(headers[i].value), &at, end);
    return !failed && lws_finalize_write_http_header(connection, start, &at, end) == 0;
}

static bool is_method(struct lws *connection, enum lws_token_indexes method)
{
    return lws_hdr_total_length(connection, method) > 0;
}

bool http_begin(struct lws *connection, const struct site *site, const char *path, bool too_fast,
                struct http_exchange *exchange)
{
    static const struct store_status hasty = {"too_fast", "Too many requests. Wait a moment."};
    static const struct store_status read_only = {"bad_method", "This site is read-only. Use GET."};
    struct response *response = &exchange->response;
    bool head = is_method(connection, WSI_TOKEN_HEAD_URI);
    if (too_fast) {
        site_refuse(site, path, &hasty, response);
    } else if (is_method(connection, WSI_TOKEN_OPTIONS_URI)) {
        *response = (struct response){.code = HTTP_NO_CONTENT, .is_api = true};
    } else if (head || is_method(connection, WSI_TOKEN_GET_URI)) {
        struct page_request request = {.path = path};
        read_arguments(connection, &request.arguments);
        site_answer(site, &request, response);
        buf_free(&request.arguments);
    } else {
        site_refuse(site, path, &read_only, response);
    }

    if (!send_headers(connection, response) || head)
        return false;
    lws_set_timeout(connection, NO_PENDING_TIMEOUT, 0);
    return http_continue(connection, exchange);
}

bool http_continue(struct lws *connection, struct http_exchange *exchange)
{
    const struct buf *body = &exchange->response.body;
    size_t size = body->size - exchange->sent;
    if (size == 0)
        return false;
    size = size < PIECE_BYTES ? size : PIECE_BYTES;
    unsigned char room[LWS_PRE + PIECE_BYTES];
    memcpy(room + LWS_PRE, buf_text(body) + exchange->sent, size);
    exchange->sent += size;
    bool last = exchange->sent == body->size;
    if (lws_write(connection, room + LWS_PRE, size, last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) <
        0)
        return false;
    return !last && lws_callback_on_writable(connection) >= 0;
}
