#include "client/ui/state/run_recap.h"

#include "client/ui/draw/style.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/str.h"

void run_recap_ask(struct ui *ui)
{
    ui->recap->is_due = ui->recap->is_offered;
    if (ui->recap->is_due)
        ui_send(ui, &(struct request){.type = REQUEST_RECAP});
}

void run_recap_take_arrival(struct ui *ui, bool is_new_character, bool is_resumed)
{
    struct run_recap *recap = ui->recap;
    if (is_new_character) {
        recap_free(&recap->latest);
        recap->is_return =
            recap->is_offered && ui_is_playing(ui) && (is_resumed || ui->live.view.you.turn > 0);
        recap->is_due = recap->is_return;
    }
    if (recap->is_due) /* Perhaps of a connection that has since dropped. */
        run_recap_ask(ui);
}

static void tell_place(struct ui *ui)
{
    const struct view *view = &ui->live.view;
    struct buf text = {0};
    buf_format(&text, "Back on floor %d", view->floor);
    if (view->you.place[0])
        buf_format(&text, ", %s", view->you.place);
    if (view->you.cuts)
        buf_format(&text, ", on Budget Cuts %d", view->you.cuts);
    const char *lead = ", with";
    VEC_EACH (const struct thing, friend, &view->party) {
        buf_format(&text, "%s %s", lead, friend->name);
        bool is_active = !words_hold("away,down,dead,won", friend->state);
        if (!is_active)
            buf_format(&text, " (%s)", friend->state);
        else if (friend->floor != view->floor)
            buf_format(&text, " (floor %d)", friend->floor);
        lead = friend + 2 == view->party.at + view->party.count ? " and" : ",";
    }
    buf_add_text(&text, view->party.count ? "." : ", alone.");
    ui_tell(ui, INK_CYAN, buf_text(&text));
    buf_free(&text);
}

void run_recap_take(struct ui *ui, const struct recap *recap)
{
    if (ui->where == WHERE_LOBBY || recap->run != ui->live.view.run)
        return;
    ui->recap->is_due = false;
    recap_copy(&ui->recap->latest, recap);
    if (ui->recap->is_return) {
        message_log_add_earlier(&ui->live.log, INK_TEXT, recap->messages);
        tell_place(ui);
    }
    ui->recap->is_return = false;
    if (run_recap_ends_tutorial(ui))
        ui->presence->options.campaign[0] = '\0';
}

bool run_recap_ends_tutorial(const struct ui *ui)
{
    return ui->recap->latest.tutorial && ui->presence->score.won;
}
