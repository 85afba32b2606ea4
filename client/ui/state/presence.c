#include "client/ui/state/presence.h"

#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/run_recap.h"
#include "client/ui/state/screen.h"
#include "common/base/str.h"

static bool begin_entering(struct ui *ui)
{
    if (ui->entering || ui->offline)
        return false;
    command_queue_flush(ui);
    ui->entering = true;
    return true;
}

void presence_new_run(struct ui *ui, const struct run_options *options)
{
    if (!begin_entering(ui))
        return;
    ui->presence->options = *options;
    ui->presence->options.again = false;
    ui->presence->founded = true;
    ui_send(ui, &(struct request){.type = REQUEST_NEW, .options = *options});
}

void presence_join(struct ui *ui, const char *player, int64_t run)
{
    if (!begin_entering(ui))
        return;
    ui->presence->founded &= run != 0 && run == ui->live.view.run;
    struct request request = {.type = REQUEST_JOIN, .join.run = run};
    STR_COPY(request.join.player, player);
    STR_COPY(request.join.kit, ui->presence->options.kit);
    ui_send(ui, &request);
}

void presence_watch(struct ui *ui, const char *player)
{
    if (!begin_entering(ui))
        return;
    STR_COPY(ui->presence->watched, player);
    ui_send_about(ui, REQUEST_WATCH, player);
}

void presence_enter_lobby(struct ui *ui)
{
    if (ui->presence->was_suggested)
        ui->presence->options.campaign[0] = '\0';
    ui->presence->was_suggested = false;
    ui->where = WHERE_LOBBY;
    game_free(&ui->live);
    screen_go_home(ui);
}

void presence_leave(struct ui *ui)
{
    if (ui->entering || ui->offline)
        return;
    command_queue_flush(ui);
    ui_send(ui, &(struct request){.type = REQUEST_LEAVE});
    presence_enter_lobby(ui);
}

void presence_play_again(struct ui *ui)
{
    struct run_options options = ui->presence->options;
    if (!ui->presence->founded) {
        const struct you *you = &ui->live.view.you;
        options = (struct run_options){0};
        STR_COPY(options.campaign, ui->presence->score.campaign);
        STR_COPY(options.mode, you->mode);
        options.cuts = you->cuts;
    }
    if (run_recap_ends_tutorial(ui))
        options.campaign[0] = '\0';
    if (!options.kit[0]) /* Else the server might deal another. */
        STR_COPY(options.kit, ui->live.view.you.kit);
    options.daily = false; /* There is one attempt a day. */
    options.again = true;
    presence_new_run(ui, &options);
}

void presence_play_on(struct ui *ui)
{
    if (ui->live.view.you.can_rejoin)
        presence_join(ui, "", ui->live.view.run);
    else if (game_living_friend(&ui->live))
        screen_go_home(ui);
    else
        presence_play_again(ui);
}

void presence_quit(struct ui *ui)
{
    if (ui->quitting)
        return;
    ui->quitting = true;
    command_queue_flush(ui);
    ui->port->quit(ui->port->context, NULL);
}
