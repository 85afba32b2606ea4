/* What can be done about each friend, and letting one into a private run. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/dialogs/prompt.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"

static void remove_now(struct ui *ui, const struct menu_entry *entry)
{
    ui_send_about(ui, REQUEST_REMOVE, entry->name);
}

static void ask_to_remove(struct ui *ui, const struct menu_entry *entry)
{
    struct menu_entry *yes =
        menu_confirm(ui, entry->name, "Only the party's founder can remove a member.",
                     "Yes, remove them from this run", remove_now);
    STR_COPY(yes->name, entry->name);
}

static void open_friend(struct ui *ui, const struct menu_entry *friend)
{
    struct menu *menu = menu_open(ui, friend->name, NULL);
    if (ui_is_playing(ui)) {
        menu_add_command(menu, 'g', "Go to them",
                         (struct command){.kind = COMMAND_TRAVEL, .player = friend->value});
        menu_add_command(menu, 'f', "Follow them",
                         (struct command){.kind = COMMAND_FOLLOW, .player = friend->value});
    }
    struct menu_entry *removal = menu_add(menu, 'r', "Remove them from the party", ask_to_remove);
    STR_COPY(removal->name, friend->name);
}

static void admit(struct ui *ui, const char *player)
{
    ui_send_about(ui, REQUEST_ADMIT, player);
}

static void ask_whom_to_admit(struct ui *ui, const struct menu_entry *entry)
{
    (void)entry;
    prompt_open(ui, "Admit whom", admit);
}

void party_menu_open(struct ui *ui)
{
    const thing_list *party = &ui->live.view.party;
    struct menu *menu = menu_open(ui, "Party",
                                  party->count > 0 ? NULL
                                  : ui->plan.local ? "You are alone. For company, host a server."
                                                   : "You are alone. Friends join from the lobby.");
    VEC_EACH (const struct thing, friend, party) {
        char label[LINE_BYTES];
        STR_FORMAT(label, "%s: level %d %s, floor %d", friend->name, friend->level,
                   friend->kit[0] ? friend->kit : "player", friend->floor);
        struct menu_entry *entry = menu_add(menu, CODE_NONE, label, open_friend);
        entry->value = friend->id;
        STR_COPY(entry->name, friend->name);
    }
    menu_add(menu, 'a', "Admit a player to a private run", ask_whom_to_admit);
}
