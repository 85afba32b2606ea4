/* The last row of every screen: the keys that matter now. */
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
/* Blanks the row, and returns a pen for it. */
struct pen key_hints_clear(struct canvas *canvas);
