#include "server/host/sessions/invites.h"

#include <string.h>
#include <time.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/net.h"
#include "server/host/connections/output.h"
#include "server/store/settings.h"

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

bool invites_read_code(const char *text, struct invite_code *code,
                       char secret[static SECRET_HEX_BYTES])
{
    if (!invite_code_parse(text, code, NULL))
        return false;
    crypto_to_hex(code->secret, sizeof code->secret, secret);
    return true;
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

struct pending_link {
    struct connection *connection;
    struct device_link link;
};

static void on_link_stored(void *context, const struct store_account_answer *answer)
{
    (void)answer;
    struct pending_link *pending = context;
    struct connection *connection = pending->connection;
    struct reply_link link = {pending->link.invite, (int64_t)time(NULL) + STORE_LINK_SECONDS};
    if (connection_resume(connection)) {
        output_reply(connection, &(struct reply){.type = REPLY_LINK, .link = link});
        if (!connection->account.id)
            connection_close(connection);
    }
    free(pending);
}

void invites_send_link(struct connection *connection, const char *name)
{
    struct pending_link *pending = mem_alloc(1, sizeof *pending);
    *pending = (struct pending_link){connection, invites_make_link(connection->host)};
    connection_wait(connection);
    store_change_account(connection->host->store, STORE_LINK, name, pending->link.secret,
                         on_link_stored, pending);
}

void invites_handle_link(struct connection *connection)
{
    invites_send_link(connection, connection->account.name);
}

static void tell_whose(struct connection *connection, const char *name)
{
    output_reply(connection, &(struct reply){.type = REPLY_WHOSE, .whose = name});
}

static void on_link_found(void *connection, const struct store_account_answer *answer)
{
    if (connection_resume(connection))
        tell_whose(connection, answer->account.name);
}

void invites_handle_whose(struct connection *connection)
{
    struct invite_code code;
    char secret[SECRET_HEX_BYTES];
    if (!invites_read_code(connection->request.invite, &code, secret) ||
        invites_accept(connection->host, &code)) {
        tell_whose(connection, "");
        return;
    }
    connection_wait(connection);
    store_find_link(connection->host->store, secret, on_link_found, connection);
}
