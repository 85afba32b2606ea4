/* `link` and `whose`: making the invite that adds a device to a name, and asking whose one
 * is, or whose the connection's proved key is. */
#include <time.h>

#include "common/base/mem.h"
#include "server/host/requests/handlers.h"
#include "server/host/requests/login_key.h"
#include "server/host/sessions/invites.h"

struct pending_link {
    struct session *session;
    struct device_link link;
};

static void on_link_stored(void *context, const struct store_account_answer *answer)
{
    struct pending_link *pending = context;
    struct session *session = pending->session;
    struct reply_link link = {pending->link.invite, (int64_t)time(NULL) + STORE_LINK_SECONDS};
    if (connection_resume(session->connection)) {
        if (answer->verdict == STORE_OK)
            session_reply(session, &(struct reply){.type = REPLY_LINK, .link = link});
        else
            session_refuse(session, "need_invite", KEY_ENDED_TEXT);
        if (!session->account.id)
            connection_close(session->connection);
    }
    free(pending);
}

void device_link_handle(struct session *session)
{
    struct pending_link *pending = mem_alloc(1, sizeof *pending);
    *pending = (struct pending_link){
        session, invites_make_link(session->services->invites, INVITE_FORM_PLAIN)};
    connection_wait(session->connection);
    store_make_link(session->services->store, session->key, pending->link.secret, on_link_stored,
                    pending);
}

static void tell_whose(struct session *session, const char *name)
{
    session_reply(session, &(struct reply){.type = REPLY_WHOSE, .whose = name});
}

static void on_key_found(void *context, const struct store_account_answer *answer)
{
    struct session *session = context;
    if (connection_resume(session->connection))
        tell_whose(session, answer->account.name);
}

static void tell_whose_key(struct session *session)
{
    const struct peer_identity *peer = connection_peer(session->connection);
    if (!*peer->proved_key) {
        tell_whose(session, "");
        return;
    }
    struct login_key key = login_key_of(peer, "");
    connection_wait(session->connection);
    store_find_key(session->services->store, key.text, on_key_found, session);
}

static void on_link_found(void *context, const struct store_account_answer *answer)
{
    struct session *session = context;
    if (!connection_resume(session->connection))
        return;
    if (answer->account.id)
        tell_whose(session, answer->account.name);
    else
        tell_whose_key(session);
}

void device_link_handle_whose(struct session *session)
{
    struct invite_code code;
    char secret[SECRET_HEX_BYTES];
    if (!invites_read_code(session->request.invite, &code, secret) ||
        invites_accept(session->services->invites, &code)) {
        tell_whose_key(session);
        return;
    }
    connection_wait(session->connection);
    store_find_link(session->services->store, secret, on_link_found, session);
}
