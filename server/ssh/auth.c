#include "server/ssh/auth.h"

#include "common/base/str.h"

enum {
    METHODS = SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE,
    /* An agent may hold many keys. Past half of this, the next one offered is taken. */
    REQUESTS_MAX = 40,
};

static enum auth_step ask_for_another(ssh_message request)
{
    ssh_message_auth_set_methods(request, METHODS);
    ssh_message_reply_default(request);
    return AUTH_GOES_ON;
}

/* A certificate is passed over for the key inside it, which outlasts its renewals. */
static bool read_fingerprint(ssh_key key, char fingerprint[static PEER_KEY_BYTES_MAX])
{
    const char *type = ssh_key_type_to_char(ssh_key_type(key));
    unsigned char *hash = NULL;
    size_t size = 0;
    if (!type || strstr(type, "-cert-") ||
        ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return false;
    char *text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size);
    bool is_read = text && str_copy(fingerprint, PEER_KEY_BYTES_MAX, text);
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
    return is_read;
}

enum auth_step auth_take(struct auth *auth, ssh_message request)
{
    if (++auth->request_count > REQUESTS_MAX)
        return AUTH_TOO_LONG;
    const char *user = ssh_message_auth_user(request);
    struct invite_code code;
    if (!user || !invite_secret_parse(user, &code) || !STR_COPY(auth->code, user))
        auth->code[0] = '\0';
    auth->key[0] = '\0';

    /* A client tries `none` first and keyboard-interactive last, so only that means "no key". */
    if (ssh_message_subtype(request) == SSH_AUTH_METHOD_INTERACTIVE)
        return AUTH_NEEDS_STANDING;
    if (ssh_message_subtype(request) != SSH_AUTH_METHOD_PUBLICKEY)
        return ask_for_another(request);
    enum ssh_publickey_state_e state = ssh_message_auth_publickey_state(request);
    bool is_usable = (state == SSH_PUBLICKEY_STATE_NONE || state == SSH_PUBLICKEY_STATE_VALID) &&
                     read_fingerprint(ssh_message_auth_pubkey(request), auth->key);
    return is_usable ? AUTH_NEEDS_STANDING : ask_for_another(request);
}

/* A guest with several keys may be known by any of them, but a refused key is not offered again,
 * and a newcomer must get in with one. Told of a partial success, OpenSSH goes on to its next key
 * and in the end comes round to the first. Other clients do not, so their first key is taken. */
static bool waits_for_known_key(struct auth *auth, ssh_session session)
{
    const char *banner = ssh_get_clientbanner(session);
    if (str_equal(auth->key, auth->first_key) || auth->request_count > REQUESTS_MAX / 2)
        auth->has_seen_all_keys = true;
    if (!*auth->first_key)
        STR_COPY(auth->first_key, auth->key);
    return !auth->standing.is_known && !auth->has_seen_all_keys && banner &&
           strstr(banner, "-OpenSSH");
}

enum auth_step auth_answer(struct auth *auth, ssh_session session, ssh_message request)
{
    /* A client first asks whether a key would do, and only then signs with it. */
    bool is_offer =
        *auth->key && ssh_message_auth_publickey_state(request) != SSH_PUBLICKEY_STATE_VALID;
    if (!is_offer) {
        ssh_message_auth_reply_success(request, false);
        return AUTH_DONE;
    }
    if (waits_for_known_key(auth, session)) {
        ssh_message_auth_set_methods(request, METHODS);
        ssh_message_auth_reply_success(request, true);
    } else {
        ssh_message_auth_reply_pk_ok_simple(request);
    }
    return AUTH_GOES_ON;
}
