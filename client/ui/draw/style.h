/* How a cell is drawn, by meaning. A style is an ink, a wash and any emphasis, or-ed together.
 * palette.h turns one into whatever colours the terminal has. */
#pragma once

#include <stdbool.h>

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
    WASH_NOTICED = 13 << WASH_SHIFT, /* Where a monster would notice you. */
    WASH_ARC = 14 << WASH_SHIFT,
    WASH_NOISE = 15 << WASH_SHIFT,
    WASH_TINTS = 16 << WASH_SHIFT, /* The first of those that style_tint() makes. */
};

/* A tint is the background of a terrain: a hue, and what the cell needs to say. With few colours
 * the hue gives way to that, so that every danger is red, or in monochrome reversed. */
enum hue {
    HUE_WHITE,
    HUE_GREY,
    HUE_RED,
    HUE_ORANGE,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_BLUE,
    HUE_PURPLE,
    HUE_BROWN,
    HUE_COUNT
};

enum tint {
    TINT_SAFE,
    TINT_SAFE_BRIGHT,
    TINT_OCCUPIED, /* Safe, and something hides the terrain's own glyph. */
    TINT_DANGER,
    TINT_DANGER_BRIGHT,
    TINT_COUNT
};

enum {
    WASH_COUNT = (WASH_TINTS >> WASH_SHIFT) + HUE_COUNT * TINT_COUNT,
    STYLE_INK = 0x0F,
    STYLE_WASH = 0x3F0,
    STYLE_BOLD = 1 << 10,
    STYLE_REVERSE = 1 << 11,
    STYLE_UNDERLINE = 1 << 12,

    STYLE_TITLE = INK_WHITE | STYLE_BOLD,
    STYLE_KEY = INK_YELLOW | STYLE_BOLD,
    STYLE_NOTICE = INK_PURPLE,
};

/* INK_TEXT for a colour that this release does not know. */
unsigned style_of_colour(const char *colour);
/* Of its ink. */
enum hue style_hue(unsigned style);

static inline unsigned style_tint(enum hue hue, enum tint tint)
{
    return WASH_TINTS + ((unsigned)(hue * TINT_COUNT + tint) << WASH_SHIFT);
}

/* The reverse. False where the style's wash is no tint. */
bool style_split_tint(unsigned style, enum hue *hue, enum tint *tint);
bool style_is_danger(unsigned style);
