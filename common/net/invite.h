/* Invites: mischief://HOST:PORT/CODE. The code is a version character, then in base 32 the server's
 * fingerprint, a secret, and a checksum by which a mistyped code is told from a wrong server.
 *
 * A link, http[s]://HOST[:PORT]/#CODE, is the same invite in a form that a browser opens too. A
 * browser and ssh cannot use the fingerprint, so for them there is also a short code without it,
 * which fits a QR code and a user name. */
#pragma once

#include "common/net/address.h"
#include "common/net/crypto.h"

enum {
    INVITE_SECRET_BYTES = 16,
    INVITE_CODE_LENGTH = 81,
    INVITE_SHORT_CODE_LENGTH = 30,
    INVITE_CODE_BYTES = INVITE_CODE_LENGTH + 1,
    INVITE_TEXT_BYTES_MAX = sizeof "mischief:///" + ADDRESS_TEXT_BYTES_MAX + INVITE_CODE_LENGTH,
};

struct invite_code {
    struct digest fingerprint;
    uint8_t secret[INVITE_SECRET_BYTES];
};

enum invite_scheme { INVITE_DIRECT, INVITE_HTTP, INVITE_HTTPS };

struct invite {
    struct address address;
    struct invite_code code;
    enum invite_scheme scheme; /* How it was written, when it was read. */
};

/* These return `text`. The first writes the short code. */
char *invite_secret_format(const struct invite_code *code, char text[static INVITE_CODE_BYTES]);
char *invite_code_format(const struct invite_code *code, char text[static INVITE_CODE_BYTES]);
char *invite_format(const struct invite *invite, char text[static INVITE_TEXT_BYTES_MAX]);

/* No failure repeats the code, so that it may be logged. */
bool invite_code_parse(const char *text, struct invite_code *code, struct failure *failure);
/* Reads a whole code, or a short one, whose fingerprint is left zero. */
bool invite_secret_parse(const char *text, struct invite_code *code);
/* An invite or a link. Passes over what a chat program or a sentence leaves around the invite. */
bool invite_parse(const char *text, struct invite *invite, struct failure *failure);

/* Whether the text was meant as an invite, rather than as an address. */
bool invite_is_meant(const char *text);
