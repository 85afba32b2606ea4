#include "client/ui/panes/layout.h"

enum { SIDEBAR_COLUMNS_MIN = 21, SIDEBAR_COLUMNS_MAX = 36, MESSAGE_ROWS_MAX = 10 };

struct layout layout_for(struct size screen)
{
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
