/* Keys and clicks, and their names in the settings file and on the screen. */
#pragma once

#include "common/base/geom.h"

/* A key's code is the character that it types, a control character, or one of these. */
enum key_code {
    CODE_NONE = 0,
    CODE_TAB = '\t',
    CODE_ENTER = '\r',
    CODE_ESCAPE = 0x1B,
    CODE_BACKSPACE = 0x7F,

    CODE_UP = 0x110000, /* Past Unicode. */
    CODE_DOWN,
    CODE_RIGHT,
    CODE_LEFT,
    CODE_HOME,
    CODE_END,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_SHIFT_UP, /* The same eight, in the same order. */
    CODE_SHIFT_DOWN,
    CODE_SHIFT_RIGHT,
    CODE_SHIFT_LEFT,
    CODE_SHIFT_HOME,
    CODE_SHIFT_END,
    CODE_SHIFT_PAGE_UP,
    CODE_SHIFT_PAGE_DOWN,
    CODE_CENTRE, /* The number pad's 5, without Num Lock. */
    CODE_INSERT,
    CODE_DELETE,
    CODE_SHIFT_TAB,
    CODE_F1,
    CODE_F12 = CODE_F1 + 11,

    /* Keys with Alt or Ctrl. They have no names, so no action can have them. */
    CODE_WORD_LEFT,
    CODE_WORD_RIGHT,
    CODE_WORD_BACKSPACE,
    CODE_WORD_DELETE,
    CODE_OTHER, /* It means nothing here, but like any key it stops a chore. */

    CODE_CLICK,
    CODE_RIGHT_CLICK,
    CODE_WHEEL_UP,
    CODE_WHEEL_DOWN,
    CODE_WHEEL_LEFT,
    CODE_WHEEL_RIGHT,
    CODE_HOVER,

    /* The ui makes these of a click on a hotspot, or hands them out on buttons. */
    CODE_ROW,    /* A row of a list or a form. */
    CODE_MORE,   /* The next page of hints or buttons. */
    CODE_ACTION, /* And up: one for each `enum action`, whichever keys that has. */
};

#define CODE_CONTROL(letter) ((letter)&0x1F)

struct key {
    int code;
    struct pos at; /* Of the mouse, on the screen. */
    bool is_low;   /* A finger was in the lower half of that cell. */
    bool pasted;   /* The terminal said so. */
    int row;       /* For CODE_ROW. */
};

struct key_label {
    char text[16];
};

static inline bool key_is_text(int code)
{
    return code >= ' ' && code < CODE_UP && (code < CODE_BACKSPACE || code > 0x9F);
}

/* "x", "Tab", "Ctrl-P", "F5". */
struct key_label key_label(int code);
/* The reverse, in any case but for single letters. CODE_NONE for no key. */
int key_named(const char *name);
