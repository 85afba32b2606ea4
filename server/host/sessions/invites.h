/* The server's invite, whose secret lives in the database; and links, the invites that add a device
 * to a name. */
#pragma once

#include "common/net/invite.h"

struct invites;
struct store;

enum { SECRET_HEX_BYTES = 2 * INVITE_SECRET_BYTES + 1 };

/* Makes the secret on a first start. */
struct invites *invites_load(struct store *store, struct digest fingerprint);
void invites_free(struct invites *invites);
void invites_set_address(struct invites *invites, const struct address *address);
const struct invite *invites_current(const struct invites *invites);
/* Queues a new secret. The old one stops working at once. */
void invites_rotate(struct invites *invites);

/* Whether `code` has the secret of the current invite. */
bool invites_accept(const struct invites *invites, const struct invite_code *code);

/* Reads the code that a client sent, and gives its secret as the store takes it. */
bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES]);

/* A one-time invite that adds a device to a name. */
struct device_link {
    char invite[INVITE_TEXT_BYTES_MAX];
    char secret[SECRET_HEX_BYTES]; /* As the store takes it. */
};

struct device_link invites_make_link(const struct invites *invites);
