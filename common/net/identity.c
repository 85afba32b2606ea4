#include "common/net/identity.h"

#include <string.h>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

/* Our clients ignore the dates. These suit any other client that does not. */
enum { DAYS_BEFORE = -2, DAYS_AFTER = 100 * 365 };

static const char subject[] = "Mischief";

static bool certify(X509 *certificate, EVP_PKEY *key)
{
    uint32_t serial;
    crypto_random(&serial, sizeof serial);
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial + UINT64_C(1)) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), DAYS_BEFORE, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), DAYS_AFTER, 0, NULL) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)subject, -1, -1,
                                      0) &&
           X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key) &&
           X509_sign(certificate, key, EVP_sha256());
}

bool identity_create(struct buf *identity, struct failure *failure)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    BIO *pem = BIO_new(BIO_s_mem());
    bool made = key && certificate && pem && certify(certificate, key) &&
                PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL) &&
                PEM_write_bio_X509(pem, certificate);
    if (made) {
        char *bytes = NULL;
        long size = BIO_get_mem_data(pem, &bytes);
        buf_add(identity, bytes, (size_t)size);
    }
    BIO_free(pem);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return made ||
           FAIL(failure, "OpenSSL cannot make a P-256 certificate; check its configuration");
}

bool identity_install(SSL_CTX *context, const void *identity, size_t size, struct failure *failure)
{
    BIO *pem = BIO_new_mem_buf(identity, (int)size);
    /* With no passphrase to try, OpenSSL would ask the terminal for one. */
    char passphrase[] = "";
    EVP_PKEY *key = pem ? PEM_read_bio_PrivateKey(pem, NULL, NULL, passphrase) : NULL;
    X509 *certificate = key ? PEM_read_bio_X509(pem, NULL, NULL, passphrase) : NULL;
    bool installed = certificate && SSL_CTX_use_cert_and_key(context, certificate, key, NULL, 1);
    X509_free(certificate);
    EVP_PKEY_free(key);
    BIO_free(pem);
    ERR_clear_error();
    return installed || FAIL(failure, "the server's certificate is damaged; restore a backup");
}

struct digest identity_fingerprint(const X509 *certificate)
{
    uint8_t *der = NULL;
    int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &der);
    if (size <= 0)
        abort();
    struct digest fingerprint = crypto_digest(der, (size_t)size);
    OPENSSL_free(der);
    return fingerprint;
}

bool identity_resembles(const X509 *certificate)
{
    char name[sizeof subject + 1] = "";
    X509_NAME_get_text_by_NID(X509_get_subject_name(certificate), NID_commonName, name,
                              sizeof name);
    return strcmp(name, subject) == 0;
}
