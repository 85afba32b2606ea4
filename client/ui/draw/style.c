#include "client/ui/draw/style.h"

#include "common/base/mem.h"
#include "common/base/str.h"

unsigned style_of_colour(const char *colour)
{
    static const char *const names[] = {
        [INK_WHITE] = "white",   [INK_GREY] = "grey",     [INK_DARK] = "dark",
        [INK_RED] = "red",       [INK_ORANGE] = "orange", [INK_YELLOW] = "yellow",
        [INK_GREEN] = "green",   [INK_CYAN] = "cyan",     [INK_BLUE] = "blue",
        [INK_PURPLE] = "purple", [INK_PINK] = "pink",     [INK_BROWN] = "brown",
    };
    int ink = str_find(names, COUNT_OF(names), colour);
    return ink < 0 ? INK_TEXT : (unsigned)ink;
}

enum hue style_hue(unsigned style)
{
    static const enum hue hues[INK_COUNT] = {
        [INK_TEXT] = HUE_GREY,     [INK_WHITE] = HUE_WHITE,   [INK_GREY] = HUE_GREY,
        [INK_DARK] = HUE_GREY,     [INK_RED] = HUE_RED,       [INK_ORANGE] = HUE_ORANGE,
        [INK_YELLOW] = HUE_YELLOW, [INK_GREEN] = HUE_GREEN,   [INK_CYAN] = HUE_BLUE,
        [INK_BLUE] = HUE_BLUE,     [INK_PURPLE] = HUE_PURPLE, [INK_PINK] = HUE_PURPLE,
        [INK_BROWN] = HUE_BROWN,   [INK_STONE] = HUE_GREY,    [INK_MEMORY] = HUE_GREY,
    };
    return hues[style & STYLE_INK];
}

bool style_split_tint(unsigned style, enum hue *hue, enum tint *tint)
{
    if ((style & STYLE_WASH) < WASH_TINTS)
        return false;
    unsigned index = ((style & STYLE_WASH) - WASH_TINTS) >> WASH_SHIFT;
    *hue = (enum hue)(index / TINT_COUNT);
    *tint = (enum tint)(index % TINT_COUNT);
    return true;
}

bool style_is_danger(unsigned style)
{
    enum hue hue;
    enum tint tint;
    return style_split_tint(style, &hue, &tint) && tint >= TINT_DANGER;
}
