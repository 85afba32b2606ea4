#include "client/ui/draw/canvas.h"

#include "common/base/mem.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

enum { VARIATION_SELECTOR_FIRST = 0xFE00, VARIATION_SELECTOR_LAST = 0xFE0F };

/* What stands for an @ in text beside a map. */
enum { WIDE_AT_SIGN = 0xFF20 };
static const char spelled_at_sign[CANVAS_CHARACTER_COLUMNS_MAX + 1] = "(at)";

void canvas_resize(struct canvas *canvas, struct size size)
{
    canvas->size = size;
    canvas->cells = mem_resize(canvas->cells, size_area(size), sizeof *canvas->cells);
    canvas_fill(canvas, canvas_area(canvas), INK_TEXT);
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    VEC_FREE(&canvas->hotspots);
    *canvas = (struct canvas){0};
}

static bool is_printable_ascii(int32_t character)
{
    return character >= ' ' && character <= '~';
}

/* A letter without its accent where there is one, so that "café" is still a word. */
static int32_t nearest_ascii(int32_t character)
{
    int32_t plain = unicode_without_accents(character);
    return is_printable_ascii(plain) ? plain : '?';
}

int32_t canvas_next_character(const struct canvas *canvas, const char **text, int *width)
{
    if (**text == '@' && canvas->has_map) {
        (*text)++;
        *width = canvas->symbols ? 2 : CANVAS_CHARACTER_COLUMNS_MAX;
        return WIDE_AT_SIGN;
    }
    *width = 1;
    if (is_printable_ascii(**text))
        return *(*text)++;

    int32_t character = 0;
    size_t size = utf8_decode(*text, UTF8_BYTES_MAX, &character);
    *text += size > 0 ? size : 1;
    if (size == 0)
        return '?';

    enum unicode_category category = unicode_category(character);
    bool is_accent = category == UNICODE_MARK || category == UNICODE_ENCLOSING_MARK;
    /* Terminals disagree on what a variation selector does to a width. */
    if (category == UNICODE_CONTROL ||
        (character >= VARIATION_SELECTOR_FIRST && character <= VARIATION_SELECTOR_LAST) ||
        (is_accent && !canvas->utf8)) {
        *width = -1;
        return 0;
    }
    int columns = canvas->utf8 ? unicode_width(character) : -1;
    if (columns < 0)
        return nearest_ascii(character);
    *width = columns;
    return character;
}

int canvas_text_width(const struct canvas *canvas, const char *text)
{
    int total = 0;
    while (*text) {
        int width;
        canvas_next_character(canvas, &text, &width);
        total += int_max(width, 0);
    }
    return total;
}

/* Overwriting half of a wide character blanks its other half. */
static void replace(struct canvas *canvas, struct pos pos, int32_t character, unsigned style)
{
    struct canvas_cell *cell = &canvas->cells[size_index(canvas->size, pos)];
    if (cell->character == 0 && pos.x > 0 && character != 0)
        cell[-1] = (struct canvas_cell){.character = ' ', .style = cell[-1].style};
    if (pos.x + 1 < canvas->size.width && cell[1].character == 0)
        cell[1].character = ' ';
    *cell = (struct canvas_cell){.character = character, .style = style};
}

static void add_accent(struct canvas *canvas, struct pos pos, int32_t accent)
{
    struct canvas_cell *cell = &canvas->cells[size_index(canvas->size, pos)];
    if (cell->character == 0 && pos.x > 0)
        cell--;
    for (int i = 0; i < CANVAS_MARKS_MAX; i++) {
        if (cell->marks[i] == 0) {
            cell->marks[i] = accent;
            return;
        }
    }
}

void canvas_put(struct canvas *canvas, struct pos pos, int32_t character, int width, unsigned style)
{
    if (width < 0 || !size_holds(canvas->size, pos) || pos.x + width > canvas->size.width)
        return;
    if (width == 0) {
        add_accent(canvas, pos, character);
        return;
    }
    if (!(style & STYLE_WASH))
        style |= canvas->cells[size_index(canvas->size, pos)].style & STYLE_WASH;
    if (character == WIDE_AT_SIGN && width == CANVAS_CHARACTER_COLUMNS_MAX) {
        for (int i = 0; i < width; i++)
            replace(canvas, (struct pos){pos.x + i, pos.y}, spelled_at_sign[i], style);
        return;
    }
    replace(canvas, pos, character, style);
    if (width > 1)
        replace(canvas, (struct pos){pos.x + 1, pos.y}, 0, style);
}

static struct rect clip(const struct canvas *canvas, struct rect area)
{
    int left = int_max(area.x, 0);
    int top = int_max(area.y, 0);
    return (struct rect){left, top, int_min(area.x + area.width, canvas->size.width) - left,
                         int_min(area.y + area.height, canvas->size.height) - top};
}

void canvas_add_hotspot(struct canvas *canvas, struct rect area, int code, int row)
{
    area = clip(canvas, area);
    if (area.width > 0 && area.height > 0)
        *VEC_PUSH(&canvas->hotspots) = (struct hotspot){area, code, row};
}

void canvas_fill(struct canvas *canvas, struct rect area, unsigned style)
{
    area = clip(canvas, area);
    const struct canvas_cell blank = {.character = ' ', .style = style};
    for (int y = area.y; y < area.y + area.height && area.width > 0; y++) {
        if (area.width < canvas->size.width) {
            replace(canvas, (struct pos){area.x, y}, ' ', style);
            replace(canvas, (struct pos){area.x + area.width - 1, y}, ' ', style);
        }
        struct canvas_cell *row = &canvas->cells[size_index(canvas->size, (struct pos){area.x, y})];
        for (int x = 0; x < area.width; x++)
            row[x] = blank;
    }
}

void canvas_restyle(struct canvas *canvas, struct rect area, unsigned mask, unsigned style)
{
    area = clip(canvas, area);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            struct canvas_cell *cell = &canvas->cells[size_index(canvas->size, (struct pos){x, y})];
            cell->style = (cell->style & ~mask) | style;
        }
    }
}
