#include "tests/gateway/caller.h"

#include <errno.h>

#include "common/base/str.h"

enum { READ_BYTES = 16 << 10 };

struct caller *caller_connect(const struct lab *lab, bool https)
{
    static const uint8_t alpn[] = "\x02h2\x08http/1.1";
    signal(SIGPIPE, SIG_IGN);
    struct caller *caller = mem_alloc(1, sizeof *caller);
    caller->reader.role = WEBSOCKET_CLIENT;
    caller->socket = peer_socket(lab);
    ck_assert_int_ge(caller->socket, 0);
    caller->bio = BIO_new_socket(caller->socket, BIO_CLOSE);
    if (https) {
        SSL_CTX *context = SSL_CTX_new(TLS_client_method());
        SSL_CTX_set_alpn_protos(context, alpn, sizeof alpn - 1);
        caller->bio = BIO_push(BIO_new_ssl(context, true), caller->bio);
        SSL_CTX_free(context);
        BIO_get_ssl(caller->bio, &caller->tls);
    }
    return caller;
}

void caller_close(struct caller *caller)
{
    BIO_free_all(caller->bio);
    buf_free(&caller->head);
    buf_free(&caller->body);
    buf_free(&caller->line);
    websocket_input_free(&caller->input);
    free(caller);
}

void caller_write(struct caller *caller, const void *bytes, size_t size)
{
    BIO_write(caller->bio, bytes, (int)size);
}

static bool read_some(struct caller *caller, struct buf *into, size_t size_max)
{
    errno = 0;
    int size = BIO_read(caller->bio, buf_reserve(into, size_max), (int)size_max);
    if (size <= 0 && errno == EAGAIN)
        ck_abort_msg("the server fell silent after: %.300s", buf_text(&caller->head));
    buf_resize(into, into->size + (size > 0 ? (size_t)size : 0));
    return size > 0;
}

bool caller_is_hung_up_on(struct caller *caller)
{
    return !read_some(caller, &caller->body, 1);
}

int caller_read_response(struct caller *caller, bool has_body)
{
    static const char length_field[] = "content-length: ";
    buf_free(&caller->head);
    buf_free(&caller->body);
    while (!strstr(buf_text(&caller->head), "\r\n\r\n"))
        if (!read_some(caller, &caller->head, 1))
            return caller->status = 0;
    const char *length = strstr(caller->head.bytes, length_field);
    size_t size = length && has_body ? strtoul(length + strlen(length_field), NULL, 10) : 0;
    while (caller->body.size < size)
        if (!read_some(caller, &caller->body, size - caller->body.size))
            ck_abort_msg("the body is cut short: %s", caller->head.bytes);
    return caller->status = (int)strtol(caller->head.bytes + strlen("HTTP/1.1 "), NULL, 10);
}

int caller_get(struct caller *caller, const char *path, const char *fields)
{
    struct buf request = {0};
    buf_format(&request, "GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", path, fields);
    caller_write(caller, request.bytes, request.size);
    buf_free(&request);
    return caller_read_response(caller, true);
}

/* The key and its answer are the example of RFC 6455. */
int caller_upgrade(struct caller *caller, const char *path, const char *fields)
{
    struct buf all = {0};
    buf_format(&all,
               "Connection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\n"
               "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n%s",
               fields);
    if (caller_get(caller, path, all.bytes) == 101)
        ASSERT_HOLDS(caller->head.bytes, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    buf_free(&all);
    return caller->status;
}

const char *caller_fetch(struct lab *lab, const char *path, const char *fields)
{
    struct caller *caller = caller_connect(lab, false);
    caller_get(caller, path, fields);
    buf_free(&lab->output);
    buf_format(&lab->output, "%s%s", buf_text(&caller->head), buf_text(&caller->body));
    caller_close(caller);
    return lab->output.bytes;
}

static void replace(char *text, char from, char to)
{
    while ((text = strchr(text, from)))
        *text = to;
}

void caller_send(struct caller *caller, const char *text)
{
    char *json = str_clone(text);
    replace(json, '\'', '"');
    struct buf frame = {0};
    websocket_write(&frame, WEBSOCKET_CLIENT, WEBSOCKET_TEXT, json, strlen(json));
    caller_write(caller, frame.bytes, frame.size);
    buf_free(&frame);
    free(json);
}

bool caller_receive(struct caller *caller)
{
    struct websocket_input *input = &caller->input;
    size_t before = input->data.size;
    struct buf bytes = {0};
    while (input->data.size == before && !input->is_closed &&
           read_some(caller, &bytes, READ_BYTES)) {
        websocket_read(&caller->reader, bytes.bytes, bytes.size, input);
        ck_assert_ptr_null(input->fault);
        buf_resize(&bytes, 0);
    }
    buf_free(&bytes);
    return input->data.size > before;
}

const char *caller_expect(struct caller *caller, const char *part)
{
    struct buf *data = &caller->input.data;
    do {
        while (!strchr(buf_text(data), '\n'))
            if (!caller_receive(caller))
                ck_abort_msg("%s never came; the last was: %.300s", part, buf_text(&caller->line));
        buf_free(&caller->line);
        buf_add(&caller->line, data->bytes, strcspn(data->bytes, "\n"));
        buf_drop_front(data, caller->line.size + 1);
        replace(caller->line.bytes, '"', '\'');
    } while (!strstr(caller->line.bytes, part));
    return caller->line.bytes;
}

const char *caller_hello(struct caller *caller, const char *fields, const char *name,
                         const char *code)
{
    ck_assert_int_eq(caller_upgrade(caller, "/play", fields), 101);
    char hello[INVITE_TEXT_BYTES_MAX];
    STR_FORMAT(hello, "{'t':'hello','v':1,'name':'%s','key':'%064d','invite':'%s'}\n", name, 0,
               code);
    caller_send(caller, hello);
    return caller_expect(caller, "");
}
