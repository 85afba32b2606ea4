/* The server's identity and its invite, which both live in the database; and links, the invites
 * that add a device to a name. */
#pragma once

#include "server/host/connections/connection.h"

enum { SECRET_HEX_BYTES = 2 * INVITE_SECRET_BYTES + 1 };

/* Sets the host's `net` and the code of its `invite`, making both on a first start. */
bool invites_load(struct host *host, struct failure *failure);
/* Queues a new secret. The old one stops working at once. */
void invites_rotate(struct host *host);

/* Whether `code` has the secret of the current invite. */
bool invites_accept(const struct host *host, const struct invite_code *code);

/* Reads the code that a client sent, and gives its secret as the store takes it. */
bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES]);

/* A one-time invite that adds a device to a name. */
struct device_link {
    char invite[INVITE_TEXT_BYTES_MAX];
    char secret[SECRET_HEX_BYTES]; /* As the store takes it. */
};

struct device_link invites_make_link(const struct host *host);
/* Answers with a link to the name. A connection that has not logged in is then closed. */
void invites_send_link(struct connection *connection, const char *name);

void invites_handle_link(struct connection *connection);
void invites_handle_whose(struct connection *connection);
