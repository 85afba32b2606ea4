#include "server/host/connections/public_address.h"

#include <arpa/inet.h>
#include <uv.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"

static const struct network {
    const char *first;
    int bits;
    enum address_scope scope;
} networks[] = {
    {"127.0.0.0", 8, SCOPE_MACHINE},    {"::1", 128, SCOPE_MACHINE},
    {"10.0.0.0", 8, SCOPE_NETWORK},     {"172.16.0.0", 12, SCOPE_NETWORK},
    {"192.168.0.0", 16, SCOPE_NETWORK}, {"169.254.0.0", 16, SCOPE_NETWORK},
    {"fc00::", 7, SCOPE_NETWORK},       {"fe80::", 10, SCOPE_NETWORK},
    {"100.64.0.0", 10, SCOPE_MESH},
};

static bool network_holds(const struct network *network, const char *number)
{
    uint8_t first[sizeof(struct in6_addr)];
    uint8_t bytes[sizeof first];
    int family = strchr(network->first, ':') ? AF_INET6 : AF_INET;
    if (inet_pton(family, network->first, first) != 1 || inet_pton(family, number, bytes) != 1)
        return false;
    for (int bit = 0; bit < network->bits; bit++)
        if ((first[bit / 8] ^ bytes[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

enum address_scope address_scope_of(const char *number)
{
    for (size_t i = 0; i < COUNT_OF(networks); i++)
        if (network_holds(&networks[i], number))
            return networks[i].scope;
    return SCOPE_INTERNET;
}

/* How good a guess an interface's address is at the one that friends nearby can use. */
static int merit(const uv_interface_address_t *interface, const char *number, bool has_ipv6)
{
    static const char *const bridges[] = {"docker", "br-", "virbr", "veth", "lxc", "vmnet"};
    bool is_ipv4 = !strchr(number, ':');
    if (interface->is_internal || (!is_ipv4 && (!has_ipv6 || strncmp(number, "fe80", 4) == 0)))
        return 0;
    for (size_t i = 0; i < COUNT_OF(bridges); i++)
        if (strncmp(interface->name, bridges[i], strlen(bridges[i])) == 0)
            return 1;
    if (!is_ipv4 || strncmp(number, "169.254.", 8) == 0)
        return 2;
    return address_scope_of(number) == SCOPE_MESH ? 3 : 4;
}

static void find_own_address(struct address *address, bool has_ipv6)
{
    STR_COPY(address->host, "127.0.0.1");
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0, best = 0; i < count; i++) {
        struct address own = address_from_socket((const struct sockaddr *)&interfaces[i].address);
        int own_merit = merit(&interfaces[i], own.host, has_ipv6);
        if (own_merit > best) {
            best = own_merit;
            STR_COPY(address->host, own.host);
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

static void explain(const struct address *invited)
{
    switch (address_scope_of(invited->host)) {
    case SCOPE_MACHINE:
        log_info("only players on this machine can reach that. For friends elsewhere, listen on "
                 "an address of your network, or let them in by an SSH tunnel");
        break;
    case SCOPE_NETWORK:
        log_info("friends on your local network can reach that. For friends outside it, forward "
                 "TCP port %d on your router to this machine and give --public-address, or use "
                 "a mesh VPN or an SSH tunnel",
                 invited->port);
        break;
    case SCOPE_MESH:
        log_info("friends on the same mesh VPN or local network can reach that. For friends "
                 "outside it, add them to the VPN, or use an SSH tunnel or a rented server");
        break;
    case SCOPE_INTERNET:
        log_info("anyone on the internet, outside your local network too, can reach that if your "
                 "firewall allows TCP port %d",
                 invited->port);
        break;
    }
}

bool public_address_choose(const struct address *bound, const char *public_address,
                           struct address *invited, struct failure *failure)
{
    char text[ADDRESS_TEXT_BYTES_MAX];
    if (public_address) {
        if (!address_parse(public_address, bound->port, invited, failure))
            return false;
        log_info("invites carry %s, the public address that you gave; friends can reach it if it "
                 "leads to TCP port %d of this machine",
                 address_format(invited, text), bound->port);
        return true;
    }
    *invited = *bound;
    bool has_ipv6 = str_equal(bound->host, "::");
    bool is_any = has_ipv6 || str_equal(bound->host, "0.0.0.0");
    if (is_any)
        find_own_address(invited, has_ipv6);
    const char *source = "this machine's address on its local network";
    if (!is_any)
        source = "the address that you gave to listen on";
    else if (address_scope_of(invited->host) == SCOPE_MACHINE)
        source = "since this machine is on no network";
    log_info("invites carry %s, %s", address_format(invited, text), source);
    explain(invited);
    return true;
}
