/* How a cell is drawn, by meaning. A style is an ink, a wash and any emphasis, or-ed together.
 * palette.h turns one into whatever colours the terminal has. */
#pragma once

enum ink {
    INK_TEXT,
    /* The colours that a server can name. */
    INK_WHITE,
    INK_GREY,
    INK_DARK,
    INK_RED,
    INK_ORANGE,
    INK_YELLOW,
    INK_GREEN,
    INK_CYAN,
    INK_BLUE,
    INK_PURPLE,
    INK_PINK,
    INK_BROWN,

    INK_STONE,  /* Of plain walls, which white would make glare. */
    INK_MEMORY, /* Of what is out of sight. */
    INK_COUNT
};

enum { WASH_SHIFT = 4 };

/* Backgrounds. Text drawn without one keeps the wash that it lands on. */
enum wash {
    WASH_PANEL = 1 << WASH_SHIFT,
    WASH_LIT = 2 << WASH_SHIFT,
    WASH_WALL = 3 << WASH_SHIFT,
    WASH_SELECTED = 4 << WASH_SHIFT,
    WASH_HARM = 5 << WASH_SHIFT,
    WASH_ALERT = 6 << WASH_SHIFT,
    WASH_HEALTH = 7 << WASH_SHIFT,
    WASH_PROGRESS = 8 << WASH_SHIFT,
    WASH_TRACK = 9 << WASH_SHIFT,      /* The empty part of a bar. */
    WASH_BLOOD_DIM = 10 << WASH_SHIFT, /* These three are the steps of the fade to red. */
    WASH_BLOOD = 11 << WASH_SHIFT,
    WASH_BLOOD_BRIGHT = 12 << WASH_SHIFT,
};

enum {
    WASH_COUNT = 13,
    STYLE_INK = 0x0F,
    STYLE_WASH = 0xF0,
    STYLE_BOLD = 1 << 8,
    STYLE_REVERSE = 1 << 9,
    STYLE_UNDERLINE = 1 << 10,

    STYLE_TITLE = INK_WHITE | STYLE_BOLD,
    STYLE_KEY = INK_YELLOW | STYLE_BOLD,
    STYLE_NOTICE = INK_PURPLE,
};

/* INK_TEXT for a colour that this release does not know. */
unsigned style_of_colour(const char *colour);
