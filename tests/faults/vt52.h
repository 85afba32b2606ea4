/* The screen of a VT52, which of the terminals that every system knows has the fewest codes. It
 * lets a test read the real client's screen many times a second, with no tmux. */
#pragma once

#include <stddef.h>

enum { VT52_COLUMNS = 80, VT52_ROWS = 24 };

struct vt52 {
    /* Each row ends in a line feed, and the whole is a C string. All but ASCII shows as `?`. */
    char text[VT52_ROWS * (VT52_COLUMNS + 1) + 1];
    int x;
    int y;
    char code[4]; /* An escape sequence, so far. */
    size_t code_size;
};

void vt52_reset(struct vt52 *screen);
void vt52_take(struct vt52 *screen, const char *bytes, size_t size);
