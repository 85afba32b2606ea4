#include "tests/link/mock.h"

#include "tests/net/loopback.h"
#include "tests/support/suite.h"

static void on_line(void *owner, char *line, size_t size)
{
    struct mock *mock = owner;
    buf_add(&mock->heard, line, size);
    buf_add_char(&mock->heard, '\n');
    if (mock->answer)
        stream_send(mock->stream, mock->answer, strlen(mock->answer));
}

static void on_too_long(void *owner)
{
    (void)owner;
    ck_abort_msg("the client sent a line past the limit");
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    (void)end, (void)why;
    ((struct mock *)owner)->stream = NULL;
}

void mock_hang_up(struct mock *mock)
{
    if (mock->stream)
        stream_close(mock->stream);
    mock->stream = NULL;
}

static void on_connection(uv_stream_t *listener, int status)
{
    static const struct stream_kind kind = {REQUEST_BYTES_MAX, REPLY_BYTES_MAX, .line = on_line,
                                            .too_long = on_too_long, .ended = on_ended};
    ck_assert_int_eq(status, 0);
    struct mock *mock = CONTAINER_OF(listener, struct mock, listener);
    mock_hang_up(mock);
    mock->connections++;
    mock->stream = stream_open(mock->net, loopback_accept(mock->net, listener), &kind, mock);
}

void mock_start(struct mock *mock, uv_loop_t *loop)
{
    *mock = (struct mock){.net = loopback_server_net(loop)};
    struct sockaddr_in bound = loopback_listen(loop, &mock->listener, on_connection);
    mock->address = address_from_socket((struct sockaddr *)&bound);
}

void mock_change_identity(struct mock *mock)
{
    mock_hang_up(mock);
    net_close(mock->net);
    mock->net = loopback_server_net(mock->listener.loop);
}

void mock_stop(struct mock *mock)
{
    mock_hang_up(mock);
    net_close(mock->net);
    uv_close((uv_handle_t *)&mock->listener, NULL);
    buf_free(&mock->heard);
}
