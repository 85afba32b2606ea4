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
        ui->pilot.waiting_since_ms = ui->now_ms;
    ui->pilot.last_sent = command;
    ui->pilot.sent_ms = ui->now_ms;
    ui_send(ui, &(struct request){.type = REQUEST_ACT, .act.command = command});
}

bool pilot_note_repeat(struct ui *ui, struct command command)
{
    struct pilot *pilot = &ui->pilot;
    bool still_held = is_same_key(&command, &pilot->last_ordered) &&
                      ui->now_ms - pilot->ordered_ms < HELD_KEY_GAP_MS;
    pilot->last_ordered = command;
    pilot->ordered_ms = ui->now_ms;
    return still_held;
}

void pilot_order(struct ui *ui, struct command command)
{
    struct pilot *pilot = &ui->pilot;
    if (!ui_is_playing(ui))
        return;
    if (pilot_note_repeat(ui, command) && ui->now_ms < pilot->braked_until_ms)
        return;
    pilot->braked_until_ms = 0;

    pilot->chore = CHORE_NONE;
    if (pilot->holding) {
        pilot->queue.count = 0;
        pilot->released = true;
    }
    if (pilot->queue.count < QUEUE_MAX)
        *VEC_PUSH(&pilot->queue) = command;
    pilot_update(ui);
}

void pilot_stop(struct pilot *pilot)
{
    pilot->queue.count = 0;
    pilot->chore = CHORE_NONE;
    pilot->holding = pilot->released = pilot->confirm_fight = false;
}

void pilot_flush(struct ui *ui)
{
    VEC_EACH (const struct command, command, &ui->pilot.queue)
        send(ui, *command);
    pilot_stop(&ui->pilot);
}

static void take_answer(struct pilot *pilot, const struct view_diff *diff)
{
    bool ended = diff->refused[0] || diff->stop[0] || diff->full;
    if (pilot->chore != CHORE_NONE)
        pilot->chore = ended ? CHORE_NONE : CHORE_RESTING;
    if (pilot->last_sent.kind == COMMAND_FIGHT && str_equal(diff->refused, "hurt")) {
        pilot_stop(pilot);
        pilot->confirm_fight = true;
    }
}

void pilot_take_news(struct ui *ui, const struct view_diff *diff, struct scene_news news)
{
    struct pilot *pilot = &ui->pilot;
    if (diff->has_ack)
        pilot->waiting_since_ms = ui->now_ms;
    if (diff->has_ack && unanswered(ui) == 0)
        take_answer(pilot, diff);
    if (diff->has_ack && diff->stop[0] && words_hold("danger,hurt", diff->stop))
        pilot->braked_until_ms = ui->now_ms + BRAKE_MS;

    if (news.new_character) {
        pilot_stop(pilot);
    } else if (news.alarming || news.harmed) {
        bool typed_ahead = pilot->queue.count > 0 || unanswered(ui) > 0;
        if (news.alarming && typed_ahead)
            pilot->braked_until_ms = ui->now_ms + BRAKE_MS;
        pilot->queue.count = 0;
        pilot->holding = false;
    }
}

static bool must_hold(const struct ui *ui, const struct command *command)
{
    return ui->settings->wait_for_friends && ui->live.view.you.round_open && !ui->pilot.released &&
           command->kind != COMMAND_POINT && command->kind != COMMAND_GIVE_UP;
}

static void send_queue(struct ui *ui)
{
    struct pilot *pilot = &ui->pilot;
    bool careful = ui->live.view.you.danger;
    pilot->holding = false;
    while (pilot->queue.count > 0 && unanswered(ui) < (careful ? 1 : UNANSWERED_MAX)) {
        struct command command = pilot->queue.at[0];
        pilot->holding = must_hold(ui, &command);
        if (pilot->holding)
            return;
        VEC_REMOVE(&pilot->queue, 0);
        pilot->released = false;
        pilot->chore = is_chore(command.kind) && pilot->queue.count == 0 ? CHORE_BEGUN : CHORE_NONE;
        send(ui, command);
    }
}

static void repeat_chore(struct ui *ui)
{
    struct pilot *pilot = &ui->pilot;
    struct command command = pilot->last_sent;
    bool resting = command.kind == COMMAND_REST;
    if (!resting && ui->now_ms < pilot->sent_ms + CHORE_STEP_MS) {
        ui_wake_at(ui, pilot->sent_ms + CHORE_STEP_MS);
        return;
    }
    command.has_dir = false; /* So that a run goes on, round corners too. */
    /* A slow link takes several steps at a time, to keep the pace. */
    command.steps = int_clamp(ui->round_trip_ms / (2 * CHORE_STEP_MS), 1, CHORE_STEPS_MAX);
    if (resting)
        command.steps = STEPS_MAX;
    pilot->chore = CHORE_ASKED;
    send(ui, command);
}

void pilot_update(struct ui *ui)
{
    if (!ui_is_playing(ui))
        pilot_stop(&ui->pilot);
    if (ui->offline || ui->resuming)
        return;
    bool was_holding = ui->pilot.holding;
    send_queue(ui);
    ui->dirty |= ui->pilot.holding != was_holding;
    if (ui->pilot.chore == CHORE_RESTING)
        repeat_chore(ui);
    else if (ui->pilot.chore != CHORE_NONE && unanswered(ui) == 0)
        ui->pilot.chore = CHORE_NONE; /* An error answered it. */
}

int64_t pilot_stall_ms(const struct ui *ui)
{
    return unanswered(ui) > 0 && !ui->offline ? ui->pilot.waiting_since_ms + STALL_MS : 0;
}
