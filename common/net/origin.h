/* An origin is where a browser finds a server: http:// or https://, and HOST[:PORT]. */
#pragma once

#include "common/net/address.h"

enum {
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
    ORIGIN_TEXT_BYTES_MAX = sizeof "https://" + ADDRESS_TEXT_BYTES_MAX,
};

struct origin {
    bool secure;
    struct address address;
};

/* One slash may follow, and no path. */
bool origin_parse(const char *text, struct origin *origin, struct failure *failure);
/* Leaves out the scheme's own port, and returns `text`. */
char *origin_format(const struct origin *origin, char text[static ORIGIN_TEXT_BYTES_MAX]);
