/* The server's identity and its invite, which both live in the database. */
#pragma once

#include "server/host/state.h"

/* Sets the host's `net` and the code of its `invite`, making both on a first start. */
bool invites_load(struct host *host, struct failure *failure);
/* Queues a new secret. The old one stops working at once. */
void invites_rotate(struct host *host);

/* Whether `code` has the secret of the current invite. */
bool invites_accept(const struct host *host, const struct invite_code *code);

/* A one-time invite that adds a device to a name. */
struct device_link {
    char invite[INVITE_TEXT_BYTES_MAX];
    char secret[2 * INVITE_SECRET_BYTES + 1]; /* As the store takes it. */
};

struct device_link invites_make_link(const struct host *host);
