#include "server/web/http.h"

#include <sys/socket.h>

#include "common/base/hash.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/http_date.h"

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

static const char *reason_for(enum http_code code)
{
    switch (code) {
    case HTTP_OK:
        return "OK";
    case HTTP_NO_CONTENT:
        return "No Content";
    case HTTP_BAD_REQUEST:
        return "Bad Request";
    case HTTP_UNAUTHORIZED:
        return "Unauthorized";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_BAD_METHOD:
        return "Method Not Allowed";
    case HTTP_TOO_MANY:
        return "Too Many Requests";
    case HTTP_UNAVAILABLE:
        break;
    }
    return "Service Unavailable";
}

static const char *caching_for(const struct response *response)
{
    if (response->is_static)
        return "max-age=3600";
    return response->has_form ? "no-store" : "no-cache";
}

/* Back would show a page as it was left: the form as it was filled in for the next page, above the
 * old rows. `no-store` prevents that, but in Chromium only once a cookie has changed. So each page
 * with a form sets one that lasts a second, and that nothing reads. */
static void add_passing_cookie(struct buf *head, const struct buf *body)
{
    buf_format(head, "set-cookie: mischief_page=%x; Max-Age=1; HttpOnly; SameSite=Lax\r\n",
               (unsigned)hash_bytes(0, body->bytes, body->size));
}

static void write_head(struct buf *head, const struct response *response)
{
    const struct {
        bool wanted;
        const char *name;
        const char *value;
    } fields[] = {
        {response->type != NULL, "content-type", response->type},
        {true, "connection", "close"},
        {true, "content-security-policy", POLICY},
        {true, "x-content-type-options", "nosniff"},
        {true, "referrer-policy", "no-referrer"},
        {true, "cache-control", caching_for(response)},
        {true, "allow", METHODS},
        {response->is_api, "access-control-allow-origin", "*"},
        {response->is_api, "access-control-allow-methods", METHODS},
        {response->is_api, "access-control-allow-headers", "*, authorization"},
        {response->code == HTTP_UNAUTHORIZED, "www-authenticate", "Bearer"},
        {response->code == HTTP_TOO_MANY, "retry-after", "1"},
    };
    buf_format(head, "HTTP/1.1 %d %s\r\n", (int)response->code, reason_for(response->code));
    http_date_add(head);
    if (response->code != HTTP_NO_CONTENT)
        buf_format(head, "content-length: %zu\r\n", response->body.size);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].wanted)
            buf_format(head, "%s: %s\r\n", fields[i].name, fields[i].value);
    if (response->has_form)
        add_passing_cookie(head, &response->body);
    buf_add_text(head, "\r\n");
}

static bool send_head(struct lws *connection, const struct response *response)
{
    static const char room[LWS_PRE];
    struct buf head = {0};
    buf_add(&head, room, LWS_PRE);
    write_head(&head, response);
    bool is_sent = lws_write(connection, (unsigned char *)head.bytes + LWS_PRE, head.size - LWS_PRE,
                             LWS_WRITE_HTTP_HEADERS) >= 0;
    buf_free(&head);
    return is_sent;
}

/* Whether a `%` in it lacks its two digits, or stands for a NUL or the end of a line. */
static bool has_broken_escape(const char *target, size_t size)
{
    for (const char *at = target; (at = memchr(at, '%', size - (size_t)(at - target))); at++)
        if (strspn(at + 1, "0123456789abcdefABCDEF") < 2 ||
            (at[1] == '0' && strchr("0aAdD", at[2])))
            return true;
    return false;
}

bool http_refuse_broken_link(int descriptor, const struct site *site)
{
    char start[HTTP_HEAD_BYTES_MAX] = "";
    ssize_t size = recv(descriptor, start, sizeof start - 1, MSG_PEEK | MSG_DONTWAIT);
    const char *target = size > 0 ? strchr(start, ' ') : NULL;
    size_t target_size = target ? strcspn(++target, " ") : 0;
    if (!target || !target[target_size] || !has_broken_escape(target, target_size))
        return false;

    struct response response = {0};
    site_refuse(site, target, &site_broken_link, &response);
    struct buf whole = {0};
    write_head(&whole, &response);
    if (strncmp(start, "HEAD ", strlen("HEAD ")) != 0)
        buf_add(&whole, response.body.bytes, response.body.size);
    /* Closing with the request unread would reset the connection. The answer fits an empty socket.
     */
    recv(descriptor, start, sizeof start, MSG_DONTWAIT);
    send(descriptor, whole.bytes, whole.size, MSG_DONTWAIT | MSG_NOSIGNAL);
    buf_free(&whole);
    buf_free(&response.body);
    return true;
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

    if (!send_head(connection, response) || head)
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
