#include "common/net/address.h"

#include <netinet/in.h>
#include <uv.h>

#include "common/base/str.h"

enum { PORT_MAX = 65535, IPV4_IN_IPV6_OFFSET = 12 };

#define ADDRESS_FORMS "write HOST or HOST:PORT, such as example.org:7313 or [::1]:7313"

static bool host_is_sound(char *host)
{
    if (strchr(host, ':')) {
        struct in6_addr number;
        return uv_inet_pton(AF_INET6, host, &number) == 0 &&
               !host[strspn(host, "%:.-_0123456789abcdefghijklmnopqrstuvwxyzABCDEF")];
    }
    /* In one case, so that two spellings of a name are one alias. */
    for (char *at = host; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    return *host && !host[strspn(host, ".-_0123456789abcdefghijklmnopqrstuvwxyz")];
}

bool address_parse(const char *text, int default_port, struct address *address,
                   struct failure *failure)
{
    const char *host = text;
    size_t host_size = strlen(text);
    const char *rest = "";
    const char *colon = strchr(text, ':');
    const char *bracket = strchr(text, ']');
    if (*text == '[' && bracket) {
        host++;
        host_size = (size_t)(bracket - host);
        rest = bracket + 1;
    } else if (colon && colon == strrchr(text, ':')) {
        host_size = (size_t)(colon - text);
        rest = colon;
    }

    struct address parsed = {.port = default_port};
    if (strstr(text, "://") || (*rest && *rest != ':') ||
        !STR_FORMAT(parsed.host, "%.*s", (int)host_size, host) || !host_is_sound(parsed.host))
        return FAIL(failure, "'%.80s' is not an address; " ADDRESS_FORMS, text);
    if (*rest) {
        uint64_t port = 0;
        if (!str_to_u64(rest + 1, &port) || port < 1 || port > PORT_MAX)
            return FAIL(failure, "'%.80s' has a bad port; use a number from 1 to %d", text,
                        PORT_MAX);
        parsed.port = (int)port;
    }
    *address = parsed;
    return true;
}

char *address_format(const struct address *address, char text[static ADDRESS_TEXT_BYTES_MAX])
{
    bool ipv6 = strchr(address->host, ':') != NULL;
    str_format(text, ADDRESS_TEXT_BYTES_MAX, ipv6 ? "[%s]:%d" : "%s:%d", address->host,
               address->port);
    return text;
}

struct address address_from_socket(const struct sockaddr *socket_address)
{
    struct address address = {0};
    if (socket_address->sa_family == AF_INET) {
        const struct sockaddr_in *ipv4 = (const void *)socket_address;
        uv_ip4_name(ipv4, address.host, sizeof address.host);
        address.port = ntohs(ipv4->sin_port);
    } else if (socket_address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *ipv6 = (const void *)socket_address;
        if (IN6_IS_ADDR_V4MAPPED(&ipv6->sin6_addr))
            uv_inet_ntop(AF_INET, ipv6->sin6_addr.s6_addr + IPV4_IN_IPV6_OFFSET, address.host,
                         sizeof address.host);
        else
            uv_ip6_name(ipv6, address.host, sizeof address.host);
        address.port = ntohs(ipv6->sin6_port);
    }
    return address;
}
