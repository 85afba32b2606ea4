/* Base 64 with padding. native/base64_openssl.c implements this header, and a browser can do so
 * with btoa() and atob(). */
#pragma once

#include "common/base/buf.h"

/* Each appends to its last argument. The second appends nothing unless the text is base 64. */
void base64_encode(const struct buf *bytes, struct buf *text);
void base64_decode(const char *text, struct buf *bytes);
