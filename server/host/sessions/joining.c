#include "server/host/sessions/joining.h"

#include <time.h>

#include "common/base/str.h"
#include "server/host/limits/character_limit.h"
#include "server/host/sessions/daily_watch.h"
#include "server/host/sessions/participant.h"
#include "server/store/daily.h"

struct refusal joining_check_newcomer(const struct session *session, int daily_day)
{
    struct daily_calendar calendar = store_calendar(session->services->store);
    if (daily_day && daily_day != daily_today(&calendar, time(NULL)))
        return (struct refusal){"daily_closed", "That daily tower's day is over. Play today's."};
    if (daily_day && session->account.daily_day == daily_day && !session->account.daily_finished)
        return (struct refusal){"daily_done", "Your one attempt at today's tower is under way. "
                                              "Go back to it from the lobby."};
    if (daily_day && session->account.daily_day >= daily_day) {
        struct refusal done = {.code = "daily_done"};
        char wait[WORD_BYTES];
        STR_FORMAT(
            done.text, "You have had your one attempt at today's tower. The next opens in %s.",
            daily_watch_write_wait(daily_turns(&calendar, session->account.daily_day), wait));
        return done;
    }
    /* Trying a draft in a local game leaves a run behind after each edit. */
    if (session->lookup.unfinished.count >= UNFINISHED_RUNS_MAX &&
        !session->services->options->local)
        return (struct refusal){"too_many_runs",
                                "You have 8 unfinished runs, which is the most. Join one from the "
                                "lobby, and finish it or give up."};
    const struct services *services = session->services;
    if (!character_limit_allows(services->character_limit, session->account.id,
                                connection_usage(session->connection), uv_now(services->loop)))
        return (struct refusal){"too_fast", "That is a lot of new characters in a short time. "
                                            "Wait a few seconds, and try again."};
    return (struct refusal){0};
}

struct refusal joining_try(struct session *session, struct run *run, const char *kit,
                           int64_t beside)
{
    if (run->stored.is_private && !run_is_admitted(run, session->account.id))
        return (struct refusal){"private", "That run is private. Ask a member to admit you."};

    const struct member *member = run_member(run, session->account.id);
    if (!member || member->character.ended) {
        /* A recruit is unranked, so one of the dead needs no second attempt to come back. */
        struct refusal refusal =
            joining_check_newcomer(session, member ? 0 : run->stored.daily_day);
        if (refusal.code)
            return refusal;
    }
    struct outcome outcome = participant_join(session, run, kit, beside);
    struct refusal refusal = {.code = outcome.refused};
    if (refusal.code)
        STR_COPY(refusal.text, outcome.refusal_text);
    return refusal;
}
