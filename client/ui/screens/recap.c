/* The whole recap of the player's run; or, from the lobby, a friend's Budget Cuts. */
#include "client/ui/panes/recap.h"
#include "client/ui/dialogs/pager.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/run_recap.h"

void recap_open(struct ui *ui)
{
    static const struct pager_text text = {"Recap", recap_write, ACTION_CHARACTER, false};
    if (!ui->recap->is_offered)
        return;
    run_recap_ask(ui);
    pager_open(ui, &text);
}

void recap_open_cuts(struct ui *ui, int rung)
{
    static const struct pager_text text = {"In that run", recap_write, ACTION_CHARACTER, false};
    const choice_list *ladder = &ui->presence->lobby.cuts;
    struct recap *recap = &ui->recap->latest;
    recap_free(recap);
    for (int i = 0; i < rung && i < (int)ladder->count; i++)
        *VEC_PUSH(&recap->cuts) = ladder->at[i];
    pager_open(ui, &text);
}
