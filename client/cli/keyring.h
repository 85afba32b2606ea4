/* What the client keeps between runs, under $XDG_DATA_HOME/mischief. Each fact is a small JSON file
 * of its own, replaced in one step, so that two clients never undo each other's work:
 *
 *     remembered.json                     the server to use when none is named
 *     addresses/HOST:PORT.json            the fingerprint that the address is pinned to
 *     servers/FINGERPRINT/name.json       the name last used there
 *     servers/FINGERPRINT/invite.json     the last invite to it, for new names
 *     servers/FINGERPRINT/key-HASH.json   the key of one name
 *     servers/FINGERPRINT/pass-HASH.json  the pass that this device made for it
 *
 * The `folder` of each function is that root. */
#pragma once

#include "common/net/invite.h"
#include "common/net/origin.h"
#include "common/proto/request.h"

/* Each of these three leaves "" where nothing is known, and ignores a damaged file. */
void keyring_remembered(const char *folder, char address[static ORIGIN_TEXT_BYTES_MAX]);
void keyring_name(const char *folder, const struct digest *server, char name[static NAME_BYTES]);
void keyring_invite(const char *folder, const struct digest *server, char code[static LINE_BYTES]);

/* Conveniences, whose loss costs only some typing. So these three cannot fail. */
void keyring_remember(const char *folder, const struct address *address, bool is_https);
void keyring_set_name(const char *folder, const struct digest *server, const char *name);
void keyring_set_invite(const char *folder, const struct invite_code *code);

/* False where the address has no pin. */
bool keyring_pin(const char *folder, const struct address *address, struct digest *server);
void keyring_set_pin(const char *folder, const struct address *address,
                     const struct digest *server);
/* Pins an address that is new, and refuses one that is pinned to another server. */
bool keyring_check_pin(const char *folder, const struct address *address,
                       const struct digest *server, struct failure *failure);

/* Makes the key if there is none, and returns only once it is on the disk. */
bool keyring_key(const char *folder, const struct digest *server, const char *name,
                 char key[static KEY_HEX_BYTES], struct failure *failure);
/* The first leaves "" where there is none. A pass that cannot be kept still works. */
void keyring_pass(const char *folder, const struct digest *server, const char *name,
                  char pass[static PASS_BYTES]);
void keyring_set_pass(const char *folder, const struct digest *server, const char *name,
                      const char *pass);
/* Gives the new name the old one's key, which the old name keeps too. A different key that the new
 * name had is kept beside it, in a file that ends in ".old". */
bool keyring_copy_key(const char *folder, const struct digest *server, const char *old_name,
                      const char *new_name);
