#include "server/host/sessions/invites.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/settings.h"

static const char secret_key[] = "invite";

struct invites {
    struct store *store;
    struct invite current;
    bool has_certificate;
    bool has_link_origin;
    struct origin link_origin;
};

struct invites *invites_load(struct store *store, struct digest fingerprint,
                             const struct host_options *options)
{
    struct invites *invites = mem_alloc(1, sizeof *invites);
    struct invite_code *code = &invites->current.code;
    invites->store = store;
    invites->has_certificate = options->has_certificate;
    invites->has_link_origin =
        options->link_origin && origin_parse(options->link_origin, &invites->link_origin, NULL);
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

void invites_set_link_origin(struct invites *invites, const struct origin *origin)
{
    invites->has_link_origin = origin != NULL;
    if (origin)
        invites->link_origin = *origin;
}

bool invites_has_link_origin(const struct invites *invites)
{
    return invites->has_link_origin;
}

struct origin invites_link_origin(const struct invites *invites)
{
    if (invites->has_link_origin)
        return invites->link_origin;
    const struct address *address = &invites->current.address;
    bool is_near =
        address_scope_of(address->host) != SCOPE_INTERNET || str_equal(address->host, "localhost");
    return (struct origin){.secure = invites->has_certificate || !is_near, .address = *address};
}

bool invites_link_is_self_signed(const struct invites *invites)
{
    return !invites->has_link_origin && !invites->has_certificate &&
           invites_link_origin(invites).secure;
}

char *invites_write(const struct invites *invites, const struct invite_code *code,
                    enum invite_form form, char text[static INVITE_TEXT_BYTES_MAX])
{
    const struct address *address = &invites->current.address;
    if (form == INVITE_FORM_PLAIN)
        return invite_format(&(struct invite){.address = *address, .code = *code}, text);

    char code_text[INVITE_CODE_BYTES];
    if (form == INVITE_FORM_LINK)
        invite_code_format(code, code_text);
    else
        invite_secret_format(code, code_text);
    char origin_text[ORIGIN_TEXT_BYTES_MAX];
    struct origin origin = invites_link_origin(invites);
    if (form == INVITE_FORM_SSH)
        str_format(text, INVITE_TEXT_BYTES_MAX, "ssh -p %d %s@%s", address->port, code_text,
                   address->host);
    else
        str_format(text, INVITE_TEXT_BYTES_MAX, "%s/#%s", origin_format(&origin, origin_text),
                   code_text);
    return text;
}

void invites_rotate(struct invites *invites)
{
    struct invite_code *code = &invites->current.code;
    char hex[2 * sizeof code->secret + 1];
    crypto_random(code->secret, sizeof code->secret);
    crypto_to_hex(code->secret, sizeof code->secret, hex);
    store_set_setting(invites->store, secret_key, hex);
}

void invites_replace(struct invites *invites, struct digest fingerprint)
{
    invites->current.code.fingerprint = fingerprint;
    invites_rotate(invites);
}

bool invites_accept(const struct invites *invites, const struct invite_code *code)
{
    return crypto_equal(code->secret, invites->current.code.secret, sizeof code->secret);
}

bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES])
{
    if (!invite_secret_parse(text, code))
        return false;
    crypto_to_hex(code->secret, sizeof code->secret, secret);
    return true;
}

struct device_link invites_make_link(const struct invites *invites, enum invite_form form)
{
    struct device_link link = {.code = invites->current.code};
    crypto_random(link.code.secret, sizeof link.code.secret);
    crypto_to_hex(link.code.secret, sizeof link.code.secret, link.secret);
    invites_write(invites, &link.code, form, link.invite);
    return link;
}
