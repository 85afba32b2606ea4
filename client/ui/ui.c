#include "client/ui/ui.h"

#include "client/ui/dialogs/prompt.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/description.h"
#include "client/ui/state/own_pass.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/run_recap.h"
#include "client/ui/state/screen.h"
#include "client/ui/state/tips.h"
#include "common/base/mem.h"
#include "common/base/str.h"

struct ui *ui_new(const struct ui_port *port, const struct ui_plan *plan,
                  const struct settings *settings)
{
    struct ui *ui = mem_alloc(1, sizeof *ui);
    ui->port = port;
    ui->plan = *plan;
    ui->settings = settings;
    ui->screens = screen_stack_new();
    ui->presence = mem_alloc(1, sizeof *ui->presence);
    ui->commands = mem_alloc(1, sizeof *ui->commands);
    ui->description = mem_alloc(1, sizeof *ui->description);
    ui->tips = mem_alloc(1, sizeof *ui->tips);
    ui->pass = mem_alloc(1, sizeof *ui->pass);
    ui->recap = mem_alloc(1, sizeof *ui->recap);
    ui->controls = mem_alloc(1, sizeof *ui->controls);
    ui->presence->options = plan->options;
    ui_repaint(ui);

    lobby_open(ui);
    play_open(ui);
    if (plan->goal == UI_GOAL_REPLAY)
        replay_open(ui, plan->score, NULL, NULL);
    else
        name_open(ui);
    return ui;
}

void ui_free(struct ui *ui)
{
    screen_stack_free(ui);
    prompt_close(ui);
    lobby_free(&ui->presence->lobby);
    free(ui->presence);
    command_queue_free(ui->commands);
    free(ui->description);
    free(ui->tips);
    free(ui->pass);
    recap_free(&ui->recap->latest);
    free(ui->recap);
    free(ui->controls);
    VEC_FREE(&ui->hotspots);
    game_free(&ui->live);
    message_log_free(&ui->chat);
    free(ui);
}

void ui_repaint(struct ui *ui)
{
    ui->now_ms = ui->port->now_ms(ui->port->context);
    ui->dirty = true;
}

void ui_set_touch(struct ui *ui, bool touch)
{
    ui->dirty |= touch != ui->touch;
    ui->touch = touch;
}

void ui_quit(struct ui *ui)
{
    presence_quit(ui);
}

static void paint_too_small(struct canvas *canvas)
{
    char text[LINE_BYTES];
    struct pen pen = pen_in(canvas, canvas_area(canvas));
    pen.y = int_max(0, canvas->size.height / 2 - 2);
    STR_FORMAT(text, "Window too small: %dx%d.", canvas->size.width, canvas->size.height);
    pen_centre(&pen, STYLE_TITLE, text);
    STR_FORMAT(text, "Please make it %dx%d or larger.", SCREEN_COLUMNS_MIN, SCREEN_ROWS_MIN);
    pen_centre(&pen, INK_TEXT, text);
    pen_centre(&pen, INK_GREY, "Your game is waiting for you.");
}

static void paint_offline(const struct ui *ui, struct canvas *canvas)
{
    struct rect row = {0, 0, canvas->size.width, 1};
    canvas_fill(canvas, row, WASH_ALERT);
    struct pen pen = pen_in(canvas, rect_inset(row, 1, 0));
    pen_text(&pen, STYLE_TITLE, "Connection lost; reconnecting... ");
    pen_column(&pen, INK_TEXT, ui->offline_reason, pen.area.width - pen.x);
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    ui->painted_size = canvas->size;
    canvas->has_caret = canvas->has_map = false;
    canvas->hotspots.count = 0;
    *ui->controls = (struct controls){0};
    canvas_fill(canvas, canvas_area(canvas), INK_TEXT);
    if (!screen_fits(canvas->size)) {
        paint_too_small(canvas);
        return;
    }
    screen_paint(ui, canvas);
    if (ui->prompt)
        prompt_paint(ui, canvas);
    if (ui->offline)
        paint_offline(ui, canvas);
}

/* Keeps what the painting left on the canvas for the player's next move. */
static void note_controls(struct ui *ui, const struct canvas *canvas)
{
    VEC_ASSIGN(&ui->hotspots, &canvas->hotspots);
    bool is_on_map = screen_top(ui)->walks && !ui->prompt;
    button_guard_note(&ui->button_guard, ui->controls, is_on_map ? ui->hint_page + 1 : 0,
                      ui->now_ms);
    ui->controls->is_typing = canvas->has_caret;
    if (canvas->has_caret)
        STR_COPY(ui->controls->text, canvas->caret_text);
}

/* A predicted step is what the player waits for most often, and painting the whole screen would
 * be most of that wait. The panes beside the map catch up with its answer. */
static bool paint_display_alone(struct ui *ui, struct canvas *canvas)
{
    return screen_top(ui)->walks && !ui->prompt && !ui->offline && screen_fits(canvas->size) &&
           game_panes_paint_display(ui, canvas, ui->painted_display);
}

struct ui_frame ui_update(struct ui *ui, struct canvas *canvas)
{
    ui->now_ms = ui->port->now_ms(ui->port->context);
    if (ui->wake_ms != 0 && ui->wake_ms <= ui->now_ms) {
        ui->wake_ms = 0;
        ui->dirty = true;
    }
    command_queue_update(ui);
    screen_update(ui);
    int64_t stall_ms = command_queue_stall_ms(ui);
    bool stalled = stall_ms != 0 && stall_ms <= ui->now_ms;
    ui->dirty |= stalled != ui->stalled;
    ui->stalled = stalled;

    struct ui_frame frame = {.bell = ui->bell, .redraw = ui->redraw};
    ui->dirty |= canvas->size.width != ui->painted_size.width ||
                 canvas->size.height != ui->painted_size.height;
    frame.painted = ui->dirty || !display_equal(ui->live.display, ui->painted_display);
    if (frame.painted && (ui->dirty || !paint_display_alone(ui, canvas))) {
        paint(ui, canvas);
        note_controls(ui, canvas);
    }
    frame.controls = frame.painted ? ui->controls : NULL;
    ui->painted_display = ui->live.display;
    ui->dirty = ui->bell = ui->redraw = false;
    /* Not by ui_wake_at(), which would paint a second after every answered action. */
    int64_t wake_ms = ui->wake_ms;
    if (stall_ms > ui->now_ms && (wake_ms == 0 || stall_ms < wake_ms))
        wake_ms = stall_ms;
    frame.wake_in_ms = wake_ms == 0 ? -1 : int_max(0, (int)(wake_ms - ui->now_ms));
    return frame;
}
