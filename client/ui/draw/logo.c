#include "client/ui/draw/logo.h"

void logo_paint(struct pen *pen)
{
    static const char *const blocks[LOGO_ROWS] = {
        "█▀▄▀█ █ █▀▀ █▀▀ █ █ █ █▀▀ █▀▀",
        "█ ▀ █ █ ▄▄█ █▄▄ █▀█ █ ██▄ █▀ ",
    };
    static const char *const letters[LOGO_ROWS] = {
        "M   I   S   C   H   I   E   F",
        "=============================",
    };
    static const char *const mouse[LOGO_ROWS] = {"    __QQ", " ~(___\">"};
    int left = pen->x;
    for (int row = 0; row < LOGO_ROWS; row++) {
        pen->x = left;
        pen_text(pen, INK_ORANGE | STYLE_BOLD,
                 canvas_symbol(pen->canvas, blocks[row], letters[row]));
        pen_text(pen, INK_GREY, mouse[row]);
        pen_next_line(pen);
    }
}
