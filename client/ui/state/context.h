/* The whole state of the ui, and the few things that every screen does with it. Private to ui/. */
#pragma once

#include "client/ui/dialogs/menu.h"
#include "client/ui/dialogs/pager.h"
#include "client/ui/dialogs/prompt.h"
#include "client/ui/game/game.h"
#include "client/ui/panes/hover.h"
#include "client/ui/panes/messages.h"
#include "client/ui/screens/cursor.h"
#include "client/ui/screens/ending.h"
#include "client/ui/screens/leaderboard.h"
#include "client/ui/screens/lobby.h"
#include "client/ui/screens/name.h"
#include "client/ui/screens/overview.h"
#include "client/ui/screens/pack.h"
#include "client/ui/screens/replay.h"
#include "client/ui/screens/run_form.h"
#include "client/ui/settings.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/description.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "client/ui/ui.h"

struct ui {
    const struct ui_port *port;
    const struct settings *settings;
    struct ui_plan plan;

    int64_t now_ms;
    int64_t wake_ms; /* 0 for never. */
    bool dirty;
    bool bell;
    bool redraw;
    bool quitting;
    int64_t paste_until_ms;
    bool told_of_layout; /* That keys act by their position. */
    struct size painted_size;
    enum cut_short cut_short; /* On the map screen as last painted. */

    bool offline;
    bool resuming; /* Welcomed back, and awaiting the view. */
    char offline_reason[LINE_BYTES];
    int round_trip_ms;
    bool stalled; /* An action has long gone unanswered, though the link has not given up. */

    struct presence presence;
    struct game live;
    struct message_log chat;
    struct command_queue commands;
    struct description description;
    struct hover hover;
    unsigned tips_given; /* A bit for each. */
    int tip_turn;        /* Of the last. */

    const struct screen *screen;
    struct prompt prompt;
    struct name_screen name;
    struct lobby_screen lobby;
    struct run_form run_form;
    struct cursor cursor;
    struct overview overview;
    struct pack_screen pack;
    struct menu menu;
    struct pager pager;
    struct ending ending;
    struct leaderboard leaderboard;
    struct replay replay;
};

/* The replay while there is one, else the live game. */
static inline struct game *ui_shown_game(struct ui *ui)
{
    return ui->replay.active ? &ui->replay.game : &ui->live;
}

/* Whether the player has a character to give orders to. */
bool ui_is_playing(const struct ui *ui);
/* To the replay, the map or the lobby: whichever the player is in. */
void ui_go_home(struct ui *ui);
/* Puts a line where the player is looking: in the log on the map, else with the chat. */
void ui_tell(struct ui *ui, unsigned style, const char *text);
/* Says why a key on the map did nothing, until the next action. */
void ui_refuse(struct ui *ui, const char *text);
void ui_ring(struct ui *ui, enum bell reason);
/* Asks for an update and a painting then, or sooner. Ask again at each. */
void ui_wake_at(struct ui *ui, int64_t when_ms);

void ui_send(struct ui *ui, const struct request *request);
/* For a request that has only a player's name. */
void ui_send_about(struct ui *ui, enum request_type type, const char *player);
