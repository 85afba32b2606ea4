#include "server/host/sessions/game_over.h"

#include "common/base/str.h"
#include "common/os/log.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/daily_watch.h"
#include "server/host/sessions/lobby.h"
#include "server/host/sessions/online.h"

void game_over_tell(struct session *session, const struct score *score)
{
    if (session->told_score != score->id)
        session_reply(session, &(struct reply){.type = REPLY_OVER, .over = *score});
    session->told_score = score->id;
}

/* Whoever is in another run by now would take `over` for the end of that one. */
static bool should_hear(const struct session *session, int64_t run)
{
    return lobby_has(session) || (session->run && session->run->stored.id == run &&
                                  !session->watching && session->member->character.ended);
}

void game_over_announce(struct online *online, int64_t run, int64_t account,
                        const struct score *score)
{
    struct session *session = online_find(online, account);
    if (session && should_hear(session, run))
        game_over_tell(session, score);
    if (session && online_is_welcomed(session))
        daily_watch_explain(session, score);

    char outcome[LINE_BYTES];
    score_outcome(score, outcome, sizeof outcome);
    struct buf text = {0};
    if (score->won)
        buf_format(&text, "%s has won, with %d XP!", score->player, score->xp);
    else
        buf_format(&text, "%s ended on floor %d with %d XP. %s.", score->player, score->last_floor,
                   score->xp, outcome);
    bool leads = score->place == 1 && (score->won || score->xp > 0);
    if (leads && str_equal(score->board, "daily"))
        buf_format(&text, " That leads the daily tower of %s.", score->day);
    else if (leads)
        buf_format(&text, " That is a record on the %s board.", score->board);
    log_info("%s", buf_text(&text));
    online_announce(online, &text);
}
