#include "server/host/sessions/notices.h"

#include "server/host/sessions/lobby.h"
#include "server/host/sessions/online.h"
#include "server/store/upkeep/notices.h"

static bool tell(void *online, int64_t account, const char *text)
{
    struct session *session = online_find(online, account);
    if (!session || !online_is_welcomed(session))
        return false;
    session_notice(session, "%s", text);
    return true;
}

void notices_greet(const struct session *session)
{
    const struct services *services = session->services;
    store_deliver_notices(services->store, session->account.id, tell, services->online);
}

void notices_post(const struct services *services, int64_t account, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    store_add_notice(services->store, account, buf_text(&text));
    buf_free(&text);

    struct session *session = online_find(services->online, account);
    if (session)
        notices_greet(session);
    if (session && lobby_has(session))
        lobby_send(session);
}
