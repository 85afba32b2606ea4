/* What a request on the game's port asks, and who asks it. There is no I/O here. */
#pragma once

#include "common/net/invite.h"
#include "common/net/origin.h"
#include "common/net/transports/http_head.h"

enum { HTTP_REQUEST_BYTES_MAX = 16 << 10 };

/* What the connection itself tells. */
struct http_peer {
    struct address address;
    bool has_tls;
    bool is_proxy; /* Its X-Forwarded fields are believed. */
};

/* It points into the bytes that it was read from. */
struct http_request {
    struct http_head head;
    const char *method;
    const char *target; /* The path and any query, still percent-encoded. */
    size_t path_length;
    struct address guest; /* Behind a proxy, the address that it names. */
    /* Where the guest thinks that it is. The host is empty where it did not say. */
    struct origin origin;
};

/* Takes a whole head, and changes it. False where it is no request of HTTP/1. */
bool http_request_read(char *bytes, size_t size, const struct http_peer *peer,
                       struct http_request *request);

bool http_request_is_for(const struct http_request *request, const char *path);
/* Whether another request may follow on its connection. */
bool http_request_keeps_alive(const struct http_request *request);
/* Whether secrets may cross: by HTTPS, or with a guest on this machine, its network or a VPN. */
bool http_request_is_private(const struct http_request *request);
/* Whether it comes from no page at all, or from one of this server, whose links lead to `link`. */
bool http_request_is_same_origin(const struct http_request *request, const struct origin *link);
/* Whether its host is one that no other site can have made its own by DNS rebinding. */
bool http_request_has_own_host(const struct http_request *request, const struct origin *link);
/* The code in `Authorization: Bearer CODE`, `?invite=CODE` or the game's cookie, or "". */
void http_request_code(const struct http_request *request, char code[static INVITE_CODE_BYTES]);
