#include "server/sharing/router/router.h"

#include <signal.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/sharing/router/nat_pmp.h"
#include "server/sharing/router/upnp.h"

/* With three questions to a lease, one may go unanswered and the port stay open. */
enum { QUESTIONS_PER_LEASE = 3, PAUSE_MS_MAX = 60000, MS_PER_S = 1000, NS_PER_MS = 1000000 };

struct router {
    uv_async_t answered;
    uv_thread_t thread;
    router_changed_fn *changed;
    void *context;

    /* The thread's own. */
    struct mapping_request request;
    struct mapping held;          /* The last that was granted, if any was. */
    struct upnp_gateway *gateway; /* That granted it. Null for NAT-PMP. */
    uint64_t held_until_ms;

    uv_mutex_t mutex; /* Guards the rest. */
    uv_cond_t stop_asked;
    bool stopping;
    struct mapping latest; /* Without a protocol until the first answer. */
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / NS_PER_MS;
}

/* Returns false, and early, once the router is to stop. */
static bool pause_for(struct router *router, uint64_t pause_ms)
{
    uint64_t until_ms = now_ms() + pause_ms;
    uv_mutex_lock(&router->mutex);
    for (uint64_t now; !router->stopping && (now = now_ms()) < until_ms;)
        (void)uv_cond_timedwait(&router->stop_asked, &router->mutex, (until_ms - now) * NS_PER_MS);
    bool goes_on = !router->stopping;
    uv_mutex_unlock(&router->mutex);
    return goes_on;
}

/* Takes `gateway`. Returns whether the mapping was granted. */
static bool hold(struct router *router, const struct mapping *mapping, struct upnp_gateway *gateway)
{
    bool is_granted = mapping->outcome == MAPPING_GRANTED;
    if (gateway != router->gateway)
        upnp_free(is_granted ? router->gateway : gateway);
    if (is_granted) {
        router->gateway = gateway;
        router->held = *mapping;
        router->held_until_ms = now_ms() + (uint64_t)mapping->lease_s * MS_PER_S;
        router->request.outside_port = mapping->outside.port;
    }
    return is_granted;
}

static struct mapping ask(struct router *router)
{
    if (router->gateway) {
        struct mapping renewed = upnp_map(router->gateway, &router->request);
        if (hold(router, &renewed, router->gateway))
            return renewed;
    }
    struct mapping by_nat_pmp = nat_pmp_map(&router->request);
    if (hold(router, &by_nat_pmp, NULL) || !pause_for(router, 0))
        return by_nat_pmp;
    struct upnp_gateway *gateway = upnp_discover();
    if (!gateway)
        return by_nat_pmp;
    struct mapping by_upnp = upnp_map(gateway, &router->request);
    hold(router, &by_upnp, gateway);
    return by_upnp.outcome > by_nat_pmp.outcome ? by_upnp : by_nat_pmp;
}

static void publish(struct router *router, const struct mapping *mapping)
{
    uv_mutex_lock(&router->mutex);
    const struct mapping *latest = &router->latest;
    bool is_news =
        !latest->protocol || latest->outcome != mapping->outcome ||
        !str_equal(latest->outside.host, mapping->outside.host) ||
        (mapping->outcome == MAPPING_GRANTED && latest->outside.port != mapping->outside.port);
    router->latest = *mapping;
    uv_mutex_unlock(&router->mutex);
    if (is_news)
        uv_async_send(&router->answered);
}

static uint64_t pause_after(const struct router *router, const struct mapping *mapping)
{
    bool has_lease =
        mapping->outcome == MAPPING_GRANTED && mapping->lease_s != MAPPING_LEASE_ENDLESS;
    int lease_s = has_lease ? mapping->lease_s : router->request.lease_s;
    uint64_t pause_ms = (uint64_t)lease_s * MS_PER_S / QUESTIONS_PER_LEASE;
    return pause_ms < PAUSE_MS_MAX ? pause_ms : PAUSE_MS_MAX;
}

static void give_back(struct router *router)
{
    int port = router->held.outside.port;
    if (router->gateway ? upnp_unmap(router->gateway, port)
                        : nat_pmp_unmap(router->request.inside.port))
        log_info("gave port %d back to the router", port);
    else if (router->held.lease_s == MAPPING_LEASE_ENDLESS)
        log_warning("the router did not take port %d back; remove it in the router's settings",
                    port);
    else
        log_warning("the router did not take port %d back; its lease runs out within %d seconds",
                    port, router->held.lease_s);
}

static void keep_mapped(void *argument)
{
    struct router *router = argument;
    /* The libraries take an interrupted call for a failure. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);

    struct mapping mapping;
    do {
        mapping = ask(router);
        /* Silence is no news while the lease lasts. */
        if (mapping.outcome > MAPPING_UNANSWERED || now_ms() >= router->held_until_ms)
            publish(router, &mapping);
    } while (pause_for(router, pause_after(router, &mapping)));

    if (router->held.outcome == MAPPING_GRANTED)
        give_back(router);
    upnp_free(router->gateway);
}

static void on_answered(uv_async_t *handle)
{
    struct router *router = CONTAINER_OF(handle, struct router, answered);
    uv_mutex_lock(&router->mutex);
    struct mapping mapping = router->latest;
    uv_mutex_unlock(&router->mutex);
    router->changed(router->context, &mapping);
}

static void on_closed(uv_handle_t *handle)
{
    struct router *router = CONTAINER_OF((uv_async_t *)handle, struct router, answered);
    uv_cond_destroy(&router->stop_asked);
    uv_mutex_destroy(&router->mutex);
    free(router);
}

struct router *router_start(uv_loop_t *loop, const struct mapping_request *request,
                            router_changed_fn *changed, void *context, struct failure *failure)
{
    struct router *router = mem_alloc(1, sizeof *router);
    *router = (struct router){.changed = changed, .context = context, .request = *request};
    /* These fail only for want of memory. */
    if (uv_mutex_init(&router->mutex) || uv_cond_init(&router->stop_asked) ||
        uv_async_init(loop, &router->answered, on_answered))
        abort();
    int status = uv_thread_create(&router->thread, keep_mapped, router);
    if (status == 0)
        return router;
    uv_close((uv_handle_t *)&router->answered, on_closed);
    failure_set(failure, "--share cannot start its thread: %s; close some programs",
                uv_strerror(status));
    return NULL;
}

void router_stop(struct router *router)
{
    uv_mutex_lock(&router->mutex);
    router->stopping = true;
    uv_cond_signal(&router->stop_asked);
    uv_mutex_unlock(&router->mutex);
    uv_thread_join(&router->thread);
    uv_close((uv_handle_t *)&router->answered, on_closed);
}
