#include "server/sharing/router/mapping.h"

#include <arpa/inet.h>

#include "common/base/str.h"
#include "common/net/network.h"

bool mapping_check_addresses(struct mapping *mapping, const struct mapping_request *request,
                             const char *own, const char *reported)
{
    struct in_addr number;
    if (inet_pton(AF_INET, reported, &number) != 1 || number.s_addr == INADDR_ANY) {
        mapping->outcome = MAPPING_NO_ADDRESS;
        return false;
    }
    STR_COPY(mapping->outside.host, reported);
    if (address_scope_of(reported) != SCOPE_INTERNET) {
        mapping->outcome = MAPPING_SHARED_ADDRESS;
        return false;
    }
    const char *listen = request->inside.host;
    if (!str_equal(listen, "::") && !str_equal(listen, "0.0.0.0") && !str_equal(listen, own)) {
        mapping->outcome = MAPPING_REFUSED;
        STR_FORMAT(mapping->why, "it forwards only to %s, and --listen is %s", own, listen);
        return false;
    }
    return true;
}
