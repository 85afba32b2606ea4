/* A screen is what has the keyboard. Each is one file in screens/. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/input/bindings.h"

struct ui;

/* Below this there is only a note. */
enum { SCREEN_COLUMNS_MIN = 60, SCREEN_ROWS_MIN = 18 };

static inline bool screen_fits(struct size size)
{
    return size.width >= SCREEN_COLUMNS_MIN && size.height >= SCREEN_ROWS_MIN;
}

struct screen {
    /* On a blank canvas. */
    void (*paint)(struct ui *ui, struct canvas *canvas);
    /* `action` is what the key is bound to in `place`. */
    void (*key)(struct ui *ui, const struct key *key, enum action action);
    /* Null, or run before each sleep. */
    void (*update)(struct ui *ui);
    enum place place;
    bool takes_text; /* No letter is a command here. */
};
