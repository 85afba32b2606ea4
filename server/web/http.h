/* One request and its response, on a connection of libwebsockets. Private to the web. */
#pragma once

#include <libwebsockets.h>

#include "server/web/site.h"

enum { HTTP_HEAD_BYTES_MAX = 8192 };

/* A zeroed one has not begun. */
struct http_exchange {
    struct response response;
    size_t sent;
};

/* libwebsockets answers a link that is cut off within a `%` escape with a bare 403 of its own. So
 * this looks at what a socket has to read before that does, and answers such a request itself.
 * Returns whether it did. */
bool http_refuse_broken_link(int descriptor, const struct site *site);

/* These two return false when the connection is to be closed, as it is after every response. */
/* Works out the response, and sends its headers. */
bool http_begin(struct lws *connection, const struct site *site, const char *path, bool too_fast,
                struct http_exchange *exchange);
/* Sends more of the body. */
bool http_continue(struct lws *connection, struct http_exchange *exchange);
