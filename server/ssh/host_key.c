#include "server/ssh/host_key.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/store/settings.h"
#include "server/store/store.h"

static bool create(struct store *store, struct failure *failure)
{
    ssh_key key = NULL;
    char *text = NULL;
    bool is_made = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                   ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text) == SSH_OK;
    if (is_made)
        store_set_setting(store, STORE_SSH_HOST_KEY, text);
    ssh_string_free_char(text);
    ssh_key_free(key);
    return is_made ? store_flush(store, failure)
                   : FAIL(failure, "libssh cannot make an Ed25519 host key; start with --ssh off");
}

/* So that a host can tell friends what their client should show at its first visit. */
static void log_fingerprint(ssh_key key)
{
    unsigned char *hash = NULL;
    size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return;
    char *text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size);
    if (text)
        log_info("the SSH host key is %s", text);
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
}

static bool configure(ssh_bind bind)
{
    /* Curves only: one large Diffie-Hellman group would hold up every guest for many milliseconds.
     */
    static const char exchanges[] =
        "curve25519-sha256,curve25519-sha256@libssh.org,ecdh-sha2-nistp256";
    return ssh_bind_options_set(bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false}) == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_BANNER, "Mischief") == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_KEY_EXCHANGE, exchanges) == SSH_OK;
}

ssh_bind host_key_bind(struct store *store, struct failure *failure)
{
    if (!*store_setting_text(store, STORE_SSH_HOST_KEY) && !create(store, failure))
        return NULL;
    ssh_key key = NULL;
    if (ssh_pki_import_privkey_base64(store_setting(store, STORE_SSH_HOST_KEY), "", NULL, NULL,
                                      &key) != SSH_OK) {
        failure_set(failure, "the SSH host key is damaged; restore a backup, or use --ssh off");
        return NULL;
    }
    log_fingerprint(key);
    ssh_bind bind = ssh_bind_new();
    /* The last step hands the key over. */
    if (bind && configure(bind) &&
        ssh_bind_options_set(bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK)
        return bind;
    failure_set(failure, "libssh cannot be set up (%s); start with --ssh off",
                bind ? ssh_get_error(bind) : "out of memory");
    ssh_bind_free(bind);
    ssh_key_free(key);
    return NULL;
}
