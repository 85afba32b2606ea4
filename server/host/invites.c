#include "server/host/invites.h"

#include <string.h>

#include "common/net/identity.h"
#include "common/net/net.h"

static const char identity_key[] = "identity";
static const char secret_key[] = "invite";

bool invites_load(struct host *host, struct failure *failure)
{
    if (!store_setting(host->store, identity_key)) {
        struct buf made = {0};
        bool is_made = identity_create(&made, failure);
        if (is_made)
            store_set_setting(host->store, identity_key, buf_text(&made));
        buf_free(&made);
        if (!is_made)
            return false;
    }
    const char *identity = store_setting(host->store, identity_key);
    host->net = net_new_server(host->loop, identity, strlen(identity), failure);
    if (!host->net)
        return false;

    struct invite_code *code = &host->invite.code;
    code->fingerprint = net_fingerprint(host->net);
    const char *secret = store_setting(host->store, secret_key);
    if (!secret || !crypto_from_hex(secret, code->secret, sizeof code->secret))
        invites_rotate(host);
    return true;
}

void invites_rotate(struct host *host)
{
    struct invite_code *code = &host->invite.code;
    char hex[2 * sizeof code->secret + 1];
    crypto_random(code->secret, sizeof code->secret);
    crypto_to_hex(code->secret, sizeof code->secret, hex);
    store_set_setting(host->store, secret_key, hex);
}

bool invites_accept(const struct host *host, const struct invite_code *code)
{
    return crypto_equal(code->secret, host->invite.code.secret, sizeof code->secret);
}

struct device_link invites_make_link(const struct host *host)
{
    struct device_link link;
    struct invite invite = host->invite;
    crypto_random(invite.code.secret, sizeof invite.code.secret);
    crypto_to_hex(invite.code.secret, sizeof invite.code.secret, link.secret);
    invite_format(&invite, link.invite);
    return link;
}
