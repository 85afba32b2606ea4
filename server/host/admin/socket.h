/* The server's end of admin_wire.h. */
#pragma once

#include "server/host/state.h"

enum { ADMIN_WORDS_MAX = 2 };

/* One request, which lasts until it is answered. */
struct admin_call {
    struct host *host;
    const char *command;
    const char *words[ADMIN_WORDS_MAX]; /* "" where left out. */
    bool flag;
    struct buf payload;
    struct buf text; /* The answer, as it is put together. */
};

bool admin_socket_open(struct host *host, struct failure *failure);
/* Hangs up on any call that is unanswered. It does nothing where the socket never opened. */
void admin_socket_close(struct host *host);

/* Adds to the call's text, sends that, and frees the call. */
__attribute__((format(printf, 3, 4))) void admin_answer(struct admin_call *call, bool ok,
                                                        const char *format, ...);
