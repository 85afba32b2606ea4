#include "client/ui/draw/palette.h"

#include "client/ui/draw/style.h"

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, BRIGHT };

/* The first four are from the 256-colour cube. The colour-blind ones follow Okabe and Ito: harm
 * is vermilion and health is blue, so that nothing turns on red against green. */
struct shades {
    short dark;
    short light;
    short blind_dark;
    short blind_light;
    short basic;
    short blind_basic;
};

static const struct shades inks[INK_COUNT] = {
    [INK_TEXT] = {252, 235, 252, 235, WHITE, WHITE},
    [INK_WHITE] = {231, 16, 231, 16, BRIGHT + WHITE, BRIGHT + WHITE},
    [INK_GREY] = {247, 240, 247, 240, WHITE, WHITE},
    [INK_DARK] = {242, 245, 242, 245, BRIGHT + BLACK, BRIGHT + BLACK},
    [INK_RED] = {203, 160, 202, 166, BRIGHT + RED, BRIGHT + RED},
    [INK_ORANGE] = {215, 166, 214, 172, YELLOW, YELLOW},
    [INK_YELLOW] = {221, 136, 227, 100, BRIGHT + YELLOW, BRIGHT + YELLOW},
    [INK_GREEN] = {114, 28, 39, 25, BRIGHT + GREEN, CYAN},
    [INK_CYAN] = {80, 30, 159, 31, BRIGHT + CYAN, BRIGHT + CYAN},
    [INK_BLUE] = {75, 26, 105, 19, BRIGHT + BLUE, BRIGHT + BLUE},
    [INK_PURPLE] = {141, 91, 175, 132, MAGENTA, MAGENTA},
    [INK_PINK] = {218, 162, 225, 169, BRIGHT + MAGENTA, BRIGHT + MAGENTA},
    [INK_BROWN] = {137, 94, 137, 94, YELLOW, YELLOW},
    [INK_STONE] = {144, 101, 144, 101, WHITE, WHITE},
    [INK_MEMORY] = {60, 103, 60, 103, BRIGHT + BLACK, BRIGHT + BLACK},
};

#define WASH(wash) [(wash) >> WASH_SHIFT]

static const struct shades washes[WASH_COUNT] = {
    {232, 255, 232, 255, BLACK, BLACK},
    WASH(WASH_PANEL) = {234, 254, 234, 254, BLACK, BLACK},
    WASH(WASH_LIT) = {234, 230, 234, 230, BLACK, BLACK},
    WASH(WASH_WALL) = {238, 187, 238, 187, BLACK, BLACK},
    WASH(WASH_SELECTED) = {24, 153, 24, 153, BLUE, BLUE},
    WASH(WASH_HARM) = {124, 217, 130, 216, RED, RED},
    WASH(WASH_ALERT) = {94, 222, 58, 229, MAGENTA, MAGENTA},
    WASH(WASH_HEALTH) = {22, 151, 25, 117, GREEN, BLUE},
    WASH(WASH_PROGRESS) = {54, 183, 54, 183, BLUE, MAGENTA},
    WASH(WASH_TRACK) = {236, 252, 236, 252, BLACK, BLACK},
    WASH(WASH_BLOOD_DIM) = {52, 224, 52, 224, BLACK, BLACK},
    WASH(WASH_BLOOD) = {88, 217, 88, 217, RED, RED},
    WASH(WASH_BLOOD_BRIGHT) = {124, 210, 124, 210, RED, RED},
};

static int rich_shade(const struct palette *palette, const struct shades *shades)
{
    if (palette->colour_blind)
        return palette->light ? shades->blind_light : shades->blind_dark;
    return palette->light ? shades->light : shades->dark;
}

static int basic_shade(const struct palette *palette, const struct shades *shades)
{
    return palette->colour_blind ? shades->blind_basic : shades->basic;
}

/* What the terminal lacks in colour, it makes up in bold, dim and reverse. */
static void make_do(const struct palette *palette, struct paint *paint)
{
    bool washed = paint->background != BLACK;
    if (washed && palette->colours > 0)
        paint->foreground = paint->background == GREEN ? BLACK : BRIGHT + WHITE;
    if (palette->colours >= 16)
        return;

    if (paint->foreground == BRIGHT + BLACK) {
        paint->foreground = WHITE;
        paint->dim = !paint->bold;
    } else if (paint->foreground >= BRIGHT) {
        paint->foreground -= BRIGHT;
        paint->bold |= palette->colours > 0;
    }
    if (palette->colours == 0) {
        paint->foreground = paint->background = PAINT_DEFAULT;
        paint->reverse |= washed;
    }
}

struct paint palette_paint(const struct palette *palette, unsigned style)
{
    const struct shades *ink = &inks[style & STYLE_INK];
    const struct shades *wash = &washes[(style & STYLE_WASH) >> WASH_SHIFT];
    struct paint paint = {
        .bold = style & STYLE_BOLD,
        .reverse = style & STYLE_REVERSE,
        .underline = style & STYLE_UNDERLINE,
    };
    if (palette->colours >= 256) {
        paint.foreground = rich_shade(palette, ink);
        paint.background = rich_shade(palette, wash);
    } else {
        paint.foreground = basic_shade(palette, ink);
        paint.background = basic_shade(palette, wash);
        if ((style & STYLE_WASH) == WASH_BLOOD_DIM) /* Too faint for a background here. */
            paint.foreground = RED;
        make_do(palette, &paint);
    }
    return paint;
}
