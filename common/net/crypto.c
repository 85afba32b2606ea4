#include "common/net/crypto.h"

#include <stdlib.h>
#include <string.h>

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <uv.h>

struct digest crypto_digest(const void *bytes, size_t size)
{
    struct digest digest;
    if (!SHA256(bytes, size, digest.bytes))
        abort();
    return digest;
}

void crypto_random(void *bytes, size_t size)
{
    /* Not OpenSSL's generator, which would cost a client that needs no TLS a megabyte to set up. */
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0)
        abort();
}

bool crypto_equal(const void *a, const void *b, size_t size)
{
    return CRYPTO_memcmp(a, b, size) == 0;
}

void crypto_to_hex(const void *bytes, size_t size, char *hex)
{
    static const char digits[] = "0123456789abcdef";
    for (const uint8_t *byte = bytes; size--; byte++) {
        *hex++ = digits[*byte >> 4];
        *hex++ = digits[*byte & 0xf];
    }
    *hex = '\0';
}

bool crypto_from_hex(const char *hex, void *bytes, size_t size)
{
    if (strlen(hex) != 2 * size)
        return false;
    for (uint8_t *byte = bytes; size--; byte++) {
        int high = OPENSSL_hexchar2int((unsigned char)*hex++);
        int low = OPENSSL_hexchar2int((unsigned char)*hex++);
        if (high < 0 || low < 0)
            return false;
        *byte = (uint8_t)(high << 4 | low);
    }
    return true;
}
