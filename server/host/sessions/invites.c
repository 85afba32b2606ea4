#include "server/host/sessions/invites.h"

#include "common/base/mem.h"
#include "server/store/settings.h"

static const char secret_key[] = "invite";

struct invites {
    struct store *store;
    struct invite current;
};

struct invites *invites_load(struct store *store, struct digest fingerprint)
{
    struct invites *invites = mem_alloc(1, sizeof *invites);
    struct invite_code *code = &invites->current.code;
    invites->store = store;
    code->fingerprint = fingerprint;
    const char *secret = store_setting(store, secret_key);
    if (!secret || !crypto_from_hex(secret, code->secret, sizeof code->secret))
        invites_rotate(invites);
    return invites;
}

void invites_free(struct invites *invites)
{
    free(invites);
}

void invites_set_address(struct invites *invites, const struct address *address)
{
    invites->current.address = *address;
}

const struct invite *invites_current(const struct invites *invites)
{
    return &invites->current;
}

void invites_rotate(struct invites *invites)
{
    struct invite_code *code = &invites->current.code;
    char hex[2 * sizeof code->secret + 1];
    crypto_random(code->secret, sizeof code->secret);
    crypto_to_hex(code->secret, sizeof code->secret, hex);
    store_set_setting(invites->store, secret_key, hex);
}

bool invites_accept(const struct invites *invites, const struct invite_code *code)
{
    return crypto_equal(code->secret, invites->current.code.secret, sizeof code->secret);
}

bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES])
{
    if (!invite_code_parse(text, code, NULL))
        return false;
    crypto_to_hex(code->secret, sizeof code->secret, secret);
    return true;
}

struct device_link invites_make_link(const struct invites *invites)
{
    struct device_link link;
    struct invite invite = invites->current;
    crypto_random(invite.code.secret, sizeof invite.code.secret);
    crypto_to_hex(invite.code.secret, sizeof invite.code.secret, link.secret);
    invite_format(&invite, link.invite);
    return link;
}
