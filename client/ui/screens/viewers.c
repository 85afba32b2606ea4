/* The keys that open a screen which only looks, whether at the live game or at a replay. */
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/map/map_tap.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"

bool viewer_open(struct ui *ui, const struct key *key, enum action action)
{
    struct pos cell;
    bool looks = key->code == CODE_RIGHT_CLICK || (key->code == CODE_CLICK && !ui_is_playing(ui));
    /* A finger that slips on the map has asked for nothing. */
    bool scrolls_back =
        key->code == CODE_WHEEL_UP && !(ui->touch && rect_holds(game_panes_map(ui).area, key->at));
    if (looks && map_tap_cell(ui, key, TAP_TO_LOOK, &cell))
        cursor_look_at(ui, cell);
    else if (action == ACTION_LOOK)
        cursor_look(ui);
    else if (action == ACTION_PACK)
        pack_open(ui, ACTION_PACK);
    else if (action == ACTION_CHARACTER)
        character_open(ui);
    else if (action == ACTION_COURSES)
        courses_open(ui, 0);
    else if (action == ACTION_MAP)
        overview_open(ui);
    else if (action == ACTION_MESSAGES || scrolls_back)
        history_open(ui);
    else if (action == ACTION_HELP)
        help_open(ui);
    else
        return false;
    return true;
}
