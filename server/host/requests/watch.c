#include "server/host/requests/watch.h"

#include <time.h>

#include "server/host/connections/output.h"
#include "server/host/sessions/lookup.h"
#include "server/host/sessions/participant.h"
#include "server/store/settings.h"

/* Every action of a player costs a line for each of these. */
enum { WATCHERS_MAX = 100 };

static bool would_spoil(const struct run *run, const struct store_account *account)
{
    int day = run->stored.daily_day;
    return day == store_day(time(NULL)) && !(account->daily_day == day && account->daily_finished);
}

static void watch(struct connection *connection)
{
    const struct store_account *player = &connection->named;
    struct run *run = id_map_get(&connection->host->runs, player->last_run);
    struct member *member = run && run->world ? run_member(run, player->id) : NULL;
    if (player->id == connection->account.id)
        output_refuse(connection, "not_playing", "You cannot watch yourself. Name a friend.");
    else if (!member || !(member->player || run_character(run, member).present))
        output_refuse(connection, "not_playing",
                      "%s is not playing just now. The lobby lists who is.", player->name);
    else if (run->stored.is_private)
        output_refuse(connection, "private", "%s's run is private.", player->name);
    else if (would_spoil(run, &connection->account))
        output_refuse(connection, "hidden",
                      "%s is in today's daily tower. Finish your own attempt to watch others.",
                      player->name);
    else if (member->watchers.count >= WATCHERS_MAX)
        output_refuse(connection, "too_many", "%s has %d spectators already. Try again later.",
                      player->name, WATCHERS_MAX);
    else
        participant_watch(connection, run, member);
}

void watch_handle(struct connection *connection)
{
    lookup_begin(connection, connection->request.player, watch);
}
