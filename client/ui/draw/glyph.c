#include "client/ui/draw/glyph.h"

/* 0 where the text does not begin with a character that will do. */
static int32_t first_character(const struct canvas *canvas, const char *text)
{
    if (*text == '@')
        return '&';
    int width = 0;
    int32_t character = *text ? canvas_next_character(canvas, &text, &width) : 0;
    return width == 1 ? character : 0;
}

struct glyph glyph_of(const struct canvas *canvas, const struct appearance *look)
{
    int32_t character = canvas->symbols ? first_character(canvas, look->glyph) : 0;
    if (character == 0 || character == '?')
        character = first_character(canvas, look->ascii);
    return (struct glyph){character ? character : '?', style_of_colour(look->colour)};
}

void glyph_write(struct pen *pen, const struct appearance *look)
{
    struct glyph glyph = glyph_of(pen->canvas, look);
    struct rect row = pen_row(pen);
    if (row.height > 0)
        canvas_put(pen->canvas, (struct pos){row.x + pen->x, row.y}, glyph.character, 1,
                   glyph.style | STYLE_BOLD);
    pen->x += 2;
}
