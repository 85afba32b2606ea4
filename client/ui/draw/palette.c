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

static const struct shades washes[WASH_TINTS >> WASH_SHIFT] = {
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
    WASH(WASH_NOTICED) = {53, 225, 53, 225, MAGENTA, MAGENTA},
    WASH(WASH_ARC) = {30, 123, 30, 123, CYAN, CYAN},
    WASH(WASH_NOISE) = {237, 253, 237, 253, BLACK, BLACK},
};

/* Each hue as it is at rest, and as it brightens. The basic colour is for under a thing. */
static const struct shades hues[HUE_COUNT][2] = {
    [HUE_WHITE] = {{239, 251, 239, 251, WHITE, WHITE}, {241, 249, 241, 249, WHITE, WHITE}},
    [HUE_GREY] = {{236, 254, 236, 254, WHITE, WHITE}, {238, 252, 238, 252, WHITE, WHITE}},
    [HUE_RED] = {{52, 224, 52, 224, MAGENTA, MAGENTA}, {88, 217, 88, 217, MAGENTA, MAGENTA}},
    [HUE_ORANGE] = {{94, 223, 94, 223, YELLOW, YELLOW}, {130, 216, 130, 216, YELLOW, YELLOW}},
    [HUE_YELLOW] = {{58, 229, 58, 229, YELLOW, YELLOW}, {100, 227, 100, 227, YELLOW, YELLOW}},
    [HUE_GREEN] = {{22, 194, 23, 152, GREEN, CYAN}, {28, 157, 29, 116, GREEN, CYAN}},
    [HUE_BLUE] = {{17, 195, 17, 195, BLUE, BLUE}, {18, 189, 18, 189, BLUE, BLUE}},
    [HUE_PURPLE] = {{53, 225, 53, 225, MAGENTA, MAGENTA}, {90, 219, 90, 219, MAGENTA, MAGENTA}},
    [HUE_BROWN] = {{235, 187, 235, 187, YELLOW, YELLOW}, {58, 181, 58, 181, YELLOW, YELLOW}},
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

static int basic_ink_on(int background)
{
    return background == RED || background == BLUE || background == MAGENTA ? BRIGHT + WHITE
                                                                            : BLACK;
}

static void paint_basic_wash(const struct palette *palette, unsigned wash, struct paint *paint)
{
    paint->background = basic_shade(palette, &washes[wash >> WASH_SHIFT]);
    if (wash == WASH_BLOOD_DIM) /* These two are too faint for a background here. */
        paint->foreground = RED;
    if (wash == WASH_NOISE)
        paint->foreground = BRIGHT + WHITE;
    if (wash == WASH_NOTICED && palette->colours == 0) { /* Reversed, it would pass for danger. */
        paint->background = BLACK;
        paint->underline = true;
    }
    if (paint->background != BLACK && palette->colours > 0)
        paint->foreground = basic_ink_on(paint->background);
}

static void paint_basic_tint(const struct palette *palette, enum hue hue, enum tint tint,
                             struct paint *paint)
{
    int plain = paint->foreground % BRIGHT;
    if (tint >= TINT_DANGER) {
        bool reads_on_red =
            plain == YELLOW || plain == CYAN || (plain == GREEN && !palette->colour_blind);
        paint->background = RED;
        if (palette->colours > 0)
            paint->foreground = BRIGHT + (reads_on_red ? plain : WHITE);
    } else if (tint == TINT_OCCUPIED && palette->colours > 0) {
        paint->background = basic_shade(palette, &hues[hue][0]);
        paint->foreground = basic_ink_on(paint->background);
    } else {
        paint->background = BLACK;
    }
}

/* What the terminal lacks in colour, it makes up in bold, dim and reverse. */
static void make_do(const struct palette *palette, struct paint *paint)
{
    bool washed = paint->background != BLACK;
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
    unsigned wash = style & STYLE_WASH;
    enum hue hue;
    enum tint tint;
    bool is_tint = style_split_tint(style, &hue, &tint);
    struct paint paint = {
        .bold = style & STYLE_BOLD,
        .reverse = style & STYLE_REVERSE,
        .underline = style & STYLE_UNDERLINE,
    };
    if (palette->colours >= 256) {
        paint.foreground = rich_shade(palette, ink);
        bool is_bright = is_tint && tint != TINT_SAFE && tint != TINT_DANGER;
        paint.background =
            rich_shade(palette, is_tint ? &hues[hue][is_bright] : &washes[wash >> WASH_SHIFT]);
        return paint;
    }
    paint.foreground = basic_shade(palette, ink);
    if (is_tint)
        paint_basic_tint(palette, hue, tint, &paint);
    else
        paint_basic_wash(palette, wash, &paint);
    make_do(palette, &paint);
    return paint;
}
