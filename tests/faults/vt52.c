#include "tests/faults/vt52.h"

#include <stdbool.h>
#include <string.h>

#include "common/base/geom.h"

enum { ESCAPE = 27, TAB_COLUMNS = 8, ROW_BYTES = VT52_COLUMNS + 1 };

static char *cell(struct vt52 *screen, int x, int y)
{
    return &screen->text[y * ROW_BYTES + x];
}

static void erase_row(struct vt52 *screen, int from_x, int y)
{
    memset(cell(screen, from_x, y), ' ', (size_t)(VT52_COLUMNS - from_x));
    *cell(screen, VT52_COLUMNS, y) = '\n';
}

static void move_to(struct vt52 *screen, int x, int y)
{
    screen->x = int_max(0, int_min(x, VT52_COLUMNS - 1));
    screen->y = int_max(0, int_min(y, VT52_ROWS - 1));
}

/* By one row, up or down. At an edge, the text scrolls instead. */
static void feed(struct vt52 *screen, int step)
{
    int y = screen->y;
    move_to(screen, screen->x, y + step);
    if (screen->y != y)
        return;
    memmove(cell(screen, 0, step < 0), cell(screen, 0, step > 0),
            (size_t)(VT52_ROWS - 1) * ROW_BYTES);
    erase_row(screen, 0, y);
}

/* Returns whether the sequence is complete. */
static bool obey(struct vt52 *screen)
{
    const char *code = screen->code;
    if (screen->code_size < (code[1] == 'Y' ? 4U : 2U))
        return false;
    if (code[1] == 'Y')
        move_to(screen, code[3] - ' ', code[2] - ' ');
    else if (code[1] == 'H')
        move_to(screen, 0, 0);
    else if (code[1] == 'I')
        feed(screen, -1);
    else if (code[1] == 'J' || code[1] == 'K')
        erase_row(screen, screen->x, screen->y);
    else
        move_to(screen, screen->x + (code[1] == 'C') - (code[1] == 'D'),
                screen->y + (code[1] == 'B') - (code[1] == 'A'));
    for (int y = screen->y + 1; code[1] == 'J' && y < VT52_ROWS; y++)
        erase_row(screen, 0, y);
    return true;
}

static void take_byte(struct vt52 *screen, unsigned char byte)
{
    bool starts_character = byte >= ' ' && (byte & 0xC0) != 0x80;
    if (screen->code_size || byte == ESCAPE) {
        screen->code[screen->code_size++] = (char)byte;
        if (obey(screen))
            screen->code_size = 0;
    } else if (starts_character) {
        *cell(screen, screen->x, screen->y) = (char)(byte < 0x80 ? byte : '?');
        move_to(screen, screen->x + 1, screen->y);
    } else if (byte == '\n') {
        feed(screen, 1);
    } else if (byte == '\r' || byte == '\b') {
        move_to(screen, byte == '\b' ? screen->x - 1 : 0, screen->y);
    } else if (byte == '\t') {
        move_to(screen, (screen->x / TAB_COLUMNS + 1) * TAB_COLUMNS, screen->y);
    }
}

void vt52_reset(struct vt52 *screen)
{
    *screen = (struct vt52){0};
    for (int y = 0; y < VT52_ROWS; y++)
        erase_row(screen, 0, y);
}

void vt52_take(struct vt52 *screen, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        take_byte(screen, (unsigned char)bytes[i]);
}
