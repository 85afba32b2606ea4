#include "client/ui/panes/layout.h"

enum { SIDEBAR_COLUMNS_MIN = 21, SIDEBAR_COLUMNS_MAX = 36, MESSAGE_ROWS_MAX = 10 };

enum { HEADER_ROWS = 2, NARROW_MESSAGE_ROWS_MIN = 3 };

static struct layout narrow_layout(struct size screen, int header_rows)
{
    int messages = int_clamp((screen.height + 2) / 6, NARROW_MESSAGE_ROWS_MIN, MESSAGE_ROWS_MAX);
    int status_row = screen.height - messages - 2;
    return (struct layout){
        .header = {0, 0, screen.width, header_rows},
        .map = {0, header_rows, screen.width, status_row - header_rows},
        .status = {0, status_row, screen.width, 1},
        .messages = {1, status_row + 1, screen.width - 1, messages},
    };
}

struct layout layout_for(struct size screen)
{
    if (layout_is_narrow(screen))
        return narrow_layout(screen, HEADER_ROWS);
    int sidebar = int_clamp(screen.width / 5 + 7, SIDEBAR_COLUMNS_MIN, SIDEBAR_COLUMNS_MAX);
    int messages = int_min(screen.height / 8 + 2, MESSAGE_ROWS_MAX);
    int width = screen.width - sidebar;
    int map_rows = screen.height - messages - 2;
    return (struct layout){
        .map = {0, 0, width, map_rows},
        .status = {0, map_rows, width, 1},
        .messages = {1, map_rows + 1, width - 1, messages},
        .sidebar = {width, 0, sidebar, screen.height - 1},
    };
}

struct layout layout_with_friends(struct size screen)
{
    return layout_is_narrow(screen) ? narrow_layout(screen, HEADER_ROWS + 1) : layout_for(screen);
}

struct rect layout_box(struct size screen, int columns, int rows)
{
    columns = int_min(columns, screen.width);
    rows = int_min(rows, screen.height - 1);
    return (struct rect){(screen.width - columns) / 2, (screen.height - 1 - rows) / 2, columns,
                         rows};
}
