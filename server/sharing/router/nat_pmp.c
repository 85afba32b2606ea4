#include "server/sharing/router/nat_pmp.h"

#include <arpa/inet.h>
#include <natpmp.h>
#include <poll.h>

#include "common/base/str.h"

/* The library would try nine times, for two minutes. Three tries take under two seconds. */
enum { TRIES_MAX = 3, POLL_MS = 50 };

/* What to ask for. Null asks for the router's outside address. */
struct port_wish {
    int inside;
    int outside;
    int lease_s;
};

struct answer {
    int status; /* 0, or one of the library's errors. */
    natpmpresp_t response;
    struct address own; /* From where the question was sent. */
};

static int await_response(natpmp_t *client, natpmpresp_t *response)
{
    int status = NATPMP_TRYAGAIN;
    while (status == NATPMP_TRYAGAIN && client->try_number <= TRIES_MAX) {
        poll(&(struct pollfd){.fd = client->s, .events = POLLIN}, 1, POLL_MS);
        status = readnatpmpresponseorretry(client, response);
    }
    return status;
}

/* Each question has a socket of its own, so that a late answer to one cannot pass for the next's.
 */
static struct answer ask(const struct port_wish *wish)
{
    natpmp_t client;
    struct answer answer = {.status = initnatpmp(&client, 0, 0)};
    if (answer.status == 0) {
        struct sockaddr_storage own = {0};
        getsockname(client.s, (struct sockaddr *)&own, &(socklen_t){sizeof own});
        answer.own = address_from_socket((const struct sockaddr *)&own);
        int sent =
            wish ? sendnewportmappingrequest(&client, NATPMP_PROTOCOL_TCP, (uint16_t)wish->inside,
                                             (uint16_t)wish->outside, (uint32_t)wish->lease_s)
                 : sendpublicaddressrequest(&client);
        answer.status = sent < 0 ? sent : await_response(&client, &answer.response);
    }
    closenatpmp(&client);
    int wanted = wish ? NATPMP_RESPTYPE_TCPPORTMAPPING : NATPMP_RESPTYPE_PUBLICADDRESS;
    if (answer.status == 0 && answer.response.type != wanted)
        answer.status = NATPMP_ERR_UNSUPPORTEDOPCODE;
    return answer;
}

static void note_failure(struct mapping *mapping, int status)
{
    switch (status) {
    case NATPMP_ERR_NETWORKFAILURE:
        mapping->outcome = MAPPING_NO_ADDRESS;
        break;
    case NATPMP_ERR_NOTAUTHORIZED:
        mapping->outcome = MAPPING_REFUSED;
        STR_COPY(mapping->why, "its settings forbid that");
        break;
    case NATPMP_ERR_OUTOFRESOURCES:
        mapping->outcome = MAPPING_REFUSED;
        STR_COPY(mapping->why, "it has no port to give");
        break;
    default:
        mapping->outcome = *mapping->outside.host ? MAPPING_UNANSWERED : MAPPING_NO_ROUTER;
    }
}

static void ask_for_port(struct mapping *mapping, const struct mapping_request *request)
{
    struct answer answer =
        ask(&(struct port_wish){request->inside.port, request->outside_port, request->lease_s});
    int port = answer.response.pnu.newportmapping.mappedpublicport;
    uint32_t lease_s = answer.response.pnu.newportmapping.lifetime;
    if (answer.status != 0 || !port || !lease_s) {
        note_failure(mapping, answer.status ? answer.status : NATPMP_ERR_OUTOFRESOURCES);
        return;
    }
    mapping->outcome = MAPPING_GRANTED;
    mapping->outside.port = port;
    mapping->lease_s = lease_s < (uint32_t)request->lease_s ? (int)lease_s : request->lease_s;
}

struct mapping nat_pmp_map(const struct mapping_request *request)
{
    struct mapping mapping = {.protocol = "NAT-PMP"};
    struct answer answer = ask(NULL);
    if (answer.status != 0) {
        note_failure(&mapping, answer.status);
        return mapping;
    }
    char reported[INET_ADDRSTRLEN] = "";
    inet_ntop(AF_INET, &answer.response.pnu.publicaddress.addr, reported, sizeof reported);
    if (mapping_check_addresses(&mapping, request, answer.own.host, reported))
        ask_for_port(&mapping, request);
    return mapping;
}

bool nat_pmp_unmap(int inside_port)
{
    return ask(&(struct port_wish){.inside = inside_port}).status == 0;
}
