#include "client/ui/state/command_queue.h"

#include "client/ui/state/context.h"
#include "common/base/str.h"

enum {
    QUEUE_MAX = 120,
    UNANSWERED_MAX = 4, /* Keeps up with a held key at a round trip of 130 ms. */
    CHORE_STEP_MS = 25,
    CHORE_STEPS_MAX = 6,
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

static void send(struct ui *ui, struct command command)
{
    if (unanswered(ui) == 0)
        ui->commands->waiting_since_ms = ui->now_ms;
    ui->commands->last_sent = command;
    ui->commands->sent_ms = ui->now_ms;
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
}

void command_queue_flush(struct ui *ui)
{
    VEC_EACH (const struct command, command, &ui->commands->waiting)
        send(ui, *command);
    command_queue_stop(ui->commands);
}

static void take_answer(struct command_queue *queue, const struct view_diff *diff)
{
    bool ended = diff->refused[0] || diff->stop[0] || diff->full;
    if (queue->chore != CHORE_NONE)
        queue->chore = ended ? CHORE_NONE : CHORE_RESTING;
    if (queue->last_sent.kind == COMMAND_FIGHT && str_equal(diff->refused, "hurt")) {
        command_queue_stop(queue);
        queue->confirm_fight = true;
    }
}

void command_queue_take_changes(struct ui *ui, const struct view_diff *diff,
                                struct game_changes changes)
{
    struct command_queue *queue = ui->commands;
    if (diff->has_ack)
        queue->waiting_since_ms = ui->now_ms;
    if (diff->has_ack && unanswered(ui) == 0)
        take_answer(queue, diff);
    if (diff->has_ack && diff->stop[0] && words_hold("danger,hurt", diff->stop))
        queue->braked_until_ms = ui->now_ms + BRAKE_MS;

    if (changes.new_character) {
        command_queue_stop(queue);
    } else if (changes.alarming || changes.harmed) {
        bool typed_ahead = queue->waiting.count > 0 || unanswered(ui) > 0;
        if (changes.alarming && typed_ahead)
            queue->braked_until_ms = ui->now_ms + BRAKE_MS;
        queue->waiting.count = 0;
        queue->holding = false;
    }
}

static bool must_hold(const struct ui *ui, const struct command *command)
{
    return ui->settings->wait_for_friends && ui->live.view.you.round_open &&
           !ui->commands->released && command->kind != COMMAND_POINT &&
           command->kind != COMMAND_GIVE_UP;
}

static void send_queue(struct ui *ui)
{
    struct command_queue *queue = ui->commands;
    bool careful = ui->live.view.you.danger;
    queue->holding = false;
    while (queue->waiting.count > 0 && unanswered(ui) < (careful ? 1 : UNANSWERED_MAX)) {
        struct command command = queue->waiting.at[0];
        queue->holding = must_hold(ui, &command);
        if (queue->holding)
            return;
        VEC_REMOVE(&queue->waiting, 0);
        queue->released = false;
        queue->chore =
            is_chore(command.kind) && queue->waiting.count == 0 ? CHORE_BEGUN : CHORE_NONE;
        send(ui, command);
    }
}

static void repeat_chore(struct ui *ui)
{
    struct command_queue *queue = ui->commands;
    struct command command = queue->last_sent;
    bool resting = command.kind == COMMAND_REST;
    if (!resting && ui->now_ms < queue->sent_ms + CHORE_STEP_MS) {
        ui_wake_at(ui, queue->sent_ms + CHORE_STEP_MS);
        return;
    }
    command.has_dir = false; /* So that a run goes on, round corners too. */
    /* A slow link takes several steps at a time, to keep the pace. */
    command.steps = int_clamp(ui->round_trip_ms / (2 * CHORE_STEP_MS), 1, CHORE_STEPS_MAX);
    if (resting)
        command.steps = STEPS_MAX;
    queue->chore = CHORE_ASKED;
    send(ui, command);
}

void command_queue_update(struct ui *ui)
{
    if (!ui_is_playing(ui))
        command_queue_stop(ui->commands);
    if (ui->offline || ui->resuming)
        return;
    bool was_holding = ui->commands->holding;
    send_queue(ui);
    ui->dirty |= ui->commands->holding != was_holding;
    if (ui->commands->chore == CHORE_RESTING)
        repeat_chore(ui);
    else if (ui->commands->chore != CHORE_NONE && unanswered(ui) == 0)
        ui->commands->chore = CHORE_NONE; /* An error answered it. */
}

int64_t command_queue_stall_ms(const struct ui *ui)
{
    return unanswered(ui) > 0 && !ui->offline ? ui->commands->waiting_since_ms + STALL_MS : 0;
}
