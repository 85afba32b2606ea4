/* What the server's league is sent of a player, and their choice to keep out of it. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"

static void choose(struct ui *ui, const struct menu_entry *entry)
{
    ui_send(ui, &(struct request){.type = REQUEST_LEAGUE,
                                  .league = {.has_choice = true, .opts_out = entry->value}});
}

void league_menu_open(struct ui *ui)
{
    const struct presence *presence = ui->presence;
    struct buf text = {0};
    if (presence->opts_out)
        buf_format(&text,
                   "You keep out of the league of %s. A friend's score still takes your party's "
                   "moves there, without your name.",
                   presence->league);
    else
        buf_format(&text,
                   "When a ranked run ends, your name and moves go to the league of %s, which "
                   "plays it again. Private runs stay here.",
                   presence->league);
    struct menu *menu = menu_open(ui, "The league", buf_text(&text));
    buf_free(&text);
    menu_add(menu, 's', "Send my scores", choose)->value = false;
    menu_add(menu, 'o', "Keep my scores out", choose)->value = true;
    if (presence->opts_out)
        menu_select_last(menu);
}
