#include "common/net/lookup.h"

#include <netdb.h>
#include <pthread.h>

#include "common/base/mem.h"
#include "common/base/str.h"

/* getaddrinfo() cannot be stopped, and a dead name server keeps it for seconds. In libuv's pool it
 * would hold up the client's exit for as long, so it gets a thread that nobody waits for. */
struct lookup {
    uv_async_t answered;
    struct address address;
    void (*done)(void *owner, const struct lookup_result *result);
    void *owner;

    pthread_mutex_t mutex; /* Guards the rest. */
    struct lookup_result result;
    bool cancelled;
    int holders; /* Of the loop and the thread. The last one frees it. */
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

static void release(struct lookup *lookup)
{
    pthread_mutex_lock(&lookup->mutex);
    bool last = --lookup->holders == 0;
    pthread_mutex_unlock(&lookup->mutex);
    if (last) {
        pthread_mutex_destroy(&lookup->mutex);
        free(lookup);
    }
}

static struct lookup_result resolve(const struct address *address)
{
    char port[sizeof "65535"];
    STR_FORMAT(port, "%d", address->port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *list = NULL;
    int error = getaddrinfo(address->host, port, &hints, &list);
    if (error)
        return (struct lookup_result){.why = gai_strerror(error)};
    struct lookup_result result = {0};
    for (const struct addrinfo *entry = list; entry && result.count < LOOKUP_RESULTS_MAX;
         entry = entry->ai_next)
        memcpy(&result.at[result.count++], entry->ai_addr, entry->ai_addrlen);
    freeaddrinfo(list);
    return result;
}

static void *thread_main(void *argument)
{
    struct lookup *lookup = argument;
    struct lookup_result result = resolve(&lookup->address);
    pthread_mutex_lock(&lookup->mutex);
    lookup->result = result;
    if (!lookup->cancelled)
        uv_async_send(&lookup->answered);
    pthread_mutex_unlock(&lookup->mutex);
    release(lookup);
    return NULL;
}

static void on_answered(uv_async_t *handle)
{
    struct lookup *lookup = CONTAINER_OF(handle, struct lookup, answered);
    /* It stays in memory until the loop has closed its handle. */
    lookup_cancel(lookup);
    lookup->done(lookup->owner, &lookup->result);
}

static void on_closed(uv_handle_t *handle)
{
    release(CONTAINER_OF((uv_async_t *)handle, struct lookup, answered));
}

struct lookup *lookup_start(uv_loop_t *loop, const struct address *address,
                            void (*done)(void *owner, const struct lookup_result *result),
                            void *owner)
{
    struct lookup *lookup = mem_alloc(1, sizeof *lookup);
    *lookup = (struct lookup){.address = *address, .done = done, .owner = owner, .holders = 2};
    /* These fail only for want of memory. */
    if (pthread_mutex_init(&lookup->mutex, NULL) ||
        uv_async_init(loop, &lookup->answered, on_answered))
        abort();
    pthread_t thread;
    if (pthread_create(&thread, NULL, thread_main, lookup) == 0) {
        pthread_detach(thread);
    } else {
        lookup->holders--;
        lookup->result.why = "no thread can be started";
        uv_async_send(&lookup->answered);
    }
    return lookup;
}

void lookup_cancel(struct lookup *lookup)
{
    pthread_mutex_lock(&lookup->mutex);
    lookup->cancelled = true;
    pthread_mutex_unlock(&lookup->mutex);
    uv_close((uv_handle_t *)&lookup->answered, on_closed);
}
