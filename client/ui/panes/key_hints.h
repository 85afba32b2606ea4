/* The last row of every screen: the keys that matter now, each of which can be clicked. On a touch
 * screen the same list makes the buttons, and the row repeats the first of those behind "More". */
#pragma once

#include "client/ui/draw/pen.h"
#include "client/ui/input/bindings.h"
#include "common/base/mem.h"

struct ui;

struct key_hint {
    enum action action; /* Any move stands for them all. */
    const char *label;  /* Null to leave it out. */
};

/* The most useful first. The last is always shown, and the others as room allows. */
#define KEY_HINTS(ui, canvas, ...)                                                                 \
    do {                                                                                           \
        const struct key_hint hints[] = {__VA_ARGS__};                                             \
        key_hints_paint((ui), (canvas), hints, COUNT_OF(hints));                                   \
    } while (0)

void key_hints_paint(const struct ui *ui, struct canvas *canvas, const struct key_hint *hints,
                     size_t count);
/* On a touch screen, says what a finger can do, if the hints have left room in the row. */
void key_hints_advise(const struct ui *ui, struct canvas *canvas, const char *advice);

/* Blanks the row, takes away the buttons, and returns a pen for the row. */
struct pen key_hints_clear(const struct ui *ui, struct canvas *canvas);
/* For a screen whose keys are no actions. Does nothing once there are BUTTONS_MAX. */
void key_hints_add_button(const struct ui *ui, const char *label, int code);
