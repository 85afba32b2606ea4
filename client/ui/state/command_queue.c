#include "client/ui/state/command_queue.h"

#include "client/ui/state/context.h"
#include "common/base/str.h"

enum {
    QUEUE_MAX = 120,
    /* Of the actions on their way. Between these, there are enough to keep up with a held key. */
    WINDOW_MIN = 4,
    WINDOW_MAX = 8,
    KEY_REPEAT_MS = 25,
    HELD_KEY_GAP_MS = 150,
    BRAKE_MS = 3000,
    STALL_MS = 1000,
};

static bool is_chore(enum command_kind kind)
{
    return kind == COMMAND_EXPLORE || kind == COMMAND_STAIRS || kind == COMMAND_TRAVEL ||
           kind == COMMAND_RUN || kind == COMMAND_REST;
}

/* Whether both come of one key that walks or rests. */
static bool is_same_key(const struct command *a, const struct command *b)
{
    return a->kind == b->kind && a->dir == b->dir && a->back == b->back &&
           (a->kind == COMMAND_MOVE || (is_chore(a->kind) && a->kind != COMMAND_TRAVEL));
}

static int unanswered(const struct ui *ui)
{
    return ui->port->acts_unanswered(ui->port->context);
}

void command_queue_free(struct command_queue *queue)
{
    VEC_FREE(&queue->waiting);
    VEC_FREE(&queue->prediction.sent);
    free(queue);
}

static void send(struct ui *ui, struct command command)
{
    if (unanswered(ui) == 0)
        ui->commands->waiting_since_ms = ui->now_ms;
    prediction_add(&ui->commands->prediction, &ui->live.view, &command, ui->now_ms);
    ui_send(ui, &(struct request){.type = REQUEST_ACT, .act.command = command});
}

bool command_queue_note_repeat(struct ui *ui, struct command command)
{
    struct command_queue *queue = ui->commands;
    bool still_held = is_same_key(&command, &queue->last_ordered) &&
                      ui->now_ms - queue->ordered_ms < HELD_KEY_GAP_MS;
    queue->last_ordered = command;
    queue->ordered_ms = ui->now_ms;
    return still_held;
}

void command_queue_add(struct ui *ui, struct command command)
{
    struct command_queue *queue = ui->commands;
    if (!ui_is_playing(ui))
        return;
    if (command_queue_note_repeat(ui, command) && ui->now_ms < queue->braked_until_ms)
        return;
    queue->braked_until_ms = 0;

    queue->chore = CHORE_NONE;
    if (queue->holding) {
        queue->waiting.count = 0;
        queue->released = true;
    }
    if (queue->waiting.count < QUEUE_MAX)
        *VEC_PUSH(&queue->waiting) = command;
    command_queue_update(ui);
}

void command_queue_travel(struct ui *ui, struct pos cell)
{
    struct pos you = game_you(&ui->live);
    if (pos_distance(you, cell) == 1)
        command_queue_add(
            ui,
            (struct command){.kind = COMMAND_MOVE, .has_dir = true, .dir = dir_toward(you, cell)});
    else if (!pos_equal(you, cell))
        command_queue_add(
            ui, (struct command){.kind = COMMAND_TRAVEL, .has_target = true, .target = cell});
}

void command_queue_stop(struct command_queue *queue)
{
    queue->waiting.count = 0;
    queue->chore = CHORE_NONE;
    queue->holding = queue->released = queue->confirm_fight = false;
    queue->needs_direction = COMMAND_UNKNOWN;
}

void command_queue_flush(struct ui *ui)
{
    VEC_EACH (const struct command, command, &ui->commands->waiting)
        send(ui, *command);
    command_queue_stop(ui->commands);
}

/* Drops the keys that wait, and ignores for a while one that is still held down. */
static void brake(struct ui *ui)
{
    ui->commands->braked_until_ms = ui->now_ms + BRAKE_MS;
    ui->commands->waiting.count = 0;
    ui->commands->holding = false;
}

/* Whether no order has been sent since the one that was answered last. */
static bool answers_last_order(const struct command_queue *queue)
{
    VEC_EACH (const struct sent_action, action, &queue->prediction.sent)
        if (!action->command.only_if.continues)
            return false;
    return true;
}

static bool may_need_direction(const struct command *command)
{
    return (command->kind == COMMAND_CLOSE || command->kind == COMMAND_SHOVE) && !command->has_dir;
}

/* A step that was typed before the question could be put is the answer to it. */
static void want_direction(struct ui *ui, enum command_kind kind)
{
    struct command_queue *queue = ui->commands;
    ui->live.refusal[0] = '\0';
    if (queue->waiting.count > 0 && queue->waiting.at[0].kind == COMMAND_MOVE) {
        queue->waiting.at[0].kind = kind;
        return;
    }
    command_queue_stop(queue);
    queue->needs_direction = kind;
}

static void take_answer(struct ui *ui, const struct sent_action *answered,
                        const struct view_diff *diff, struct game_changes changes)
{
    struct command_queue *queue = ui->commands;
    struct prediction *prediction = &queue->prediction;
    const struct view *view = &ui->live.view;
    if (!prediction_verify(prediction, answered, view, changes, ui->now_ms))
        brake(ui);
    if (!answered->command.only_if.continues)
        prediction->trail = (struct trail){0};
    else if (!diff->refused[0])
        chore_pace_note_step(&queue->pace);
    if (is_chore(answered->command.kind) && pos_distance(changes.from, view_you(view)) == 1)
        trail_add(&prediction->trail, changes.from, answered->sent_ms, ui->now_ms);

    bool ended = diff->refused[0] || diff->stop[0] || diff->full;
    if (ended)
        prediction_note_stop(prediction);
    if (!answers_last_order(queue))
        return;
    if (queue->chore != CHORE_NONE)
        queue->chore = ended ? CHORE_NONE : CHORE_UNDER_WAY;
    if (answered->command.kind == COMMAND_FIGHT && str_equal(diff->refused, "hurt")) {
        command_queue_stop(queue);
        queue->confirm_fight = true;
    }
    if (may_need_direction(&answered->command) && str_equal(diff->refused, "no_direction"))
        want_direction(ui, answered->command.kind);
}

static void update_display(struct ui *ui)
{
    struct prediction *prediction = &ui->commands->prediction;
    struct display display = prediction_display(prediction, &ui->live.view, ui->now_ms);
    display.is_swinging &= !ui->settings->reduced_motion;
    ui->live.display = display;
    ui_wake_at(ui, prediction_next_change_ms(prediction));
}

void command_queue_take_changes(struct ui *ui, const struct view_diff *diff,
                                struct game_changes changes)
{
    struct command_queue *queue = ui->commands;
    struct sent_action answered;
    if (diff->has_ack)
        queue->waiting_since_ms = ui->now_ms;
    if (prediction_retire(&queue->prediction, unanswered(ui), &answered) && diff->has_ack)
        take_answer(ui, &answered, diff, changes);
    else if (diff->full)
        queue->chore = CHORE_NONE;
    /* At a fork, the stairs key first reads the signs, and pressed again it chooses for good. */
    bool reads_signs =
        queue->last_sent.kind == COMMAND_STAIRS && message_log_has_new_sign(&ui->live.log);
    if (diff->has_ack && (reads_signs || words_hold("danger,hurt", diff->stop)))
        queue->braked_until_ms = ui->now_ms + BRAKE_MS;

    bool typed_ahead = queue->waiting.count > 0 || prediction_count_pending(&queue->prediction) > 0;
    if (changes.new_character) {
        command_queue_stop(queue);
    } else if (changes.alarming && typed_ahead) {
        brake(ui);
    } else if (changes.harmed) {
        queue->waiting.count = 0;
        queue->holding = false;
    }
    /* Danger is shown as it stands. */
    if (diff->full || changes.alarming || changes.harmed)
        queue->prediction.trail = (struct trail){0};
    update_display(ui);
}

static bool takes_course(const struct view *view, const struct command *command)
{
    for (size_t i = view_count_items(view); i < view->pack.count; i++)
        if (view->pack.at[i].id == command->item)
            return true;
    return false;
}

static bool must_hold(const struct ui *ui, const struct command *command)
{
    return ui->settings->wait_for_friends && ui->live.view.you.round_open &&
           !takes_course(&ui->live.view, command) && !ui->commands->released &&
           command->kind != COMMAND_POINT && command->kind != COMMAND_GIVE_UP;
}

static int window(const struct ui *ui)
{
    const struct you *you = &ui->live.view.you;
    if (may_need_direction(&ui->commands->last_sent))
        return 1;
    if (!you->predictable)
        return you->danger ? 1 : WINDOW_MIN;
    return int_clamp(ui->round_trip_ms / KEY_REPEAT_MS + 1, WINDOW_MIN, WINDOW_MAX);
}

static void send_queue(struct ui *ui)
{
    struct command_queue *queue = ui->commands;
    queue->holding = false;
    while (queue->waiting.count > 0 && prediction_count_pending(&queue->prediction) < window(ui)) {
        struct command command = queue->waiting.at[0];
        queue->holding = must_hold(ui, &command);
        if (queue->holding)
            return;
        VEC_REMOVE(&queue->waiting, 0);
        queue->released = false;
        queue->chore =
            is_chore(command.kind) && queue->waiting.count == 0 ? CHORE_BEGUN : CHORE_NONE;
        queue->last_sent = command;
        if (queue->chore == CHORE_BEGUN)
            chore_pace_begin(&queue->pace, queue->server_skips && command.kind != COMMAND_REST,
                             ui->round_trip_ms, ui->now_ms);
        send(ui, command);
    }
}

static void continue_chore(struct ui *ui)
{
    struct command_queue *queue = ui->commands;
    struct command command = queue->last_sent;
    /* With an enemy in sight, most chores end at their first step. */
    bool is_doubtful = queue->chore == CHORE_BEGUN && ui->live.view.you.danger;
    if (is_doubtful || prediction_count_pending(&queue->prediction) >=
                           chore_pace_window(&queue->pace, ui->round_trip_ms))
        return;
    bool resting = command.kind == COMMAND_REST;
    if (resting || ui->now_ms >= chore_pace_due_ms(&queue->pace)) {
        command.has_dir = false; /* So that a run goes on, round corners too. */
        command.only_if.continues = queue->pace.pipelined;
        command.steps =
            resting ? STEPS_MAX : chore_pace_take(&queue->pace, ui->round_trip_ms, ui->now_ms);
        send(ui, command);
    }
    if (!resting)
        ui_wake_at(ui, chore_pace_due_ms(&queue->pace));
}

void command_queue_update(struct ui *ui)
{
    struct command_queue *queue = ui->commands;
    struct sent_action failed;
    /* No view has answered these, so an error has. */
    if (prediction_retire(&queue->prediction, unanswered(ui), &failed))
        queue->chore = CHORE_NONE;
    if (!ui_is_playing(ui))
        command_queue_stop(queue);
    if (!ui->offline && !ui->resuming) {
        bool was_holding = queue->holding;
        send_queue(ui);
        ui->dirty |= queue->holding != was_holding;
        if (queue->chore != CHORE_NONE)
            continue_chore(ui);
    }
    update_display(ui);
}

int64_t command_queue_stall_ms(const struct ui *ui)
{
    return unanswered(ui) > 0 && !ui->offline ? ui->commands->waiting_since_ms + STALL_MS : 0;
}
