/* What anyone can send to the game's port before the protocol begins. */
#include <stdlib.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/transports/websocket.h"
#include "server/gateway/http_request.h"
#include "server/host/connections/first_bytes.h"
#include "server/web/query_string.h"
#include "tests/fuzz/targets.h"

/* Without the NUL that follows the input, so that reading one byte too many is caught. */
static char *exact_copy(const struct buf *input, size_t size)
{
    char *copy = mem_alloc(1, size ? size : 1);
    return memcpy(copy, input->bytes, size);
}

void fuzz_first_bytes(const struct buf *input)
{
    char *whole = exact_copy(input, input->size);
    char *half = exact_copy(input, input->size / 2);
    enum protocol early = first_bytes_protocol(half, input->size / 2);
    enum protocol late = first_bytes_protocol(whole, input->size);
    assert(early == PROTOCOL_UNDECIDED || early == late);
    assert(late != PROTOCOL_UNDECIDED || input->size < FIRST_BYTES_MAX);
    free(half);
    free(whole);
}

static void ask_everything(const struct http_request *request)
{
    const struct origin link = {true, {"example.org", HTTPS_PORT}};
    const char *key = http_head_field(&request->head, "sec-websocket-key");
    char code[INVITE_CODE_BYTES];
    http_request_code(request, code);
    invite_secret_parse(code, &(struct invite_code){0});
    websocket_accept_key(key ? key : "", (char[WEBSOCKET_ACCEPT_BYTES]){0});
    http_head_lists(&request->head, "accept-encoding", "gzip");
    http_request_keeps_alive(request);
    http_request_is_private(request);
    http_request_is_same_origin(request, &link);
    http_request_has_own_host(request, &link);
}

void fuzz_http(const struct buf *input)
{
    size_t size = http_head_size(input->bytes, input->size);
    for (int is_proxy = 0; is_proxy <= 1; is_proxy++) {
        char *bytes = exact_copy(input, size);
        struct http_peer peer = {.address = {"192.0.2.1", 1}, .is_proxy = is_proxy};
        struct http_request request;
        if (http_request_read(bytes, size, &peer, &request)) {
            /* These are written into a relayed request, a header, a page and the log. */
            assert(!strpbrk(request.method, " \r\n") && !strpbrk(request.target, " \r\n"));
            assert(!strpbrk(request.origin.address.host, " \r\n;'\"<>&"));
            assert(!request.guest.host[strspn(request.guest.host, "0123456789abcdef.:")]);
            assert(is_proxy ||
                   (!request.origin.secure && str_equal(request.guest.host, "192.0.2.1")));
            ask_everything(&request);
        }
        free(bytes);
    }
}

/* libwebsockets cuts a query string at each `&`, and decodes the pieces. */
void fuzz_query(const struct buf *input)
{
    struct buf arguments = {0};
    buf_add(&arguments, input->bytes, input->size + 1);
    for (size_t i = 0; i < input->size; i++)
        if (arguments.bytes[i] == '&')
            arguments.bytes[i] = '\0';
    struct score_query query;
    if (!query_string_read(&arguments, &query).code) {
        struct buf html = {0};
        query_string_write_link(&html, "/", &query);
        const char *url = html.bytes + strlen(" href=\"");
        assert(strpbrk(url, "\"'<> \r\n") == html.bytes + html.size - 1);
        buf_free(&html);
    }
    buf_free(&arguments);
}

static struct websocket_input read_frames(const struct buf *input, enum websocket_role role,
                                          size_t piece_max)
{
    struct websocket_reader reader = {.role = role};
    struct websocket_input read = {0};
    for (size_t at = 0; at < input->size && !read.fault && !read.is_closed; at += piece_max)
        websocket_read(&reader, input->bytes + at,
                       input->size - at < piece_max ? input->size - at : piece_max, &read);
    return read;
}

void fuzz_websocket(const struct buf *input)
{
    for (enum websocket_role role = WEBSOCKET_SERVER; role <= WEBSOCKET_CLIENT; role++) {
        struct websocket_input whole = read_frames(input, role, input->size);
        struct websocket_input pieces = read_frames(input, role, 3);
        assert(whole.fault == pieces.fault && whole.is_closed == pieces.is_closed);
        assert(whole.data.size == pieces.data.size && whole.pong.size == pieces.pong.size);
        assert(memcmp(buf_text(&whole.data), buf_text(&pieces.data), whole.data.size) == 0);
        websocket_input_free(&whole);
        websocket_input_free(&pieces);
    }
}
