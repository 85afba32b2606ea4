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
