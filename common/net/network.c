#include "common/net/network.h"

#include <netinet/in.h>
#include <uv.h>

#include "common/base/mem.h"
#include "common/base/str.h"

bool network_parse(const char *text, struct network *network)
{
    char number[INET6_ADDRSTRLEN];
    size_t length = strcspn(text, "/");
    bool is_ipv6 = memchr(text, ':', length) != NULL;
    uint64_t bits_max = is_ipv6 ? 128 : 32;
    uint64_t bits = bits_max;
    if (!STR_FORMAT(number, "%.*s", (int)length, text) ||
        (text[length] && (!str_to_u64(text + length + 1, &bits) || bits > bits_max)))
        return false;
    *network = (struct network){.family = is_ipv6 ? AF_INET6 : AF_INET, .bits = (int)bits};
    return uv_inet_pton(network->family, number, network->first) == 0;
}

bool network_holds(const struct network *network, const char *number)
{
    uint8_t bytes[sizeof network->first];
    if (uv_inet_pton(network->family, number, bytes) != 0)
        return false;
    for (int bit = 0; bit < network->bits; bit++)
        if ((network->first[bit / 8] ^ bytes[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

enum address_scope address_scope_of(const char *number)
{
    static const struct {
        const char *range;
        enum address_scope scope;
    } special[] = {
        {"127.0.0.0/8", SCOPE_MACHINE},    {"::1", SCOPE_MACHINE},
        {"10.0.0.0/8", SCOPE_NETWORK},     {"172.16.0.0/12", SCOPE_NETWORK},
        {"192.168.0.0/16", SCOPE_NETWORK}, {"169.254.0.0/16", SCOPE_NETWORK},
        {"fc00::/7", SCOPE_NETWORK},       {"fe80::/10", SCOPE_NETWORK},
        {"100.64.0.0/10", SCOPE_MESH},
    };
    struct network network;
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (network_parse(special[i].range, &network) && network_holds(&network, number))
            return special[i].scope;
    return SCOPE_INTERNET;
}
