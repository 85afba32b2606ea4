#include "server/sharing/router/upnp.h"

#include <netinet/in.h>

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    DISCOVERY_MS = 2000,
    DISCOVERY_HOPS = 2,
    PORTS_TRIED_MAX = 10,
    PORT_MAX = 65535,
    /* The protocol's errors. */
    ERROR_PORT_TAKEN = 718,
    ERROR_ONLY_ENDLESS_LEASES = 725,
};

struct upnp_gateway {
    struct UPNPUrls urls;
    struct IGDdatas description;
    char own[INET6_ADDRSTRLEN]; /* This machine's address, as the router sees it. */
};

/* The library's verdict is numbered differently from one version to the next, so the caller goes by
 * whether the description has a service that maps ports. */
static void choose_gateway(struct UPNPDev *devices, struct upnp_gateway *gateway)
{
#if MINIUPNPC_API_VERSION >= 18
    char outside[INET6_ADDRSTRLEN];
    UPNP_GetValidIGD(devices, &gateway->urls, &gateway->description, gateway->own,
                     sizeof gateway->own, outside, sizeof outside);
#else
    UPNP_GetValidIGD(devices, &gateway->urls, &gateway->description, gateway->own,
                     sizeof gateway->own);
#endif
}

struct upnp_gateway *upnp_discover(void)
{
    /* All are searched for at once. One after another, silence would take a wait for each. */
    static const char *const kinds[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
                                        "urn:schemas-upnp-org:service:WANIPConnection:1",
                                        "urn:schemas-upnp-org:service:WANPPPConnection:1", NULL};
    const char *no_cache_daemon = "";
    int error = 0;
    struct UPNPDev *devices =
        upnpDiscoverDevices(kinds, DISCOVERY_MS, NULL, no_cache_daemon, UPNP_LOCAL_PORT_ANY, false,
                            DISCOVERY_HOPS, &error, true);
    if (!devices)
        return NULL;
    struct upnp_gateway *gateway = mem_alloc(1, sizeof *gateway);
    choose_gateway(devices, gateway);
    freeUPNPDevlist(devices);
    if (gateway->urls.controlURL && *gateway->description.first.servicetype)
        return gateway;
    upnp_free(gateway);
    return NULL;
}

void upnp_free(struct upnp_gateway *gateway)
{
    if (gateway)
        FreeUPNPUrls(&gateway->urls);
    free(gateway);
}

struct decimal {
    char text[sizeof "-2147483648"];
};

static struct decimal decimal(int number)
{
    struct decimal digits;
    STR_FORMAT(digits.text, "%d", number);
    return digits;
}

static int add(const struct upnp_gateway *gateway, int inside_port, const struct mapping *mapping)
{
    return UPNP_AddPortMapping(gateway->urls.controlURL, gateway->description.first.servicetype,
                               decimal(mapping->outside.port).text, decimal(inside_port).text,
                               gateway->own, "Mischief", "TCP", NULL,
                               decimal(mapping->lease_s).text);
}

/* Unlike NAT-PMP, the router offers nothing in place of what it refuses. */
static int bargain(const struct upnp_gateway *gateway, int inside_port, struct mapping *mapping)
{
    for (int tries = 1;; tries++) {
        int status = add(gateway, inside_port, mapping);
        if (status == ERROR_ONLY_ENDLESS_LEASES && mapping->lease_s != MAPPING_LEASE_ENDLESS)
            mapping->lease_s = MAPPING_LEASE_ENDLESS;
        else if (status == ERROR_PORT_TAKEN && tries < PORTS_TRIED_MAX &&
                 mapping->outside.port < PORT_MAX)
            mapping->outside.port++;
        else
            return status;
    }
}

struct mapping upnp_map(const struct upnp_gateway *gateway, const struct mapping_request *request)
{
    struct mapping mapping = {.outcome = MAPPING_NO_ROUTER,
                              .protocol = "UPnP",
                              .outside.port = request->outside_port,
                              .lease_s = request->lease_s};
    char reported[INET6_ADDRSTRLEN] = "";
    int status = UPNP_GetExternalIPAddress(gateway->urls.controlURL,
                                           gateway->description.first.servicetype, reported);
    if (status == UPNPCOMMAND_HTTP_ERROR ||
        !mapping_check_addresses(&mapping, request, gateway->own, reported))
        return mapping;

    status = bargain(gateway, request->inside.port, &mapping);
    if (status == UPNPCOMMAND_SUCCESS) {
        mapping.outcome = MAPPING_GRANTED;
    } else if (status == UPNPCOMMAND_HTTP_ERROR) {
        mapping.outcome = MAPPING_UNANSWERED;
    } else {
        const char *name = strupnperror(status);
        mapping.outcome = MAPPING_REFUSED;
        STR_FORMAT(mapping.why, "error %d, %s", status, name ? name : "which has no name");
    }
    return mapping;
}

bool upnp_unmap(const struct upnp_gateway *gateway, int outside_port)
{
    return UPNP_DeletePortMapping(gateway->urls.controlURL, gateway->description.first.servicetype,
                                  decimal(outside_port).text, "TCP", NULL) == UPNPCOMMAND_SUCCESS;
}
