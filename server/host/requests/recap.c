/* `recap`: the run so far, for a player who has come back to it or whose character has ended. */
#include "common/base/str.h"
#include "server/host/requests/handlers.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/lobby.h"

static void add_member(struct recap *recap, const struct character_info *info)
{
    struct recap_member *member = VEC_PUSH(&recap->party);
    *member = (struct recap_member){
        .level = info->level, .kills = info->kills, .set_ups = info->teamwork.set_ups};
    STR_COPY(member->name, info->name);
    STR_COPY(member->moment, *info->moment ? info->moment : "Attended.");
}

static void tell_of_next_rung(struct recap *recap, const struct run *run)
{
    const struct campaign *ladder = catalogue_default(run->shared->catalogue);
    int rung = run->stored.cuts;
    if (str_equal(run->stored.campaign, ladder->id) && rung < (int)ladder->cuts.count)
        STR_FORMAT(recap->opened, "Budget Cuts %d is open, in the lobby: %s.", rung + 1,
                   ladder->cuts.at[rung].name);
}

void recap_handle(struct session *session)
{
    const struct run *run = session->run;
    const struct campaign *campaign = run->content->campaign;
    struct character_info own = run_character(run, session->member);
    struct reply reply = {.type = REPLY_RECAP,
                          .recap = {.run = run->stored.id, .tutorial = campaign->is_tutorial}};
    struct recap *recap = &reply.recap;
    STR_COPY(recap->messages,
             progress_last_messages(&session->member->progress, sizeof recap->messages));
    lobby_list_cuts(&recap->cuts, campaign, run->stored.cuts);
    if (own.won && !session->watching)
        tell_of_next_rung(recap, run);

    add_member(recap, &own);
    for (size_t i = 0; i < sim_character_count(run->world); i++) {
        struct character_info other = sim_character_at(run->world, i);
        if (other.account != own.account && (other.took_part || other.connected))
            add_member(recap, &other);
    }
    session_reply(session, &reply);
    recap_free(recap);
}
