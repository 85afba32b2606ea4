#include "server/host/connections/public_address.h"

#include <uv.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"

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
