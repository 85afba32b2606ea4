/* The map screen, for a player who is alive, dead or only watching. */
#include "client/ui/dialogs/prompt.h"
#include "client/ui/game/friends.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/map/hover.h"
#include "client/ui/panes/map/map_tap.h"
#include "client/ui/panes/pass_banner.h"
#include "client/ui/panes/play_hints.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/own_pass.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "common/base/str.h"

/* The actions that are one command, with nothing to ask. */
static const struct command plain_commands[ACTION_COUNT] = {
    [ACTION_WAIT] = {.kind = COMMAND_WAIT},
    [ACTION_SEARCH] = {.kind = COMMAND_SEARCH},
    [ACTION_REST] = {.kind = COMMAND_REST},
    [ACTION_EXPLORE] = {.kind = COMMAND_EXPLORE},
    [ACTION_FIGHT] = {.kind = COMMAND_FIGHT},
    [ACTION_STAIRS_NEXT] = {.kind = COMMAND_STAIRS},
    [ACTION_STAIRS_BACK] = {.kind = COMMAND_STAIRS, .back = true},
    [ACTION_FOLLOW] = {.kind = COMMAND_FOLLOW},
    [ACTION_SHOVE] = {.kind = COMMAND_SHOVE},
    [ACTION_CLOSE] = {.kind = COMMAND_CLOSE},
};

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct map_pane pane = game_panes_paint(ui, canvas, NULL);
    hover_paint(ui, state, &pane);
    if (ui_is_playing(ui)) {
        play_hints_paint(ui, canvas);
        return;
    }
    bool is_brief = ui->touch || layout_is_narrow(canvas->size);
    const char *rejoin = is_brief ? "rejoin" : "rejoin as a recruit";
    const char *play_on = ui->live.view.you.can_rejoin    ? rejoin
                          : game_living_friend(&ui->live) ? NULL
                                                          : "play again";
    bool watching = ui->where == WHERE_WATCHING;
    KEY_HINTS(ui, canvas, {ACTION_CONFIRM, watching ? NULL : play_on},
              {ACTION_BACK, watching ? "lobby" : NULL}, {ACTION_TALK, "talk"},
              {ACTION_MENU, watching   ? NULL
                            : is_brief ? "menu"
                                       : "new run, or leave"},
              {ACTION_LOOK, "look"}, {ACTION_MAP, "map"}, {ACTION_PACK, watching ? "pack" : NULL},
              {ACTION_HELP, "help"});
}

static void heal(struct ui *ui)
{
    const struct pack_item *item = game_healing_item(&ui->live);
    if (item)
        command_queue_add(ui, (struct command){.kind = COMMAND_USE, .item = item->id});
    else
        ui_refuse(ui, "You carry nothing that you know will heal you.");
}

/* A click on a distant enemy looks at it. A tap on the nearest one closes in as the fight key does,
 * and so is refused when that is. A tap that may have strayed onto a hazard only shows it. */
static void click(struct ui *ui, struct pos cell)
{
    const struct game *game = &ui->live;
    const struct thing *thing = game_thing_at(game, cell);
    bool is_enemy = thing && str_equal(thing->kind, "monster");
    int distance = pos_distance(cell, game_you(game));
    bool fights =
        is_enemy && ui->touch &&
        (distance > 1 ? game_nearest(game, "monster").at[0] == thing : game->view.you.low_health);
    if (fights)
        command_queue_add(ui, (struct command){.kind = COMMAND_FIGHT});
    else if (is_enemy ? distance > 1 : ui->touch && map_is_hazard(&game->view, cell))
        cursor_look_at(ui, cell);
    else
        command_queue_travel(ui, cell);
}

/* Up to a fallen friend, and then into them. */
static void go_to_rescue(struct ui *ui, const struct thing *fallen)
{
    const struct thing *seen = thing_find(&ui->live.view.things, fallen->id);
    if (seen && pos_distance(thing_pos(seen), game_you(&ui->live)) == 1)
        command_queue_travel(ui, thing_pos(seen));
    else
        command_queue_add(ui, (struct command){.kind = COMMAND_TRAVEL, .player = fallen->id});
}

static struct command command_for(enum action action)
{
    if (action_dir(action) == DIR_NONE)
        return action == ACTION_NONE ? (struct command){0} : plain_commands[action];
    return (struct command){.kind = action < ACTION_RUN ? COMMAND_MOVE : COMMAND_RUN,
                            .has_dir = true,
                            .dir = action_dir(action)};
}

static void give_order(struct ui *ui, const struct key *key, enum action action)
{
    const struct you *you = &ui->live.view.you;
    struct command command = command_for(action);
    struct pos cell;
    if (action == ACTION_FOLLOW && friends_fallen(&ui->live.view))
        go_to_rescue(ui, friends_fallen(&ui->live.view));
    else if (action == ACTION_FOLLOW && friends_far_leader(&ui->live.view))
        command_queue_add(ui, (struct command){.kind = COMMAND_TRAVEL, .player = you->following});
    else if (command.kind != COMMAND_UNKNOWN)
        command_queue_add(ui, command);
    else if (key->code == CODE_CLICK && map_tap_cell(ui, key, TAP_TO_GO, &cell))
        click(ui, cell);
    else if (action >= ACTION_USE && action <= ACTION_DROP)
        pack_open(ui, action);
    else if (action == ACTION_HEAL)
        heal(ui);
    else if (action == ACTION_SHOOT && you->can_shoot)
        cursor_aim(ui, (struct command){.kind = COMMAND_SHOOT});
    else if (action == ACTION_SHOOT)
        ui_refuse(ui, "You have nothing to shoot.");
    else if (action == ACTION_ABILITY && you->ability_aims && you->cooldown == 0)
        cursor_aim(ui, (struct command){.kind = COMMAND_ABILITY});
    else if (action == ACTION_ABILITY)
        command_queue_add(ui, (struct command){.kind = COMMAND_ABILITY});
    else if (action == ACTION_POINT)
        cursor_aim(ui, (struct command){.kind = COMMAND_POINT});
    else if (action == ACTION_BACK)
        command_queue_stop(ui->commands);
}

/* Any key stops a chore. One that would take a turn does only that, unless it is the chore's own,
 * held down. Returns whether the key is used up. */
static bool interrupt_chore(struct ui *ui, const struct key *key, enum action action)
{
    struct command_queue *queue = ui->commands;
    struct command command = command_for(action);
    if (queue->chore == CHORE_NONE)
        return false;
    bool same = command.kind == queue->last_sent.kind && command.back == queue->last_sent.back &&
                command.dir == queue->last_sent.dir;
    if (same) {
        command_queue_note_repeat(ui, command);
        return true;
    }
    bool was_busy = command_queue_is_busy(queue);
    queue->chore = CHORE_NONE;
    return was_busy && (command.kind != COMMAND_UNKNOWN || (ui->touch && key->code == CODE_CLICK));
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    (void)state;
    bool confirming = ui->commands->confirm_fight;
    ui->commands->confirm_fight = false;
    bool was_busy = command_queue_is_busy(ui->commands);
    if (interrupt_chore(ui, key, action) || viewer_open(ui, key, action) ||
        calls_take_action(ui, action))
        return;

    /* The key that stops a chore was meant for that alone. */
    if (action == ACTION_BACK && !was_busy)
        own_pass_put_away(ui);
    bool watching = ui->where == WHERE_WATCHING;
    if (action == ACTION_TALK)
        prompt_open_chat(ui);
    else if (action == ACTION_MENU)
        game_menu_open(ui);
    else if (action == ACTION_PASS)
        pass_banner_click(ui);
    else if (action == ACTION_PARTY && !watching)
        party_menu_open(ui);
    else if (action == ACTION_CONFIRM && confirming)
        command_queue_add(ui, (struct command){.kind = COMMAND_FIGHT, .force = true});
    else if (ui_is_playing(ui))
        give_order(ui, key, action);
    else if (action == ACTION_BACK && watching)
        presence_leave(ui);
    else if (action == ACTION_CONFIRM && ui->presence->ended)
        presence_play_on(ui);
}

static void update(struct ui *ui, void *state)
{
    hover_update(ui, state);
    enum command_kind undirected = ui->commands->needs_direction;
    ui->commands->needs_direction = COMMAND_UNKNOWN;
    if (undirected != COMMAND_UNKNOWN && !ui->prompt)
        direction_open(ui, undirected);
    else
        courses_open_if_new(ui);
}

static void take_hover(struct ui *ui, void *state, const struct pos *at)
{
    if (at)
        hover_move(ui, state, *at);
    else
        hover_dismiss(ui, state);
}

static bool is_in_lobby(const struct ui *ui)
{
    return ui->where == WHERE_LOBBY;
}

void play_open(struct ui *ui)
{
    static const struct screen screen = {.state_bytes = sizeof(struct hover),
                                         .paint = paint,
                                         .key = take_key,
                                         .update = update,
                                         .hover = take_hover,
                                         .is_hidden = is_in_lobby,
                                         .is_home = true,
                                         .walks = true};
    screen_open(ui, &screen);
}
