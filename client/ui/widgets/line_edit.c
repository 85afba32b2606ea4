#include "client/ui/widgets/line_edit.h"

#include "common/base/str.h"
#include "common/text/utf8.h"

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t character_before(const char *text, size_t at)
{
    while (at > 0 && is_continuation(text[--at])) {
    }
    return at;
}

static size_t character_after(const char *text, size_t at)
{
    while (text[at] && is_continuation(text[++at])) {
    }
    return at;
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static size_t word_after(const char *text, size_t at)
{
    at += strspn(text + at, " ");
    return at + strcspn(text + at, " ");
}

static void erase(struct line_edit *edit, size_t from, size_t to)
{
    memmove(edit->text + from, edit->text + to, strlen(edit->text + to) + 1);
    edit->caret = from;
}

static void insert(struct line_edit *edit, int character)
{
    char bytes[UTF8_BYTES_MAX];
    size_t size = utf8_encode(character, bytes);
    char *at = edit->text + edit->caret;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, bytes, size);
    edit->caret += size;
}

void line_edit_offer(struct line_edit *edit, const char *text)
{
    STR_COPY(edit->text, text);
    edit->caret = strlen(edit->text);
    edit->selected = edit->caret > 0;
}

/* Where a key moves the caret to, or erases up to. The letters are those of a shell's line. */
static size_t caret_after(const struct line_edit *edit, int code)
{
    switch (code) {
    case CODE_LEFT:
    case CODE_CONTROL('B'):
    case CODE_BACKSPACE:
        return character_before(edit->text, edit->caret);
    case CODE_RIGHT:
    case CODE_CONTROL('F'):
    case CODE_DELETE:
    case CODE_CONTROL('D'):
        return character_after(edit->text, edit->caret);
    case CODE_WORD_LEFT:
    case CODE_WORD_BACKSPACE:
    case CODE_CONTROL('W'):
        return word_before(edit->text, edit->caret);
    case CODE_WORD_RIGHT:
    case CODE_WORD_DELETE:
        return word_after(edit->text, edit->caret);
    case CODE_HOME:
    case CODE_CONTROL('A'):
    case CODE_CONTROL('U'):
        return 0;
    case CODE_END:
    case CODE_CONTROL('E'):
    case CODE_CONTROL('K'):
        return strlen(edit->text);
    default:
        return edit->caret;
    }
}

bool line_edit_erases_back(int code)
{
    return code == CODE_BACKSPACE || code == CODE_WORD_BACKSPACE || code == CODE_CONTROL('W') ||
           code == CODE_CONTROL('U');
}

static bool erases_ahead(int code)
{
    return code == CODE_DELETE || code == CODE_WORD_DELETE || code == CODE_CONTROL('D') ||
           code == CODE_CONTROL('K');
}

void line_edit_key(struct line_edit *edit, int code, size_t characters_max)
{
    if (key_is_text(code) && edit->selected)
        erase(edit, 0, strlen(edit->text));
    edit->selected = false;

    if (key_is_text(code) && utf8_length(edit->text) < characters_max)
        insert(edit, code);
    else if (line_edit_erases_back(code))
        erase(edit, caret_after(edit, code), edit->caret);
    else if (erases_ahead(code))
        erase(edit, edit->caret, caret_after(edit, code));
    else
        edit->caret = caret_after(edit, code);
}

void line_edit_paint(const struct line_edit *edit, struct pen *pen)
{
    struct canvas *canvas = pen->canvas;
    struct rect field = {pen->area.x + pen->x, pen->area.y + pen->y, pen->area.width - pen->x, 1};
    int caret_x =
        canvas_text_width(canvas, edit->text) - canvas_text_width(canvas, edit->text + edit->caret);
    int scroll = int_max(0, caret_x - field.width + 1);

    struct pen inside = pen_in(canvas, field);
    inside.x = -scroll;
    pen_text(&inside, INK_WHITE | (edit->selected ? WASH_SELECTED : 0), edit->text);
    canvas->has_caret = true;
    canvas->caret_text = edit->text;
    canvas->caret = (struct pos){field.x + caret_x - scroll, field.y};
}
