#include "server/host/sessions/league_news.h"

#include "common/base/mem.h"
#include "server/host/sessions/online.h"
#include "server/store/league/outbox.h"
#include "server/store/league/role.h"

/* It does not keep the session waiting, so that may be gone by the answer. */
struct addressee {
    const struct services *services;
    int64_t account;
};

void league_news_tell(struct session *session, bool opts_out)
{
    const char *name = store_league_name(session->services->store);
    session_reply(session, &(struct reply){.type = REPLY_LEAGUE, .league = {name, opts_out}});
}

static void on_found(void *context, bool opts_out)
{
    struct addressee *addressee = context;
    struct session *session = online_find(addressee->services->online, addressee->account);
    if (session && online_is_welcomed(session))
        league_news_tell(session, opts_out);
    free(addressee);
}

static void look_up(const struct session *session)
{
    struct addressee addressee = {session->services, session->account.id};
    store_find_opt_out(session->services->store, addressee.account, on_found,
                       mem_clone(&addressee, sizeof addressee));
}

void league_news_greet(const struct session *session)
{
    if (store_league_role(session->services->store) != STORE_NO_LEAGUE)
        look_up(session);
}

void league_news_tell_everyone(const struct services *services)
{
    for (struct session *each = online_newest(services->online); each; each = online_next(each))
        look_up(each);
}
