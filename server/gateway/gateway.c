#include "server/gateway/gateway.h"

#include "common/base/mem.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/os/log.h"
#include "server/gateway/certificate.h"
#include "server/gateway/game_page.h"
#include "server/gateway/routes.h"

struct gateway {
    struct certificate *certificate;
    struct routes routes;
    struct visits visits;
};

static void on_http(void *context, const struct arrival *arrival)
{
    struct gateway *gateway = context;
    struct net *net = host_net(gateway->visits.host);
    visit_begin(&gateway->visits, arrival, socket_adopt(net, arrival->descriptor), false);
}

static void on_https(void *context, const struct arrival *arrival)
{
    struct gateway *gateway = context;
    struct net *net = host_net(gateway->visits.host);
    struct transport *tls = tls_wrap_with(net, certificate_context(gateway->certificate),
                                          socket_adopt(net, arrival->descriptor));
    visit_begin(&gateway->visits, arrival, tls, true);
}

static void answer(void *routes, struct visit *visit, const struct http_request *request)
{
    routes_answer(routes, visit, request);
}

struct gateway *gateway_start(const struct gateway_options *options, struct failure *failure)
{
    struct certificate *certificate = certificate_open(
        host_net(options->host), options->certificate, options->certificate_key, failure);
    if (!certificate)
        return NULL;
    struct gateway *gateway = mem_alloc(1, sizeof *gateway);
    *gateway = (struct gateway){
        .certificate = certificate,
        .routes = {.host = options->host,
                   .assets = options->web ? assets_new(options->page_files) : NULL,
                   .web = options->web},
        .visits = {.host = options->host, .answer = answer, .context = &gateway->routes}};
    LIST_INIT(&gateway->visits.all);
    host_route(options->host, PROTOCOL_HTTP, on_http, gateway);
    host_route(options->host, PROTOCOL_HTTPS, on_https, gateway);
    if (options->web && !game_page_exists(gateway->routes.assets))
        log_warning("this server was built without the browser client, so links work only in "
                    "the terminal client; " NO_BROWSER_CLIENT_CURE);
    return gateway;
}

void gateway_stop(struct gateway *gateway)
{
    host_route(gateway->visits.host, PROTOCOL_HTTP, NULL, NULL);
    host_route(gateway->visits.host, PROTOCOL_HTTPS, NULL, NULL);
    visits_abort_all(&gateway->visits);
    if (gateway->routes.assets)
        assets_free(gateway->routes.assets);
    certificate_free(gateway->certificate);
    free(gateway);
}

bool gateway_check_certificate(const char *certificate, const char *key, struct failure *failure)
{
    struct certificate *opened = certificate_open(NULL, certificate, key, failure);
    if (opened)
        certificate_free(opened);
    return opened != NULL;
}
