/* A server that says what a test tells it to, and notes all that it hears. */
#pragma once

#include "common/base/buf.h"
#include "common/net/stream.h"

struct mock {
    const char *answer; /* To every line, unless null. */
    struct buf heard;
    int connections;
    struct address address;

    uv_tcp_t listener;
    struct net *net;
    struct stream *stream; /* The latest. */
};

void mock_start(struct mock *mock, uv_loop_t *loop);
void mock_hang_up(struct mock *mock);
/* Hangs up, and answers from now on with another certificate. */
void mock_change_identity(struct mock *mock);
void mock_stop(struct mock *mock);
