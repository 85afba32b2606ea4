#include "client/link/lookup.h"

#include "common/base/mem.h"
#include "common/base/str.h"

struct lookup {
    uv_getaddrinfo_t request;
    void (*done)(void *owner, const struct lookup_result *result);
    void *owner;
};

bool lookup_number(const struct address *address, struct lookup_result *result)
{
    *result = (struct lookup_result){0};
    void *first = &result->at[0];
    /* It means this machine, even where there is no hosts file to say so (RFC 6761). */
    if (str_equal(address->host, "localhost")) {
        uv_ip4_addr("127.0.0.1", address->port, first);
        uv_ip6_addr("::1", address->port, (void *)&result->at[1]);
        result->count = 2;
        return true;
    }
    result->count = uv_ip4_addr(address->host, address->port, first) == 0 ||
                    uv_ip6_addr(address->host, address->port, first) == 0;
    return result->count;
}

static void on_answer(uv_getaddrinfo_t *request, int status, struct addrinfo *list)
{
    struct lookup *lookup = CONTAINER_OF(request, struct lookup, request);
    struct lookup_result result = {.why = status < 0 ? uv_strerror(status) : "it has no address"};
    for (const struct addrinfo *entry = list; entry && result.count < LOOKUP_RESULTS_MAX;
         entry = entry->ai_next)
        memcpy(&result.at[result.count++], entry->ai_addr, entry->ai_addrlen);
    uv_freeaddrinfo(list);
    if (lookup->done)
        lookup->done(lookup->owner, &result);
    free(lookup);
}

struct lookup *lookup_start(uv_loop_t *loop, const struct address *address,
                            void (*done)(void *owner, const struct lookup_result *result),
                            void *owner)
{
    struct lookup *lookup = mem_alloc(1, sizeof *lookup);
    *lookup = (struct lookup){.done = done, .owner = owner};
    char port[sizeof "65535"];
    STR_FORMAT(port, "%d", address->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    if (uv_getaddrinfo(loop, &lookup->request, on_answer, address->host, port, &hints) == 0)
        return lookup;
    free(lookup);
    return NULL;
}

void lookup_cancel(struct lookup *lookup)
{
    /* One that has begun cannot be stopped, but it can go unheard. */
    lookup->done = NULL;
    uv_cancel((uv_req_t *)&lookup->request);
}
