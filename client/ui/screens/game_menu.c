/* The ways out of a run. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/own_pass.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/run_recap.h"

enum choice {
    CHOICE_HELP,
    CHOICE_SCORES,
    CHOICE_RECAP,
    CHOICE_PASS,
    CHOICE_LEAGUE,
    CHOICE_AGAIN,
    CHOICE_LEAVE,
    CHOICE_GIVE_UP,
    CHOICE_QUIT
};

static void give_up(struct ui *ui, const struct menu_entry *entry)
{
    (void)entry;
    command_queue_add(ui, (struct command){.kind = COMMAND_GIVE_UP});
}

static void choose(struct ui *ui, const struct menu_entry *entry)
{
    switch ((enum choice)entry->value) {
    case CHOICE_HELP:
        help_open(ui);
        break;
    case CHOICE_SCORES:
        leaderboard_open(ui);
        break;
    case CHOICE_RECAP:
        recap_open(ui);
        break;
    case CHOICE_PASS:
        pass_open(ui);
        break;
    case CHOICE_LEAGUE:
        league_menu_open(ui);
        break;
    case CHOICE_AGAIN:
        presence_play_again(ui);
        break;
    case CHOICE_LEAVE:
        presence_leave(ui);
        break;
    case CHOICE_GIVE_UP:
        menu_confirm(ui, "Give up?", "This ends your character for good, with a score.",
                     "Yes, give up", give_up);
        break;
    case CHOICE_QUIT:
        presence_quit(ui);
        break;
    }
}

void game_menu_open(struct ui *ui)
{
    const struct bindings *bindings = &ui->settings->bindings;
    bool playing = ui_is_playing(ui);
    struct menu *menu = menu_open(
        ui, "Menu", playing ? "Every move is saved. Leave or quit, and come back later." : NULL);
    menu_add(menu, bindings->keys[ACTION_HELP][0], "Help", choose)->value = CHOICE_HELP;
    menu_add(menu, 's', "Leaderboards", choose)->value = CHOICE_SCORES;
    if (ui->recap->is_offered)
        menu_add(menu, 'r', ui->live.view.you.cuts ? "Recap, and Budget Cuts" : "Recap", choose)
            ->value = CHOICE_RECAP;
    if (ui->pass->is_offered)
        menu_add(menu, 'p', "Your pass", choose)->value = CHOICE_PASS;
    if (ui->presence->league[0])
        menu_add(menu, 'o', "The league: in or out", choose)->value = CHOICE_LEAGUE;
    if (ui->presence->ended)
        menu_add(menu, 'n', "Start a new run", choose)->value = CHOICE_AGAIN;
    menu_add(menu, 'l', "Leave for the lobby", choose)->value = CHOICE_LEAVE;
    if (playing)
        menu_add(menu, 'g', "Give up this character", choose)->value = CHOICE_GIVE_UP;
    menu_add(menu, bindings->keys[ACTION_QUIT][0], "Quit", choose)->value = CHOICE_QUIT;
}
