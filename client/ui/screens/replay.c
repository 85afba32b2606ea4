#include "client/ui/screens/replay.h"

#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/status_line.h"
#include "client/ui/screens/play.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"

enum { SPEED_NORMAL = 2, CHUNKS_MAX = 10000 };

static const struct speed {
    const char *name;
    int frame_ms;
} speeds[] = {{"1/4", 640}, {"1/2", 320}, {"1", 160}, {"2", 80}, {"4", 40}, {"8", 20}, {"16", 10}};

void replay_free(struct replay *replay)
{
    replay_frames_free(&replay->frames);
    VEC_FREE(&replay->floors);
    game_free(&replay->game);
    *replay = (struct replay){0};
}

void replay_ask_again(struct ui *ui)
{
    if (ui->replay.loading && !ui->offline)
        ui_send(ui, &(struct request){.type = REQUEST_REPLAY,
                                      .replay = {ui->replay.score, ui->replay.chunk}});
}

static void fetch(struct ui *ui, int chunk, bool from_end)
{
    ui->replay.chunk = chunk;
    ui->replay.from_end = from_end;
    ui->replay.loading = true;
    replay_ask_again(ui);
}

void replay_open(struct ui *ui, int64_t score)
{
    replay_free(&ui->replay);
    ui->replay = (struct replay){.active = true, .score = score, .speed = SPEED_NORMAL};
    ui->screen = &replay_screen;
    fetch(ui, 0, false);
}

static void close_replay(struct ui *ui, const char *problem)
{
    if (ui->plan.goal == UI_GOAL_REPLAY) {
        ui->replay.paused = true;
        ui->port->quit(ui->port->context, problem);
        return;
    }
    replay_free(&ui->replay);
    ui->screen = &leaderboard_screen;
    if (problem)
        leaderboard_fail(ui, problem);
}

void replay_fail(struct ui *ui, const char *text)
{
    if (!ui->replay.active)
        return;
    ui->screen = &replay_screen;
    close_replay(ui, text);
}

/* A diff cannot be undone, so going back plays the chunk again from its full view. */
static void show_frames(struct ui *ui, size_t count)
{
    struct replay *replay = &ui->replay;
    bool flash = count == replay->frames_shown + 1 && !ui->settings->reduced_motion;
    if (count < replay->frames_shown) {
        replay->frames_shown = 0;
        message_log_free(&replay->game.log);
    }
    while (replay->frames_shown < count)
        game_apply(&replay->game, &replay->frames.at[replay->frames_shown++],
                   flash ? ui->now_ms : 0);
    replay->next_frame_ms = ui->now_ms + speeds[replay->speed].frame_ms;
    ui->dirty = true;
    if (!replay->game.view.cells)
        replay_fail(ui, "this replay is damaged, and cannot be played");
}

void replay_take_chunk(struct ui *ui, const struct reply_replay *chunk)
{
    struct replay *replay = &ui->replay;
    if (!replay->loading || chunk->score != replay->score || chunk->chunk != replay->chunk)
        return;
    frame_list frames = {0};
    struct failure failure;
    if (!replay_chunk_read(&chunk->lines, &frames, &failure)) {
        replay_fail(ui, failure.text);
        return;
    }
    replay_frames_free(&replay->frames);
    replay->frames = frames;
    replay->frames_shown = 0;
    replay->loading = false;
    STR_COPY(replay->player, chunk->player);
    replay->floors.count = 0;
    for (size_t i = 0; i < chunk->floors.count && i < CHUNKS_MAX; i++)
        *VEC_PUSH(&replay->floors) = chunk->floors.at[i];
    show_frames(ui, replay->from_end ? replay->frames.count : 1);
}

static bool has_ended(const struct replay *replay)
{
    return !replay->loading && replay->frames_shown == replay->frames.count &&
           replay->chunk + 1 >= (int)replay->floors.count;
}

static void step(struct ui *ui, bool forward)
{
    struct replay *replay = &ui->replay;
    if (forward && replay->frames_shown < replay->frames.count)
        show_frames(ui, replay->frames_shown + 1);
    else if (!forward && replay->frames_shown > 1)
        show_frames(ui, replay->frames_shown - 1);
    else if (forward ? !has_ended(replay) : replay->chunk > 0)
        fetch(ui, replay->chunk + (forward ? 1 : -1), !forward);
}

static bool begins_floor(const struct replay *replay, int chunk)
{
    return chunk == 0 || replay->floors.at[chunk] != replay->floors.at[chunk - 1];
}

static void jump_to_chunk(struct ui *ui, int chunk)
{
    message_log_free(&ui->replay.game.log);
    fetch(ui, chunk, false);
}

/* To the start of the next floor visited, or with `way` -1 of the one before. */
static void jump_a_floor(struct ui *ui, int way)
{
    const struct replay *replay = &ui->replay;
    int count = (int)replay->floors.count;
    int chunk = int_min(replay->chunk, count - 1);
    while (way < 0 && chunk > 0 && !begins_floor(replay, chunk))
        chunk--;
    for (chunk = int_max(chunk + way, 0); chunk >= 0 && chunk < count; chunk += way) {
        if (begins_floor(replay, chunk)) {
            jump_to_chunk(ui, chunk);
            return;
        }
    }
}

static void choose_chunk(struct ui *ui, const struct menu_entry *entry)
{
    jump_to_chunk(ui, entry->value);
}

static void choose_floor(struct ui *ui)
{
    const struct replay *replay = &ui->replay;
    menu_open(ui, "Jump to", NULL);
    for (int chunk = 0; chunk < (int)replay->floors.count; chunk++) {
        int floor = replay->floors.at[chunk];
        char label[WORD_BYTES];
        STR_FORMAT(label, "Floor %d", floor);
        if (begins_floor(replay, chunk))
            menu_add(ui, floor >= 0 && floor <= 9 ? '0' + floor : CODE_NONE, label, choose_chunk)
                ->value = chunk;
        if (chunk == replay->chunk)
            ui->menu.list.selected = (int)ui->menu.entries.count - 1;
    }
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    const struct replay *replay = &ui->replay;
    if (!replay->game.view.cells) {
        struct pen pen = pen_in(canvas, canvas_area(canvas));
        pen.y = canvas->size.height / 2;
        pen_centre(&pen, INK_GREY, "Fetching the replay...");
        return;
    }
    game_panes_paint(ui, canvas, NULL);
    char text[LINE_BYTES];
    STR_FORMAT(text, "Replay of %s, turn %d, x%s%s", replay->player, replay->game.view.you.turn,
               speeds[replay->speed].name,
               has_ended(replay) ? ", the end"
               : replay->paused  ? ", paused"
                                 : "");
    status_line_say(ui, canvas, layout_for(canvas->size).status, INK_CYAN | STYLE_BOLD, text);
    KEY_HINTS(ui, canvas,
              {ACTION_CONFIRM, has_ended(replay) ? "again"
                               : replay->paused  ? "play"
                                                 : "pause"},
              {ACTION_WAIT, "step"}, {ACTION_FASTER, "faster"}, {ACTION_SLOWER, "slower"},
              {ACTION_JUMP, "jump to a floor"}, {ACTION_PACK, "pack"}, {ACTION_BACK, "leave"});
}

static void take_key(struct ui *ui, const struct key *key, enum action action)
{
    struct replay *replay = &ui->replay;
    enum dir dir = action_dir(action);
    if (action == ACTION_BACK || action == ACTION_MENU) {
        close_replay(ui, NULL);
    } else if (action == ACTION_FASTER || action == ACTION_SLOWER) {
        replay->speed =
            int_clamp(replay->speed + (action == ACTION_FASTER ? 1 : -1), 0, COUNT_OF(speeds) - 1);
    } else if (action == ACTION_CONFIRM && !has_ended(replay)) {
        replay->paused = !replay->paused;
    } else if (replay->loading || !replay->game.view.cells) {
        return;
    } else if (action == ACTION_CONFIRM) {
        replay->paused = false;
        jump_to_chunk(ui, 0);
    } else if (action == ACTION_WAIT || dir == DIR_E || dir == DIR_W) {
        replay->paused = true;
        step(ui, dir != DIR_W);
    } else if (action == ACTION_STAIRS_NEXT || action == ACTION_STAIRS_BACK) {
        jump_a_floor(ui, action == ACTION_STAIRS_NEXT ? 1 : -1);
    } else if (action == ACTION_JUMP) {
        choose_floor(ui);
    } else {
        play_open_viewer(ui, key, action);
    }
}

static void update(struct ui *ui)
{
    const struct replay *replay = &ui->replay;
    if (replay->paused || replay->loading || has_ended(replay))
        return;
    if (ui->now_ms >= replay->next_frame_ms)
        step(ui, true);
    ui_wake_at(ui, replay->next_frame_ms);
}

const struct screen replay_screen = {
    .paint = paint, .key = take_key, .update = update, .place = PLACE_REPLAY};
