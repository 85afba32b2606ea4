#include "common/net/origin.h"

#include <strings.h>

#include "common/base/str.h"

static const char *scheme_of(bool secure)
{
    return secure ? "https://" : "http://";
}

static int port_of(bool secure)
{
    return secure ? HTTPS_PORT : HTTP_PORT;
}

static bool has_scheme(const char *text, bool secure)
{
    return strncasecmp(text, scheme_of(secure), strlen(scheme_of(secure))) == 0;
}

bool origin_parse(const char *text, struct origin *origin, struct failure *failure)
{
    bool secure = has_scheme(text, true);
    if (!has_scheme(text, secure))
        return FAIL(failure, "'%.80s' must begin with https:// or http://", text);
    const char *start = text + strlen(scheme_of(secure));
    size_t length = strcspn(start, "/");
    if (start[length] && start[length + 1])
        return FAIL(failure, "'%.80s' has a path; the game must be at the root of its address",
                    text);
    char address[ADDRESS_TEXT_BYTES_MAX];
    STR_FORMAT(address, "%.*s", (int)length, start);
    origin->secure = secure;
    return address_parse(address, port_of(secure), &origin->address, failure);
}

char *origin_format(const struct origin *origin, char text[static ORIGIN_TEXT_BYTES_MAX])
{
    char address[ADDRESS_TEXT_BYTES_MAX];
    str_format(text, ORIGIN_TEXT_BYTES_MAX, "%s%s", scheme_of(origin->secure),
               address_format(&origin->address, address));
    if (origin->address.port == port_of(origin->secure))
        *strrchr(text, ':') = '\0';
    return text;
}
