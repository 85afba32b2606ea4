/* Asks which way, for a command that the server could take in more than one. */
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/status_line.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/pointer.h"

struct direction {
    enum command_kind kind;
};

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    const struct direction *direction = state;
    struct map_pane pane = game_panes_paint(ui, canvas, NULL);
    for (enum dir dir = 0; dir < DIR_NONE; dir++) {
        if (game_has_at_hand(&ui->live, direction->kind, dir))
            map_shade(&pane, &ui->live.view, pos_step(game_you(&ui->live), dir), WASH_SELECTED);
    }
    status_line_say(ui, canvas, layout_for(canvas->size).status, STYLE_KEY,
                    direction->kind == COMMAND_CLOSE ? "Close which door?" : "Shove which way?");
    KEY_HINTS(ui, canvas, {ACTION_MOVE, "choose"}, {ACTION_BACK, "cancel"});
    key_hints_advise(ui, canvas, "Tap one, or use the pad.");
}

/* Of the choice nearest to a click, or DIR_NONE. Only a finger may miss. */
static enum dir clicked_dir(struct ui *ui, enum command_kind kind, const struct key *click)
{
    struct map_pane pane = game_panes_map(ui);
    enum dir nearest = DIR_NONE;
    int least = POINTER_OUT_OF_REACH;
    for (enum dir dir = 0; dir < DIR_NONE; dir++) {
        struct pos at = map_to_screen(&pane, pos_step(game_you(&ui->live), dir));
        int miss = pointer_miss(click, (struct rect){at.x, at.y, 1, 1});
        if (miss < least && (ui->touch || pos_equal(at, click->at)) &&
            game_has_at_hand(&ui->live, kind, dir)) {
            least = miss;
            nearest = dir;
        }
    }
    return nearest;
}

/* Any other key cancels. */
static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    const struct direction *direction = state;
    enum dir dir =
        key->code == CODE_CLICK ? clicked_dir(ui, direction->kind, key) : action_dir(action);
    screen_close(ui, state);
    if (dir != DIR_NONE)
        command_queue_add(ui,
                          (struct command){.kind = direction->kind, .has_dir = true, .dir = dir});
}

void direction_open(struct ui *ui, enum command_kind kind)
{
    static const struct screen screen = {.state_bytes = sizeof(struct direction),
                                         .paint = paint,
                                         .key = take_key,
                                         .tied_to_floor = true};
    struct direction *direction = screen_open(ui, &screen);
    direction->kind = kind;
    ui->dirty = true;
}
