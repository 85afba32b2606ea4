/* Plays back one character's views, fetching a chunk at a time. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/status_line.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/proto/replay_chunk.h"

enum { SPEED_NORMAL = 2, CHUNKS_MAX = 10000, WORDY_COLUMNS = 50 };

struct replay {
    int64_t score;
    replay_failed *failed;
    void *owner;
    char player[NAME_BYTES];
    VEC(int) floors; /* Of each chunk. */

    int chunk; /* The one held, or while loading the one asked for. */
    bool loading;
    bool from_end; /* Stepping back has asked for it. */
    frame_list frames;
    size_t frames_shown;

    bool paused;
    int speed;
    int64_t next_frame_ms;
    struct game game;
};

static const struct speed {
    const char *name;
    int frame_ms;
} speeds[] = {{"1/4", 640}, {"1/2", 320}, {"1", 160}, {"2", 80}, {"4", 40}, {"8", 20}, {"16", 10}};

static void ask(struct ui *ui, struct replay *replay)
{
    if (replay->loading && !ui->offline)
        ui_send(ui, &(struct request){.type = REQUEST_REPLAY,
                                      .replay = {replay->score, replay->chunk}});
}

static void fetch(struct ui *ui, struct replay *replay, int chunk, bool from_end)
{
    replay->chunk = chunk;
    replay->from_end = from_end;
    replay->loading = true;
    ask(ui, replay);
}

/* `problem` is null where the player has had enough. */
static void leave(struct ui *ui, struct replay *replay, const char *problem)
{
    if (!replay->failed) {
        screen_go_home(ui);
        replay->paused = true;
        ui->port->quit(ui->port->context, problem);
        return;
    }
    if (problem)
        replay->failed(replay->owner, problem);
    screen_close(ui, replay);
}

/* A diff cannot be undone, so going back plays the chunk again from its full view. */
static void show_frames(struct ui *ui, struct replay *replay, size_t count)
{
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
        leave(ui, replay, "this replay is damaged, and cannot be played");
}

static void take_chunk(struct ui *ui, struct replay *replay, const struct reply_replay *chunk)
{
    if (!replay->loading || chunk->score != replay->score || chunk->chunk != replay->chunk)
        return;
    frame_list frames = {0};
    struct failure failure;
    if (!replay_chunk_read(&chunk->lines, &frames, &failure)) {
        leave(ui, replay, failure.text);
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
    show_frames(ui, replay, replay->from_end ? replay->frames.count : 1);
}

static bool has_ended(const struct replay *replay)
{
    return !replay->loading && replay->frames_shown == replay->frames.count &&
           replay->chunk + 1 >= (int)replay->floors.count;
}

static void step(struct ui *ui, struct replay *replay, bool forward)
{
    if (forward && replay->frames_shown < replay->frames.count)
        show_frames(ui, replay, replay->frames_shown + 1);
    else if (!forward && replay->frames_shown > 1)
        show_frames(ui, replay, replay->frames_shown - 1);
    else if (forward ? !has_ended(replay) : replay->chunk > 0)
        fetch(ui, replay, replay->chunk + (forward ? 1 : -1), !forward);
}

static bool begins_floor(const struct replay *replay, int chunk)
{
    return chunk == 0 || replay->floors.at[chunk] != replay->floors.at[chunk - 1];
}

static void jump_to_chunk(struct ui *ui, struct replay *replay, int chunk)
{
    message_log_free(&replay->game.log);
    fetch(ui, replay, chunk, false);
}

/* To the start of the next floor visited, or with `way` -1 of the one before. */
static void jump_a_floor(struct ui *ui, struct replay *replay, int way)
{
    int count = (int)replay->floors.count;
    int chunk = int_min(replay->chunk, count - 1);
    while (way < 0 && chunk > 0 && !begins_floor(replay, chunk))
        chunk--;
    for (chunk = int_max(chunk + way, 0); chunk >= 0 && chunk < count; chunk += way) {
        if (begins_floor(replay, chunk)) {
            jump_to_chunk(ui, replay, chunk);
            return;
        }
    }
}

static void choose_chunk(struct ui *ui, const struct menu_entry *entry)
{
    struct replay *replay = entry->owner;
    jump_to_chunk(ui, replay, entry->value);
}

static void choose_floor(struct ui *ui, struct replay *replay)
{
    struct menu *menu = menu_open(ui, "Jump to", NULL);
    for (int chunk = 0; chunk < (int)replay->floors.count; chunk++) {
        int floor = replay->floors.at[chunk];
        char label[WORD_BYTES];
        STR_FORMAT(label, "Floor %d", floor);
        if (begins_floor(replay, chunk)) {
            int code = floor >= 0 && floor <= 9 ? '0' + floor : CODE_NONE;
            struct menu_entry *entry = menu_add(menu, code, label, choose_chunk);
            entry->owner = replay;
            entry->value = chunk;
        }
        if (chunk == replay->chunk)
            menu_select_last(menu);
    }
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct replay *replay = state;
    if (!replay->game.view.cells) {
        struct pen pen = pen_in(canvas, canvas_area(canvas));
        pen.y = canvas->size.height / 2;
        pen_centre(&pen, INK_GREY, "Fetching the replay...");
        KEY_HINTS(ui, canvas, {ACTION_BACK, "leave"});
        return;
    }
    game_panes_paint(ui, canvas, NULL);
    char text[LINE_BYTES];
    struct rect status = layout_for(canvas->size).status;
    bool is_brief = ui->touch || status.width < WORDY_COLUMNS;
    STR_FORMAT(text, "%s%s, turn %d, x%s%s", status.width < WORDY_COLUMNS ? "" : "Replay of ",
               replay->player, replay->game.view.you.turn, speeds[replay->speed].name,
               has_ended(replay) ? ", the end"
               : replay->paused  ? ", paused"
                                 : "");
    status_line_say(ui, canvas, status, INK_CYAN | STYLE_BOLD, text);
    KEY_HINTS(ui, canvas,
              {ACTION_CONFIRM, has_ended(replay) ? "again"
                               : replay->paused  ? "play"
                                                 : "pause"},
              {ACTION_WAIT, "step"}, {ACTION_FASTER, "faster"}, {ACTION_SLOWER, "slower"},
              {ACTION_JUMP, is_brief ? "floors" : "jump to a floor"},
              {ACTION_MOVE + DIR_W, ui->touch ? "step back" : NULL}, {ACTION_PACK, "pack"},
              {ACTION_BACK, "leave"});
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct replay *replay = state;
    enum dir dir = action_dir(action);
    if (action == ACTION_BACK || action == ACTION_MENU) {
        leave(ui, replay, NULL);
    } else if (action == ACTION_FASTER || action == ACTION_SLOWER) {
        replay->speed =
            int_clamp(replay->speed + (action == ACTION_FASTER ? 1 : -1), 0, COUNT_OF(speeds) - 1);
    } else if (action == ACTION_CONFIRM && !has_ended(replay)) {
        replay->paused = !replay->paused;
    } else if (replay->loading || !replay->game.view.cells) {
        return;
    } else if (action == ACTION_CONFIRM) {
        replay->paused = false;
        jump_to_chunk(ui, replay, 0);
    } else if (action == ACTION_WAIT || dir == DIR_E || dir == DIR_W) {
        replay->paused = true;
        step(ui, replay, dir != DIR_W);
    } else if (action == ACTION_STAIRS_NEXT || action == ACTION_STAIRS_BACK) {
        jump_a_floor(ui, replay, action == ACTION_STAIRS_NEXT ? 1 : -1);
    } else if (action == ACTION_JUMP) {
        choose_floor(ui, replay);
    } else {
        viewer_open(ui, key, action);
    }
}

static void update(struct ui *ui, void *state)
{
    struct replay *replay = state;
    if (replay->paused || replay->loading || has_ended(replay))
        return;
    if (ui->now_ms >= replay->next_frame_ms)
        step(ui, replay, true);
    ui_wake_at(ui, replay->next_frame_ms);
}

static bool receive(struct ui *ui, void *state, const struct reply *reply)
{
    struct replay *replay = state;
    if (reply->type == REPLY_REPLAY)
        take_chunk(ui, replay, &reply->replay);
    else if (ui_is_refusal(reply, REQUEST_REPLAY))
        leave(ui, replay, ui_error_text(&reply->error));
    else
        return false;
    return true;
}

static void ask_again(struct ui *ui, void *state)
{
    struct replay *replay = state;
    ask(ui, replay);
}

static void release(struct ui *ui, void *state)
{
    struct replay *replay = state;
    ui->replayed = NULL;
    replay_frames_free(&replay->frames);
    VEC_FREE(&replay->floors);
    game_free(&replay->game);
}

static const struct screen screen = {.state_bytes = sizeof(struct replay),
                                     .paint = paint,
                                     .key = take_key,
                                     .update = update,
                                     .receive = receive,
                                     .reconnected = ask_again,
                                     .close = release,
                                     .place = PLACE_REPLAY,
                                     .is_home = true};

void replay_open(struct ui *ui, int64_t score, replay_failed *failed, void *owner)
{
    struct replay *replay = screen_open(ui, &screen);
    *replay =
        (struct replay){.score = score, .failed = failed, .owner = owner, .speed = SPEED_NORMAL};
    ui->replayed = &replay->game;
    fetch(ui, replay, 0, false);
}

void replay_close(struct ui *ui)
{
    screen_close(ui, screen_find(ui, &screen));
}
