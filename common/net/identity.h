/* A server's identity: a P-256 key and a self-signed certificate, as PEM text for the database.
 * It is secret. Nothing in the certificate matters but the public key. */
#pragma once

#include <openssl/types.h>

#include "common/base/buf.h"
#include "common/net/crypto.h"
#include "common/os/failure.h"

/* Appends a new identity. */
bool identity_create(struct buf *identity, struct failure *failure);

/* For net.c: makes `context` present the identity. */
bool identity_install(SSL_CTX *context, const void *identity, size_t size, struct failure *failure);

/* The SHA-256 of the certificate's public key, in DER (SubjectPublicKeyInfo). */
struct digest identity_fingerprint(const X509 *certificate);
/* Whether it has the subject that identity_create() gives. */
bool identity_resembles(const X509 *certificate);
