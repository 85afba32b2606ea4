#include "server/host/admin/socket.h"

#include <errno.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/os/path.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "server/host/admin/wire.h"

enum { BACKLOG = 16, READ_BYTES = 64 << 10 };

struct admin_peer {
    struct admin_call call;
    struct admin_socket *socket;
    uv_pipe_t pipe;
    uv_write_t write;
    struct json_node *header; /* What the call's text points into. */
    struct buf answer;
    LIST_ENTRY(admin_peer) link;
};

struct admin_socket {
    const struct services *services;
    admin_call_fn *on_call;
    void *context;
    uv_pipe_t pipe;
    LIST_HEAD(, admin_peer) unanswered;
};

static void on_peer_closed(uv_handle_t *handle)
{
    struct admin_peer *peer = handle->data;
    json_free(peer->header);
    buf_free(&peer->call.payload);
    buf_free(&peer->call.text);
    buf_free(&peer->answer);
    free(peer);
}

static void hang_up(struct admin_peer *peer)
{
    LIST_REMOVE(peer, link);
    uv_close((uv_handle_t *)&peer->pipe, on_peer_closed);
}

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    if (!uv_is_closing((uv_handle_t *)write->handle))
        hang_up(write->handle->data);
}

void admin_answer(struct admin_call *call, bool ok, const char *format, ...)
{
    struct admin_peer *peer = CONTAINER_OF(call, struct admin_peer, call);
    if (uv_is_closing((uv_handle_t *)&peer->pipe))
        return;
    va_list args;
    va_start(args, format);
    buf_vformat(&call->text, format, args);
    va_end(args);
    json_open_object(&peer->answer, NULL);
    json_put_bool(&peer->answer, "ok", ok);
    json_put_string(&peer->answer, "text", buf_text(&call->text));
    if (ok && call->remark)
        json_put_string(&peer->answer, "remark", call->remark);
    json_close_object(&peer->answer);

    uv_buf_t bytes = uv_buf_init(peer->answer.bytes, (unsigned)peer->answer.size);
    if (uv_write(&peer->write, (uv_stream_t *)&peer->pipe, &bytes, 1, on_written) < 0)
        hang_up(peer);
}

/* Takes the header off the front of the payload. */
static bool read_header(struct admin_peer *peer)
{
    struct admin_call *call = &peer->call;
    const char *feed = strchr(buf_text(&call->payload), '\n');
    if (!feed)
        return false;
    size_t size = (size_t)(feed - call->payload.bytes);
    peer->header = json_parse(call->payload.bytes, size, JSON_WIRE_DEPTH_MAX, NULL);
    buf_drop_front(&call->payload, size + 1);

    const struct json_node *word = json_first(json_get(peer->header, "words"));
    for (int i = 0; i < ADMIN_WORDS_MAX; i++, word = json_next(word))
        call->words[i] = json_is(word, JSON_STRING) ? json_text(word) : "";
    int form = INVITE_FORM_PLAIN;
    if (!json_get_int(peer->header, "form", JSON_OPTIONAL, 0, INVITE_FORM_SSH, &form, NULL))
        return false;
    call->form = (enum invite_form)form;
    int version = 0;
    return json_get_int(peer->header, "v", JSON_REQUIRED, ADMIN_WIRE_VERSION, ADMIN_WIRE_VERSION,
                        &version, NULL) &&
           json_get_string(peer->header, "do", JSON_REQUIRED, &call->command, NULL) &&
           json_get_int64(peer->header, "seconds", JSON_OPTIONAL, 0, INT32_MAX, &call->seconds,
                          NULL) &&
           json_get_bool(peer->header, "flag", JSON_OPTIONAL, &call->flag, NULL);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct admin_peer *peer = handle->data;
    *buffer = uv_buf_init(buf_reserve(&peer->call.payload, READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    struct admin_peer *peer = stream->data;
    struct buf *received = &peer->call.payload;
    buf_resize(received, received->size + (size > 0 ? (size_t)size : 0));
    if (size >= 0 && received->size <= ADMIN_REQUEST_BYTES_MAX)
        return;
    uv_read_stop(stream);
    if (size != UV_EOF)
        hang_up(peer);
    else if (read_header(peer))
        peer->socket->on_call(peer->socket->context, &peer->call);
    else
        admin_answer(&peer->call, false,
                     "the running server is of another release; restart it, and try again");
}

static void on_connection(uv_stream_t *listener, int status)
{
    struct admin_socket *socket = listener->data;
    if (status < 0)
        return;
    struct admin_peer *peer = mem_alloc(1, sizeof *peer);
    peer->call.services = socket->services;
    peer->socket = socket;
    LIST_INSERT_HEAD(&socket->unanswered, peer, link);
    uv_pipe_init(listener->loop, &peer->pipe, 0);
    peer->pipe.data = peer;
    if (uv_accept(listener, (uv_stream_t *)&peer->pipe) < 0 ||
        uv_read_start((uv_stream_t *)&peer->pipe, lend_buffer, on_read) < 0)
        hang_up(peer);
}

struct admin_socket *admin_socket_open(const struct services *services, admin_call_fn *on_call,
                                       void *context, struct failure *failure)
{
    const char *folder = services->options->state_folder;
    int descriptor = admin_wire_bind(folder);
    int status = descriptor < 0 ? uv_translate_sys_error(errno) : 0;
    if (descriptor >= 0) {
        struct admin_socket *socket = mem_alloc(1, sizeof *socket);
        *socket =
            (struct admin_socket){.services = services, .on_call = on_call, .context = context};
        uv_pipe_init(services->loop, &socket->pipe, 0);
        socket->pipe.data = socket;
        status = uv_pipe_open(&socket->pipe, descriptor);
        if (status == 0)
            status = uv_listen((uv_stream_t *)&socket->pipe, BACKLOG, on_connection);
        if (status == 0)
            return socket;
        admin_socket_close(socket);
    }
    failure_set(failure, "cannot make the admin socket in %s: %s; choose a folder %s with --state",
                folder, uv_strerror(status),
                status == UV_ENAMETOOLONG ? "that has a shorter path" : "on a local disk");
    return NULL;
}

static void on_socket_closed(uv_handle_t *handle)
{
    free(handle->data);
}

void admin_socket_close(struct admin_socket *socket)
{
    while (!LIST_EMPTY(&socket->unanswered))
        hang_up(LIST_FIRST(&socket->unanswered));
    char *path = path_join(socket->services->options->state_folder, ADMIN_SOCKET_NAME);
    unlink(path);
    free(path);
    uv_close((uv_handle_t *)&socket->pipe, on_socket_closed);
}
