/* `watch`: who may be watched, and by whom. */
#include <time.h>

#include "server/host/requests/handlers.h"
#include "server/host/runs/registry.h"
#include "server/host/sessions/participant.h"
#include "server/store/daily.h"

/* Every action of a player costs a line for each of these. */
enum { WATCHERS_MAX = 100 };

static bool would_spoil(const struct run *run, const struct session *session)
{
    const struct store_account *account = &session->account;
    struct daily_calendar calendar = store_calendar(session->services->store);
    int day = run->stored.daily_day;
    return !daily_is_closed(&calendar, day, time(NULL)) &&
           !(account->daily_day == day && account->daily_finished);
}

static void watch(struct session *session)
{
    const struct store_account *player = &session->lookup.named;
    struct run *run = runs_find(session->services->runs, player->last_run);
    struct member *member = run && run->world ? run_member(run, player->id) : NULL;
    if (player->id == session->account.id)
        session_refuse(session, "not_playing", "You cannot watch yourself. Name a friend.");
    else if (!member || !(member->player || run_character(run, member).present))
        session_refuse(session, "not_playing",
                       "%s is not playing just now. The lobby lists who is.", player->name);
    else if (run->stored.is_private)
        session_refuse(session, "private", "%s's run is private.", player->name);
    else if (would_spoil(run, session))
        session_refuse(session, "hidden",
                       "%s is in a daily tower that has yet to close. Finish your own attempt at "
                       "it to watch others.",
                       player->name);
    else if (member->watchers.count >= WATCHERS_MAX)
        session_refuse(session, "too_many", "%s has %d spectators already. Try again later.",
                       player->name, WATCHERS_MAX);
    else
        participant_watch(session, run, member);
}

void watch_handle(struct session *session)
{
    session_look_up(session, session->request.player, watch);
}
