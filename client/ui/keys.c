/* Sorts keys from pasted text and the wheel, reads those of other alphabets by their position, and
 * hands each to whatever has the keyboard. */
#include "client/ui/dialogs/prompt.h"
#include "client/ui/input/keyboard_layout.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "client/ui/ui.h"
#include "client/ui/widgets/pointer.h"
#include "common/base/str.h"

enum {
    /* Where the terminal does not mark a paste, so many letters at one instant are one. */
    BURST_LETTERS = 6,
    BURST_DIFFERENT_LETTERS = 4,
    /* A stalled line delivers keys at one instant too: at most so many, so long after the last. */
    STALLED_KEYS_MAX = 150,
    STALL_MS_MAX = 5000,
    KEY_CHANGE_MS = 80, /* The least that a finger takes from one key to another. */
    /* A long, unmarked paste arrives in pieces. */
    PASTE_GAP_MS = 20,
    /* A terminal that is not reporting the mouse may send this many arrows for a notch of it. */
    WHEEL_ARROWS = 3,
};

static bool is_burst(const struct key *keys, size_t count)
{
    int letters = 0;
    int changes = 0;
    for (size_t i = 0; i < count; i++) {
        if (key_is_text(keys[i].code)) {
            letters++;
            changes += i == 0 || keys[i].code != keys[i - 1].code;
        }
    }
    return letters >= BURST_LETTERS || changes >= BURST_DIFFERENT_LETTERS;
}

static bool was_just_playing(const struct ui *ui)
{
    return ui->commands->last_ordered.kind != COMMAND_UNKNOWN &&
           ui->now_ms - ui->commands->ordered_ms <= STALL_MS_MAX;
}

/* The terminal's driver asks for no such arrows, but some terminals send them anyway, as do all
 * from outside tmux. They may scroll a list, but must not walk. */
static bool is_wheel(const struct ui *ui, const struct key *keys, size_t count)
{
    if (ui->settings->mouse || !screen_top(ui)->walks || count < WHEEL_ARROWS)
        return false;
    const struct command *last = &ui->commands->last_ordered;
    if (was_just_playing(ui) && last->kind == COMMAND_MOVE &&
        last->dir == (keys[0].code == CODE_UP ? DIR_N : DIR_S))
        return false; /* The arrow is held down, and the line has stalled. */
    for (size_t i = 0; i < count; i++) {
        if (keys[i].code != CODE_UP && keys[i].code != CODE_DOWN)
            return false;
    }
    return true;
}

static bool wants_text(const struct ui *ui)
{
    return ui->prompt || screen_top(ui)->takes_text;
}

static enum action action_of(const struct ui *ui, const struct key *key)
{
    return bindings_find(&ui->settings->bindings, screen_top(ui)->place, key->code);
}

/* Whether it is a command typed in another alphabet, which the settings give no meaning. */
static bool is_foreign(const struct ui *ui, const struct key *key)
{
    return keyboard_layout_is_foreign(key->code) && !wants_text(ui) && !key->pasted &&
           action_of(ui, key) == ACTION_NONE;
}

/* The nth key as a Latin layout would have typed it, where that is sure; else as it came. */
static struct key by_position(const struct ui *ui, const struct key *keys, size_t count, size_t nth)
{
    struct key key = keys[nth];
    if (!ui->settings->keys_by_position || !is_foreign(ui, &key))
        return key;
    bool is_half = (nth > 0 && keyboard_layout_is_one_key(keys[nth - 1].code, key.code)) ||
                   (nth + 1 < count && keyboard_layout_is_one_key(key.code, keys[nth + 1].code));
    int latin = keyboard_layout_latin(key.code);
    if (latin != CODE_NONE && !is_half)
        key.code = latin;
    return key;
}

static bool is_routine(enum action action)
{
    return action == ACTION_WAIT || action == ACTION_SEARCH || action == ACTION_FIGHT ||
           action == ACTION_EXPLORE;
}

struct burst {
    int steps;
    int routines; /* Keys that wait, search, fight or explore. */
    int others;
    int digits;
    int changes; /* Keys that differ from the one before. */
    int zigzags; /* Those of them that are the same as the one before that. */
};

static struct burst count_burst(const struct ui *ui, const struct key *keys, size_t count)
{
    struct burst burst = {0};
    for (size_t i = 0; i < count; i++) {
        struct key key = by_position(ui, keys, count, i);
        enum action action = action_of(ui, &key);
        if (key.code == CODE_HOVER)
            continue;
        bool is_step = action_dir(action) != DIR_NONE;
        bool is_change = i == 0 || keys[i].code != keys[i - 1].code;
        burst.steps += is_step;
        burst.routines += is_routine(action);
        burst.others += !is_step && !is_routine(action);
        burst.digits += key.code >= '0' && key.code <= '9';
        burst.changes += is_change;
        burst.zigzags += is_change && i > 1 && keys[i].code == keys[i - 2].code;
    }
    return burst;
}

/* Whether a burst is a player's keys, held up by a stalled line, and no paste. */
static bool is_stalled_play(const struct ui *ui, const struct key *keys, size_t count)
{
    struct burst burst = count_burst(ui, keys, count);
    int total = burst.steps + burst.routines;
    if (!screen_top(ui)->walks || burst.others > 0 || total > STALLED_KEYS_MAX)
        return false;
    /* Steps that repeat as no word does, such as "llljjj" or "ljljlj", need no more evidence. */
    if (burst.routines == 0 && 2 * (burst.changes - burst.zigzags) <= total)
        return true;
    /* Otherwise play must have gone silent for long enough to type them. */
    if (!was_just_playing(ui) ||
        ui->now_ms - ui->commands->ordered_ms < (int64_t)burst.changes * KEY_CHANGE_MS)
        return false;
    bool is_held = 2 * burst.changes <= total;
    bool is_text = burst.routines > (burst.digits > 0 ? 0 : burst.steps); /* "books", "1.2.3.4". */
    return is_held || !is_text;
}

static void explain_layout(struct ui *ui, const struct key *typed, const struct key *taken)
{
    char text[LINE_BYTES];
    if (is_foreign(ui, taken)) {
        ui_tell(ui, INK_YELLOW, "No such key. Switch the keyboard to a Latin layout.");
    } else if (taken->code != typed->code && !ui->told_of_layout) {
        ui->told_of_layout = true;
        STR_FORMAT(text, "Keys act by their place in the Latin layout: %s is %s.",
                   key_label(typed->code).text, key_label(taken->code).text);
        ui_tell(ui, INK_GREY, text);
    }
}

static void take_key(struct ui *ui, const struct key *key)
{
    ui->dirty |= key->code == CODE_MORE || ui->hint_page > 0;
    ui->hint_page = key->code == CODE_MORE ? ui->hint_page + 1 : 0;
    if (key->code == CODE_MORE)
        return;
    screen_end_hover(ui);
    enum action action = action_of(ui, key);
    /* These change at most the game's display, and painting the rest would delay their sending. */
    bool only_acts =
        screen_top(ui)->walks && (action_dir(action) != DIR_NONE || is_routine(action));
    ui->dirty |= !only_acts || wants_text(ui) || ui->commands->confirm_fight;

    bool is_text =
        wants_text(ui) && screen_fits(ui->painted_size) && (key_is_text(key->code) || key->pasted);
    if (action == ACTION_REDRAW && !is_text)
        ui->redraw = true;
    else if (action == ACTION_QUIT && !is_text)
        ui_quit(ui);
    else if (!screen_fits(ui->painted_size))
        return; /* Nobody should play blind. */
    else if (ui->prompt)
        prompt_key(ui, key);
    else
        screen_key(ui, key, action);
}

/* Motion is no key: it stops no chore and closes no screen. */
static void take_hover(struct ui *ui, const struct key *key)
{
    if (!key->pasted)
        screen_hover(ui, key->at);
}

/* What a click does may move the hotspots, so the next click waits until they are painted. */
static void take_click(struct ui *ui, const struct key *click)
{
    struct key key = pointer_resolve(&ui->hotspots, click, ui->touch);
    if (key.code != CODE_CLICK) {
        VEC_EACH (struct hotspot, hotspot, &ui->hotspots)
            hotspot->code = CODE_NONE;
    }
    take_key(ui, &key);
    ui->dirty = true;
}

void ui_keys(struct ui *ui, const struct key *keys, size_t count)
{
    ui->now_ms = ui->port->now_ms(ui->port->context);
    if (is_wheel(ui, keys, count))
        return;
    bool burst = ui->now_ms < ui->paste_until_ms ||
                 (is_burst(keys, count) && !is_stalled_play(ui, keys, count));
    bool refused = false;
    for (size_t i = 0; i < count && !ui->quitting; i++) {
        struct key key = by_position(ui, keys, count, i);
        /* A line of chat that a slow link delivers all at once is still a line of chat. */
        bool harmless =
            wants_text(ui) || (i == 0 && !key.pasted && action_of(ui, &key) == ACTION_TALK &&
                               ui->now_ms >= ui->paste_until_ms);
        if (key.code == CODE_HOVER) {
            take_hover(ui, &key);
        } else if ((burst || key.pasted) && !harmless) {
            refused = true;
        } else if (key.code == CODE_CLICK && !key.pasted) {
            take_click(ui, &key);
        } else if (!button_guard_ignores(&ui->button_guard, key.code, ui->now_ms)) {
            explain_layout(ui, &keys[i], &key);
            take_key(ui, &key);
        }
    }
    if (refused && ui->now_ms >= ui->paste_until_ms)
        ui_tell(ui, INK_GREY, "Pasted text is ignored, except in chat.");
    if (refused && !keys[count - 1].pasted)
        ui->paste_until_ms = ui->now_ms + PASTE_GAP_MS;
}
