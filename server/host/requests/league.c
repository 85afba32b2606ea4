/* `league`, by which a player keeps their scores out of it; and `member`, by which another server
 * has the rest of its connection passed to this one's league. */
#include "server/league/league.h"
#include "server/host/requests/handlers.h"
#include "server/host/requests/login.h"
#include "server/host/sessions/league_news.h"
#include "server/store/league/outbox.h"

static void on_found(void *context, bool opts_out)
{
    struct session *session = context;
    if (connection_resume(session->connection))
        league_news_tell(session, opts_out);
}

void league_handle_choice(struct session *session)
{
    struct store *store = session->services->store;
    const struct request_league *request = &session->request.league;
    if (request->has_choice)
        store_set_opt_out(store, session->account.id, request->opts_out);
    connection_wait(session->connection);
    store_find_opt_out(store, session->account.id, on_found, session);
}

static void send_lines(void *connection, const struct buf *lines)
{
    connection_send(connection, 0, lines);
}

static void close_connection(void *connection)
{
    connection_close(connection);
}

struct league_call *league_handle_member(struct session *session)
{
    if (session->key) {
        session_refuse(session, "bad_message", "That is for servers, and you are logged in.");
        return NULL;
    }
    login_excuse(session);
    struct call_port port = {.send = send_lines,
                             .close = close_connection,
                             .context = session->connection,
                             .address = connection_peer(session->connection)->address.host};
    return call_begin(league_hub(session->services->league), &port);
}
