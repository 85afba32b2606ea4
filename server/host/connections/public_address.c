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

/* With --share or --tunnel this is only how things stand at first, and server/sharing tells the
 * rest. */
static void explain(const struct address *invited, const struct host_options *options)
{
    const char *who = "friends on your local network";
    const char *advice = ". For friends outside it, add --share, which has your router forward the "
                         "port, or --tunnel, or use a mesh VPN";
    switch (address_scope_of(invited->host)) {
    case SCOPE_MACHINE:
        who = "only players on this machine";
        advice = ". For friends elsewhere, listen on an address of your local network, or add "
                 "--tunnel";
        break;
    case SCOPE_NETWORK:
        break;
    case SCOPE_MESH:
        who = "friends on the same mesh VPN or local network";
        advice = ". For friends outside it, add them to the VPN, or add --tunnel";
        break;
    case SCOPE_INTERNET:
        who = "anyone on the internet, outside your local network too,";
        advice = ", if your firewall allows its TCP port";
        break;
    }
    if (options->link_origin)
        log_info("%s can reach that", who);
    else if (options->share || options->tunnel)
        log_info("until there is a way in from outside, %s can reach the link", who);
    else
        log_info("%s can reach the link%s", who, advice);
}

static void choose_own(const struct address *bound, struct address *invited)
{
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
    char text[ADDRESS_TEXT_BYTES_MAX];
    log_info("invites carry %s, %s", address_format(invited, text), source);
}

bool public_address_choose(const struct address *bound, const struct host_options *options,
                           struct address *invited, struct failure *failure)
{
    if (options->public_address) {
        if (!address_parse(options->public_address, bound->port, invited, failure))
            return false;
        char text[ADDRESS_TEXT_BYTES_MAX];
        log_info("invites carry %s, the public address that you gave; anyone who can reach it can "
                 "reach the link, if it leads to TCP port %d of this machine",
                 address_format(invited, text), bound->port);
        return true;
    }
    choose_own(bound, invited);
    explain(invited, options);
    if (options->link_origin)
        log_info("links carry %s, the public address that you gave; anyone who can reach it can "
                 "reach the link, if it leads to this server",
                 options->link_origin);
    return true;
}
