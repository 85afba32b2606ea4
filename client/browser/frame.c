/* What the page shows: the painted canvas, its colours, and the controls for a touch screen. */
#include "client/browser/client.h"
#include "client/ui/state/screen.h"
#include "common/text/json_writer.h"

_Static_assert(sizeof(struct canvas_cell) == 4 * sizeof(int32_t), "page/screen.js reads a cell so");

/* Of the 256 colours, these begin the 6x6x6 cube and the ramp of greys. */
enum { CUBE_FIRST = 16, CUBE_SIDE = 6, GREYS_FIRST = 232 };

static void write_controls(struct buf *json, const struct controls *controls)
{
    buf_resize(json, 0);
    json_open_object(json, NULL);
    json_put_bool(json, "typing", controls->is_typing);
    json_put_bool(json, "digits", controls->wants_digits);
    json_put_bool(json, "pad", controls->has_pad);
    json_open_array(json, "buttons");
    for (int i = 0; i < controls->button_count; i++) {
        json_open_object(json, NULL);
        json_put_string(json, "label", controls->buttons[i].label);
        json_put_int(json, "code", controls->buttons[i].code);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

const struct client_frame *client_update(struct client *client, int columns, int rows)
{
    struct canvas *canvas = &client->canvas;
    if (canvas->size.width != columns || canvas->size.height != rows)
        canvas_resize(canvas, (struct size){columns, rows});
    struct ui_frame frame = core_update(client->core, canvas);
    if (frame.painted)
        write_controls(&client->controls, frame.controls);
    client->frame = (struct client_frame){.painted = frame.painted,
                                          .wake_in_ms = frame.wake_in_ms,
                                          .bell = frame.bell,
                                          .cells = canvas->cells,
                                          .caret_x = canvas->has_caret ? canvas->caret.x : -1,
                                          .caret_y = canvas->caret.y,
                                          .controls = buf_text(&client->controls)};
    return &client->frame;
}

int client_columns_min(void)
{
    return SCREEN_COLUMNS_MIN;
}

int client_rows_min(void)
{
    return SCREEN_ROWS_MIN;
}

/* As xterm shows it. The palette takes none of the first 16, on which terminals differ. */
static int rgb_of(int colour)
{
    static const int levels[CUBE_SIDE] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    if (colour >= GREYS_FIRST)
        return (8 + 10 * (colour - GREYS_FIRST)) * 0x010101;
    int index = colour - CUBE_FIRST;
    return levels[index / CUBE_SIDE / CUBE_SIDE] << 16 |
           levels[index / CUBE_SIDE % CUBE_SIDE] << 8 | levels[index % CUBE_SIDE];
}

int client_foreground(const struct client *client, unsigned style)
{
    struct paint paint = palette_paint(&client->palette, style);
    return rgb_of(paint.reverse ? paint.background : paint.foreground);
}

int client_background(const struct client *client, unsigned style)
{
    return client_foreground(client, style ^ STYLE_REVERSE);
}

int client_emphasis(unsigned style)
{
    return (style & STYLE_BOLD ? 1 : 0) | (style & STYLE_UNDERLINE ? 2 : 0);
}
