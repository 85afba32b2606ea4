/* The server's end of wire.h. */
#pragma once

#include "common/base/buf.h"
#include "common/os/failure.h"
#include "server/host/services.h"

enum { ADMIN_WORDS_MAX = 2 };

/* One request, which lasts until it is answered. */
struct admin_call {
    const struct services *services;
    const char *command;
    const char *words[ADMIN_WORDS_MAX]; /* "" where left out. */
    bool flag;
    enum invite_form form; /* Of an invite in the answer. */
    int64_t seconds;       /* How long a link is to last, or 0 for the usual. */
    struct buf payload;
    struct buf text;    /* The answer, as it is put together. */
    const char *remark; /* Static text for standard error beside a good answer, or null. */
};

typedef void admin_call_fn(void *context, struct admin_call *call);

/* Null on failure. */
struct admin_socket *admin_socket_open(const struct services *services, admin_call_fn *on_call,
                                       void *context, struct failure *failure);
/* Hangs up on any call that is unanswered. */
void admin_socket_close(struct admin_socket *socket);

/* Adds to the call's text, sends that, and frees the call. */
__attribute__((format(printf, 3, 4))) void admin_answer(struct admin_call *call, bool ok,
                                                        const char *format, ...);
