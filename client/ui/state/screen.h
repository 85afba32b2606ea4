/* The stack of open screens. The one on top has the keyboard. Each kind of screen is one file with
 * a `struct screen`, and a state that nothing else can see. See docs/developers/recipes.md. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/input/bindings.h"

struct reply;
struct ui;

/* Below this there is only a note. */
enum { SCREEN_COLUMNS_MIN = 40, SCREEN_ROWS_MIN = 14 };

static inline bool screen_fits(struct size size)
{
    return size.width >= SCREEN_COLUMNS_MIN && size.height >= SCREEN_ROWS_MIN;
}

/* Each function is given the state that screen_open() made. All but the first two may be null. */
struct screen {
    size_t state_bytes;
    /* On a blank canvas, unless it is an overlay. */
    void (*paint)(struct ui *ui, void *state, struct canvas *canvas);
    /* `action` is what the key is bound to in `place`. */
    void (*key)(struct ui *ui, void *state, const struct key *key, enum action action);
    /* Before each sleep, while it is on top. */
    void (*update)(struct ui *ui, void *state);
    /* The mouse has moved there; or, with null, a key was pressed on any screen. */
    void (*hover)(struct ui *ui, void *state, const struct pos *at);
    /* Each reply is offered to every open screen, from the top down, until one returns true. */
    bool (*receive)(struct ui *ui, void *state, const struct reply *reply);
    /* What it asked of the old connection will never be answered. */
    void (*reconnected)(struct ui *ui, void *state);
    /* Frees what the state owns. */
    void (*close)(struct ui *ui, void *state);
    /* While this is true, it is passed over for the screen below. */
    bool (*is_hidden)(const struct ui *ui);

    enum place place;
    bool is_home;       /* screen_go_home() stops here. */
    bool is_overlay;    /* The screen below is painted first. */
    bool takes_text;    /* No letter is a command here. */
    bool walks;         /* A direction key is a step. */
    bool tied_to_floor; /* It closes when the player comes to another floor. */
};

/* Puts a screen on top, and returns its state, zeroed. */
void *screen_open(struct ui *ui, const struct screen *screen);
/* Closes the screen that has this state, and all above it. A state's memory lasts until the next
 * update, so a screen may close itself and carry on. */
void screen_close(struct ui *ui, const void *state);
/* Back to the replay, the map or the lobby: whichever the player is in. */
void screen_go_home(struct ui *ui);

const struct screen *screen_top(const struct ui *ui);
/* The state of the topmost open screen of that kind, or null. */
void *screen_find(const struct ui *ui, const struct screen *screen);

/* The rest are for the ui's outermost files. The first screen opened must be a home that is never
 * hidden. */
struct screen_stack *screen_stack_new(void);
void screen_stack_free(struct ui *ui);

void screen_paint(struct ui *ui, struct canvas *canvas);
void screen_key(struct ui *ui, const struct key *key, enum action action);
void screen_update(struct ui *ui);
void screen_hover(struct ui *ui, struct pos at);
void screen_end_hover(struct ui *ui);
/* Returns whether a screen took it. */
bool screen_receive(struct ui *ui, const struct reply *reply);
void screen_reconnected(struct ui *ui);
