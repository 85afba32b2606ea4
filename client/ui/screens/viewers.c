/* The keys that open a screen which only looks, whether at the live game or at a replay. */
#include "client/ui/panes/game_panes.h"
#include "client/ui/screens/screens.h"

bool viewer_open(struct ui *ui, const struct key *key, enum action action)
{
    struct pos cell;
    if (key->code == CODE_RIGHT_CLICK && game_panes_cell_at(ui, key->at, &cell))
        cursor_look_at(ui, cell);
    else if (action == ACTION_LOOK)
        cursor_look(ui);
    else if (action == ACTION_PACK)
        pack_open(ui, ACTION_PACK);
    else if (action == ACTION_CHARACTER)
        character_open(ui);
    else if (action == ACTION_MAP)
        overview_open(ui);
    else if (action == ACTION_MESSAGES || key->code == CODE_WHEEL_UP)
        history_open(ui);
    else if (action == ACTION_HELP)
        help_open(ui);
    else
        return false;
    return true;
}
