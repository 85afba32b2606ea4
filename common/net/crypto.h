/* Secrets and digests, from OpenSSL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIGEST_BYTES = 32, DIGEST_HEX_BYTES = 2 * DIGEST_BYTES + 1 };

/* A SHA-256. A server's fingerprint is the digest of its public key. */
struct digest {
    uint8_t bytes[DIGEST_BYTES];
};

struct digest crypto_digest(const void *bytes, size_t size);

/* From the system's secure source. Aborts if there is none. */
void crypto_random(void *bytes, size_t size);

/* In a time that does not depend on the bytes. */
bool crypto_equal(const void *a, const void *b, size_t size);

/* Writes 2 * `size` lower-case digits and a NUL. */
void crypto_to_hex(const void *bytes, size_t size, char *hex);
/* Accepts exactly 2 * `size` digits, in either case. */
bool crypto_from_hex(const char *hex, void *bytes, size_t size);
