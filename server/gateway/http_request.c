#include "server/gateway/http_request.h"

#include <strings.h>
#include <uv.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/network.h"

/* Each proxy appends to these lists, so only the last item is ours. A guest can write the rest. */
static const char *last_item(const struct http_head *head, const char *name)
{
    const char *list = http_head_field(head, name);
    if (!list)
        return NULL;
    const char *comma = strrchr(list, ',');
    return comma ? comma + 1 + strspn(comma + 1, " \t") : list;
}

/* In the form that a socket's own address has, so that one guest is never counted as two. */
static bool read_number(const char *text, struct address *address)
{
    struct address written;
    struct sockaddr_storage number;
    if (!address_parse(text, 0, &written, NULL) ||
        (uv_ip4_addr(written.host, written.port, (struct sockaddr_in *)&number) != 0 &&
         uv_ip6_addr(written.host, written.port, (struct sockaddr_in6 *)&number) != 0))
        return false;
    *address = address_from_socket((const struct sockaddr *)&number);
    return true;
}

static void identify(struct http_request *request, const struct http_peer *peer)
{
    const struct http_head *head = &request->head;
    const char *host = http_head_field(head, "host");
    struct origin *origin = &request->origin;
    *origin = (struct origin){.secure = peer->has_tls};
    request->guest = peer->address;
    if (peer->is_proxy) {
        const char *guest = last_item(head, "x-forwarded-for");
        const char *scheme = last_item(head, "x-forwarded-proto");
        const char *asked_host = last_item(head, "x-forwarded-host");
        if (guest)
            read_number(guest, &request->guest);
        if (guest || scheme)
            origin->secure =
                !scheme || str_equal_nocase(scheme, "https") || str_equal_nocase(scheme, "wss");
        if (asked_host)
            host = asked_host;
    }
    if (host)
        address_parse(host, origin->secure ? HTTPS_PORT : HTTP_PORT, &origin->address, NULL);
}

bool http_request_read(char *bytes, size_t size, const struct http_peer *peer,
                       struct http_request *request)
{
    const struct http_head *head = &request->head;
    if (!http_head_parse(bytes, size, &request->head) || head->words[1][0] != '/' ||
        (!str_equal(head->words[2], "HTTP/1.1") && !str_equal(head->words[2], "HTTP/1.0")))
        return false;
    request->method = head->words[0];
    request->target = head->words[1];
    request->path_length = strcspn(request->target, "?");
    identify(request, peer);
    return true;
}

bool http_request_is_for(const struct http_request *request, const char *path)
{
    return request->path_length == strlen(path) &&
           strncmp(request->target, path, request->path_length) == 0;
}

bool http_request_keeps_alive(const struct http_request *request)
{
    const struct http_head *head = &request->head;
    /* A body is never read, and must not be taken for the next request. */
    return str_equal(head->words[2], "HTTP/1.1") && !http_head_lists(head, "connection", "close") &&
           !http_head_field(head, "content-length") && !http_head_field(head, "transfer-encoding");
}

bool http_request_is_private(const struct http_request *request)
{
    return request->origin.secure || address_scope_of(request->guest.host) != SCOPE_INTERNET;
}

static bool address_equal(const struct address *a, const struct address *b)
{
    return a->port == b->port && str_equal(a->host, b->host);
}

bool http_request_is_same_origin(const struct http_request *request, const struct origin *link)
{
    const char *text = http_head_field(&request->head, "origin");
    struct origin page;
    if (!text || !origin_parse(text, &page, NULL))
        return !text;
    /* A proxy that we were not told of hides its HTTPS, and with it the port that Host implies. */
    struct address asked = request->origin.address;
    if (page.secure && !request->origin.secure && asked.port == HTTP_PORT)
        asked.port = HTTPS_PORT;
    return address_equal(&page.address, &asked) ||
           (page.secure == link->secure && address_equal(&page.address, &link->address));
}

bool http_request_has_own_host(const struct http_request *request, const struct origin *link)
{
    static const char *const private_endings[] = {".localhost", ".local", ".lan", ".internal",
                                                  ".arpa"};
    const char *host = request->origin.address.host;
    const char *ending = strrchr(host, '.');
    return request->origin.secure || !ending ||
           str_find(private_endings, COUNT_OF(private_endings), ending) >= 0 ||
           read_number(host, &(struct address){0}) || str_equal(host, link->address.host);
}

void http_request_code(const struct http_request *request, char code[static INVITE_CODE_BYTES])
{
    static const char scheme[] = "Bearer ";
    static const char key[] = "invite=";
    static const char cookie_key[] = "mischief_invite=";
    const char *cookies = http_head_field(&request->head, "cookie");
    const char *cookie = cookies ? strstr(cookies, cookie_key) : NULL;
    const char *found = cookie ? cookie + strlen(cookie_key) : "";
    const char *authorization = http_head_field(&request->head, "authorization");
    for (const char *at = request->target + request->path_length; *at; at += strcspn(at, "&"))
        if (strncmp(++at, key, strlen(key)) == 0)
            found = at + strlen(key);
    if (authorization && strncasecmp(authorization, scheme, strlen(scheme)) == 0)
        found = authorization + strlen(scheme);
    str_format(code, INVITE_CODE_BYTES, "%.*s", (int)strcspn(found, "&;"), found);
}
