/* base64.h on OpenSSL. */
#include "common/text/base64.h"

#include <openssl/evp.h>
#include <string.h>

void base64_encode(const struct buf *bytes, struct buf *text)
{
    char *room = buf_reserve(text, (bytes->size + 2) / 3 * 4);
    int length =
        EVP_EncodeBlock((uint8_t *)room, (const uint8_t *)buf_text(bytes), (int)bytes->size);
    buf_resize(text, text->size + (size_t)length);
}

void base64_decode(const char *text, struct buf *bytes)
{
    size_t length = strlen(text);
    if (length == 0 || length % 4)
        return;
    int size =
        EVP_DecodeBlock((uint8_t *)buf_reserve(bytes, length), (const uint8_t *)text, (int)length);
    /* OpenSSL counts the padding as zero bytes. */
    size -= (text[length - 1] == '=') + (text[length - 2] == '=');
    buf_resize(bytes, bytes->size + (size > 0 ? (size_t)size : 0));
}
