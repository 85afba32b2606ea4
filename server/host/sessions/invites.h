/* The server's invite, whose secret lives in the database; and device links, the invites that add a
 * device to a name. Every form of either is written here, for the address that holds just now. */
#pragma once

#include "common/net/invite.h"
#include "common/net/origin.h"
#include "server/host/options.h"

struct invites;
struct store;

enum { SECRET_HEX_BYTES = 2 * INVITE_SECRET_BYTES + 1 };

/* Makes the secret on a first start. */
struct invites *invites_load(struct store *store, struct digest fingerprint,
                             const struct host_options *options);
void invites_free(struct invites *invites);
void invites_set_address(struct invites *invites, const struct address *address);
/* For links alone. With null, they follow the address. */
void invites_set_link_origin(struct invites *invites, const struct origin *origin);
bool invites_has_link_origin(const struct invites *invites);
struct origin invites_link_origin(const struct invites *invites);
/* Whether links lead to HTTPS under the server's own certificate, which browsers warn of. */
bool invites_link_is_self_signed(const struct invites *invites);
const struct invite *invites_current(const struct invites *invites);
/* Returns `text`. */
char *invites_write(const struct invites *invites, const struct invite_code *code,
                    enum invite_form form, char text[static INVITE_TEXT_BYTES_MAX]);
/* Queues a new secret. The old one stops working at once. */
void invites_rotate(struct invites *invites);
/* The same, for a server whose key has been replaced. */
void invites_replace(struct invites *invites, struct digest fingerprint);

/* Whether `code` has the secret of the current invite. */
bool invites_accept(const struct invites *invites, const struct invite_code *code);

/* Reads the code that a client sent, whole or short, and gives its secret as the store takes it. */
bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES]);

/* A one-time invite that adds a device to a name. */
struct device_link {
    struct invite_code code;
    char invite[INVITE_TEXT_BYTES_MAX];
    char secret[SECRET_HEX_BYTES]; /* As the store takes it. */
};

struct device_link invites_make_link(const struct invites *invites, enum invite_form form);
