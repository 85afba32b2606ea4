#include "server/gateway/routes.h"

#include "common/base/str.h"
#include "common/net/transports/tls.h"
#include "common/proto/reply.h"
#include "server/gateway/game_page.h"

#define FORBIDDEN "403 Forbidden"
#define NOT_FOUND "404 Not Found"
#define UNAVAILABLE "503 Service Unavailable"

/* With no invite to ask for, a site that points its own name at this address could play. */
#define UNKNOWN_HOST                                                                               \
    "This open server does not know that name. Use its address in numbers, or ask the host to "    \
    "give the name to --public-address."

/* Refuses the request unless it opens a WebSocket. */
static bool check_handshake(struct visit *visit, const struct http_request *request,
                            char accept[static WEBSOCKET_ACCEPT_BYTES])
{
    const struct http_head *head = &request->head;
    const char *key = http_head_field(head, "sec-websocket-key");
    if (str_equal(request->method, "GET") && http_head_lists(head, "upgrade", "websocket") &&
        http_head_lists(head, "connection", "upgrade") &&
        http_head_lists(head, "sec-websocket-version", "13") && key &&
        websocket_accept_key(key, accept))
        return true;
    visit_refuse(visit, "400 Bad Request",
                 "This path is for a WebSocket of version 13. A proxy on the way must pass on the "
                 "Upgrade and Connection headers.");
    return false;
}

static void adopt(const struct routes *routes, struct transport *transport,
                  const struct http_request *request, enum way_in way_in)
{
    host_adopt(routes->host, transport,
               &(struct peer_identity){.address = request->guest, .way_in = way_in});
}

/* A page cannot see why an upgrade was refused, so this is said inside the WebSocket. */
static void refuse_plain_play(struct transport *websocket)
{
    static const struct reply bye = {
        .type = REPLY_BYE,
        .bye = {"insecure",
                "Plain HTTP would show your key to anyone on the way. Open your link with "
                "https:// in place of http://.",
                false}};
    struct buf line = {0};
    reply_write(&line, &bye);
    websocket_dismiss(websocket, line.bytes, line.size);
    buf_free(&line);
}

static void serve_play(const struct routes *routes, struct visit *visit,
                       const struct http_request *request)
{
    struct origin link = host_link_origin(routes->host);
    char accept[WEBSOCKET_ACCEPT_BYTES];
    if (!check_handshake(visit, request, accept))
        return;
    if (!http_request_is_same_origin(request, &link))
        visit_refuse(visit, FORBIDDEN,
                     "Only this server's own page may play here. Behind a proxy, the host must "
                     "give --public-address https://NAME.");
    else if (host_options(routes->host)->open && !http_request_has_own_host(request, &link))
        visit_refuse(visit, FORBIDDEN, UNKNOWN_HOST);
    else if (!http_request_is_private(request))
        refuse_plain_play(visit_upgrade(visit, accept, WEBSOCKET_TEXT));
    else
        adopt(routes, visit_upgrade(visit, accept, WEBSOCKET_TEXT), request, WAY_IN_WEBSOCKET);
}

/* It carries the game's own TLS, so plain HTTP shows nothing. Only pages send an origin. */
static void serve_tunnel(const struct routes *routes, struct visit *visit,
                         const struct http_request *request)
{
    char accept[WEBSOCKET_ACCEPT_BYTES];
    if (!check_handshake(visit, request, accept))
        return;
    if (http_head_field(&request->head, "origin")) {
        visit_refuse(visit, FORBIDDEN, "This path is for the terminal client, and not for pages.");
        return;
    }
    struct transport *websocket = visit_upgrade(visit, accept, WEBSOCKET_BINARY);
    adopt(routes, tls_wrap(host_net(routes->host), websocket), request, WAY_IN_TLS_IN_WEBSOCKET);
}

static void serve_site(const struct routes *routes, struct visit *visit,
                       const struct http_request *request)
{
    char code[INVITE_CODE_BYTES];
    http_request_code(request, code);
    struct web_visitor visitor = {.address = request->guest.host,
                                  .is_invited = host_accepts_code(routes->host, code),
                                  .has_game = game_page_exists(routes->assets)};
    int descriptor = web_connect(routes->web, &visitor);
    if (descriptor < 0)
        visit_refuse(visit, UNAVAILABLE, "The server is too busy. Try again in a minute.");
    else
        visit_relay(visit, descriptor);
}

static void serve_game_page(const struct routes *routes, struct visit *visit,
                            const struct http_request *request)
{
    struct origin link = host_link_origin(routes->host);
    if (!game_page_exists(routes->assets))
        visit_refuse(visit, UNAVAILABLE,
                     "This server was built without the browser client. Give this same link to "
                     "the terminal client, or ask the host to " NO_BROWSER_CLIENT_CURE
                     ". The leaderboard is at /scores.");
    else if (!http_request_is_private(request))
        game_page_refuse_plain(visit, request, &link);
    else if (host_options(routes->host)->open && !http_request_has_own_host(request, &link))
        visit_refuse(visit, FORBIDDEN, UNKNOWN_HOST);
    else
        game_page_serve(routes->assets, visit, request);
}

/* The page keeps its keys under this, so that none outlives the server's own. */
static void serve_fingerprint(const struct routes *routes, struct visit *visit)
{
    char hex[DIGEST_HEX_BYTES];
    crypto_to_hex(host_invite(routes->host).code.fingerprint.bytes, DIGEST_BYTES, hex);
    visit_respond(visit, &(struct http_response){.status = "200 OK",
                                                 .type = "text/plain",
                                                 .fields = "cache-control: no-store\r\n",
                                                 .body = hex,
                                                 .size = sizeof hex - 1});
}

/* A WebSocket that finds no room is told so by the host, in the protocol. */
void routes_answer(const struct routes *routes, struct visit *visit,
                   const struct http_request *request)
{
    if (http_request_is_for(request, "/tunnel"))
        serve_tunnel(routes, visit, request);
    else if (!routes->web)
        visit_refuse(visit, NOT_FOUND,
                     "The host has turned browsers off. Give this same link to the terminal "
                     "client, or ask the host to start the server without --browser off.");
    else if (http_request_is_for(request, "/play"))
        serve_play(routes, visit, request);
    else if (visit_is_turned_away(visit))
        visit_refuse(visit, UNAVAILABLE,
                     "The server has no room for another connection from your address just now. "
                     "Close one, or try again in a minute.");
    else if (game_page_is_meant(request) && http_request_is_for(request, "/client/fingerprint"))
        serve_fingerprint(routes, visit);
    else if (game_page_is_meant(request))
        serve_game_page(routes, visit, request);
    else
        serve_site(routes, visit, request);
}
