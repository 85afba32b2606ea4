/* The half of common/text/base64.h that a client uses, on the browser's atob(). */
#include "common/text/base64.h"

#include <string.h>

#include "client/browser/page.h"

void base64_decode(const char *text, struct buf *bytes)
{
    size_t size = page_base64_decode(text, buf_reserve(bytes, strlen(text)));
    buf_resize(bytes, bytes->size + size);
}
