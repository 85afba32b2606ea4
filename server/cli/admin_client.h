/* The admin process's end of server/host/admin/wire.h. */
#pragma once

#include "common/base/buf.h"
#include "common/os/failure.h"
#include "server/host/options.h"

struct admin_request {
    const char *command;
    const char *words[2]; /* Up to a null one. */
    bool flag;
    enum invite_form form;
    int64_t seconds;           /* How long a link is to last, or 0. */
    const struct buf *payload; /* Or null. */
};

enum admin_result { ADMIN_DONE, ADMIN_FAILED, ADMIN_NO_SERVER };

/* Prints the server's answer, or else fills in `failure`. */
enum admin_result admin_client_ask(const char *folder, const struct admin_request *request,
                                   struct failure *failure);
