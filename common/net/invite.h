/* Invites: mischief://HOST:PORT/CODE. The code is a version character, then in base 32 the server's
 * fingerprint, a secret, and a checksum by which a mistyped code is told from a wrong server. */
#pragma once

#include "common/net/address.h"
#include "common/net/crypto.h"

enum {
    INVITE_SECRET_BYTES = 16,
    INVITE_CODE_LENGTH = 81,
    INVITE_CODE_BYTES = INVITE_CODE_LENGTH + 1,
    INVITE_TEXT_BYTES_MAX = sizeof "mischief:///" + ADDRESS_TEXT_BYTES_MAX + INVITE_CODE_LENGTH,
};

struct invite_code {
    struct digest fingerprint;
    uint8_t secret[INVITE_SECRET_BYTES];
};

struct invite {
    struct address address;
    struct invite_code code;
};

/* Both return `text`. */
char *invite_code_format(const struct invite_code *code, char text[static INVITE_CODE_BYTES]);
char *invite_format(const struct invite *invite, char text[static INVITE_TEXT_BYTES_MAX]);

/* No failure repeats the code, so that it may be logged. */
bool invite_code_parse(const char *text, struct invite_code *code, struct failure *failure);
/* Passes over what a chat program or a sentence leaves around the invite. */
bool invite_parse(const char *text, struct invite *invite, struct failure *failure);

/* Whether the text was meant as an invite, rather than as an address. */
bool invite_is_meant(const char *text);
