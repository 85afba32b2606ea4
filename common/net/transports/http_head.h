/* The head of an HTTP/1 request or response (RFC 9112): its first line and its fields. There is
 * just enough here to route a request and to open a WebSocket, and no body is ever read. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { HTTP_FIELDS_MAX = 100 };

/* It points into the bytes that it was parsed from. */
struct http_head {
    /* Method, target and version; or version, status and reason. */
    const char *words[3];
    struct http_field {
        const char *name;
        const char *value;
    } fields[HTTP_FIELDS_MAX];
    size_t field_count;
};

/* The size of the head at the start of `bytes`, with its blank line. 0 while it is not whole. */
size_t http_head_size(const char *bytes, size_t size);
/* Takes that many bytes, and changes them. It refuses control characters and folded lines. */
bool http_head_parse(char *bytes, size_t size, struct http_head *head);

/* The value of the last field of that name, or null. */
const char *http_head_field(const struct http_head *head, const char *name);
/* Whether a field of that name has `token` in its list, and not with a weight of zero. */
bool http_head_lists(const struct http_head *head, const char *name, const char *token);
