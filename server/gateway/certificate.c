#include "server/gateway/certificate.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "common/base/mem.h"
#include "common/os/log.h"

/* It differs once the file, or the one that a symbolic link leads to, is changed or replaced. */
struct file_stamp {
    uint64_t inode;
    uint64_t size;
    uv_timespec_t changed_at;
};

struct certificate {
    SSL_CTX *context;
    const char *chain_path;
    const char *key_path;
    struct file_stamp stamps[2]; /* Of those two, when they were last tried. */
};

static int choose_http_1(SSL *session, const uint8_t **chosen, uint8_t *chosen_size,
                         const uint8_t *offered, unsigned offered_size, void *context)
{
    (void)session, (void)context;
    static const uint8_t ours[] = "\x08http/1.1\x08http/1.0";
    return SSL_select_next_proto((uint8_t **)chosen, chosen_size, ours, sizeof ours - 1, offered,
                                 offered_size) == OPENSSL_NPN_NEGOTIATED
               ? SSL_TLSEXT_ERR_OK
               : SSL_TLSEXT_ERR_ALERT_FATAL;
}

/* TLS 1.2 is for older phones and proxies, with only the ciphers that 1.3 kept. */
static SSL_CTX *new_context(struct failure *failure)
{
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());
    if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) ||
        !SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20") ||
        !SSL_CTX_set1_groups_list(context, "X25519:P-256:P-384") ||
        !SSL_CTX_set_num_tickets(context, 0)) {
        SSL_CTX_free(context);
        failure_set(failure, "OpenSSL cannot set up HTTPS; check its configuration");
        return NULL;
    }
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_alpn_select_cb(context, choose_http_1, NULL);
    /* With no passphrase to try, OpenSSL would ask the terminal for one. */
    SSL_CTX_set_default_passwd_cb_userdata(context, "");
    return context;
}

static bool is_readable(const char *flag, const char *path, struct failure *failure)
{
    return access(path, R_OK) == 0 ||
           FAIL(failure, "%s: cannot read %s: %s; check its name, and that this user may read it",
                flag, path, strerror(errno));
}

static bool use_files(SSL_CTX *context, const char *chain, const char *key, struct failure *failure)
{
    if (!is_readable("--certificate", chain, failure) ||
        !is_readable("--certificate-key", key, failure))
        return false;
    if (!SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM))
        return FAIL(failure,
                    "--certificate-key: %s holds no private key that can be used; give one in PEM "
                    "with no passphrase, such as privkey.pem",
                    key);
    if (!SSL_CTX_use_certificate_chain_file(context, chain))
        return FAIL(failure,
                    "--certificate: %s holds no certificate that can be used; give the whole chain "
                    "in PEM, such as fullchain.pem",
                    chain);
    return SSL_CTX_check_private_key(context) ||
           FAIL(failure,
                "--certificate-key: %s is not the key of %s; give the one that it was "
                "issued for",
                key, chain);
}

static bool load(struct certificate *certificate, struct failure *failure)
{
    SSL_CTX *context = new_context(failure);
    bool is_loaded =
        context && use_files(context, certificate->chain_path, certificate->key_path, failure);
    ERR_clear_error();
    SSL_CTX_free(is_loaded ? certificate->context : context);
    if (!is_loaded)
        return false;
    certificate->context = context;
    if (X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(context))) < 0)
        log_warning("the certificate in %s has expired, so browsers will warn of it; renew it",
                    certificate->chain_path);
    return true;
}

static struct file_stamp stamp_of(const char *path)
{
    uv_fs_t request;
    struct file_stamp stamp = {0};
    if (uv_fs_stat(NULL, &request, path, NULL) == 0)
        stamp = (struct file_stamp){request.statbuf.st_ino, request.statbuf.st_size,
                                    request.statbuf.st_ctim};
    uv_fs_req_cleanup(&request);
    return stamp;
}

/* Returns whether either file has changed. */
static bool update_stamps(struct certificate *certificate)
{
    struct file_stamp now[] = {stamp_of(certificate->chain_path), stamp_of(certificate->key_path)};
    bool has_changed = memcmp(now, certificate->stamps, sizeof now) != 0;
    memcpy(certificate->stamps, now, sizeof now);
    return has_changed;
}

static bool use_identity(struct certificate *certificate, const struct net *net,
                         struct failure *failure)
{
    const SSL_CTX *own = net_tls_context(net);
    certificate->context = new_context(failure);
    return certificate->context &&
           (SSL_CTX_use_cert_and_key(certificate->context, SSL_CTX_get0_certificate(own),
                                     SSL_CTX_get0_privatekey(own), NULL, 1) ||
            FAIL(failure, "OpenSSL refuses the server's certificate; check its configuration"));
}

struct certificate *certificate_open(const struct net *net, const char *chain_path,
                                     const char *key_path, struct failure *failure)
{
    struct certificate *certificate = mem_alloc(1, sizeof *certificate);
    *certificate = (struct certificate){.chain_path = chain_path, .key_path = key_path};
    if (chain_path)
        update_stamps(certificate);
    if (chain_path ? load(certificate, failure) : use_identity(certificate, net, failure))
        return certificate;
    certificate_free(certificate);
    return NULL;
}

void certificate_free(struct certificate *certificate)
{
    SSL_CTX_free(certificate->context);
    free(certificate);
}

SSL_CTX *certificate_context(struct certificate *certificate)
{
    struct failure failure;
    if (certificate->chain_path && update_stamps(certificate)) {
        if (load(certificate, &failure))
            log_info("reloaded the certificate from %s", certificate->chain_path);
        else
            log_warning("keeping the last certificate, since the new one does not load: %s",
                        failure.text);
    }
    return certificate->context;
}
