#include "client/ui/input/key.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

/* A code's first name is the one shown. */
static const struct {
    int code;
    const char *name;
} names[] = {
    {' ', "Space"},
    {CODE_TAB, "Tab"},
    {CODE_ENTER, "Enter"},
    {CODE_ENTER, "Return"},
    {CODE_ESCAPE, "Esc"},
    {CODE_ESCAPE, "Escape"},
    {CODE_BACKSPACE, "Backspace"},
    {CODE_UP, "Up"},
    {CODE_DOWN, "Down"},
    {CODE_RIGHT, "Right"},
    {CODE_LEFT, "Left"},
    {CODE_SHIFT_UP, "Shift-Up"},
    {CODE_SHIFT_DOWN, "Shift-Down"},
    {CODE_SHIFT_RIGHT, "Shift-Right"},
    {CODE_SHIFT_LEFT, "Shift-Left"},
    {CODE_HOME, "Home"},
    {CODE_END, "End"},
    {CODE_PAGE_UP, "PgUp"},
    {CODE_PAGE_UP, "PageUp"},
    {CODE_PAGE_DOWN, "PgDn"},
    {CODE_PAGE_DOWN, "PageDown"},
    {CODE_SHIFT_HOME, "Shift-Home"},
    {CODE_SHIFT_END, "Shift-End"},
    {CODE_SHIFT_PAGE_UP, "Shift-PgUp"},
    {CODE_SHIFT_PAGE_DOWN, "Shift-PgDn"},
    {CODE_CENTRE, "Centre"},
    {CODE_CENTRE, "Center"},
    {CODE_INSERT, "Insert"},
    {CODE_DELETE, "Delete"},
    {CODE_SHIFT_TAB, "Shift-Tab"},
};

struct key_label key_label(int code)
{
    struct key_label name = {{0}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].code == code) {
            STR_COPY(name.text, names[i].name);
            return name;
        }
    }
    if (code >= CODE_F1 && code <= CODE_F12)
        STR_FORMAT(name.text, "F%d", code - CODE_F1 + 1);
    else if (code >= CODE_CONTROL('A') && code <= CODE_CONTROL('Z'))
        STR_FORMAT(name.text, "Ctrl-%c", 'A' + code - 1);
    else if (key_is_text(code))
        utf8_encode(code, name.text);
    return name;
}

/* The letter in a name such as "Ctrl-P" or "ctrl+p", or 0. */
static int letter_after(const char *name, const char *modifier)
{
    size_t size = strlen(modifier);
    bool matches = strlen(name) == size + 2 && strncasecmp(name, modifier, size) == 0 &&
                   (name[size] == '-' || name[size] == '+');
    int letter = matches ? toupper((unsigned char)name[size + 1]) : 0;
    return letter >= 'A' && letter <= 'Z' ? letter : 0;
}

/* The character that is all of the text, once any accent is joined to it; else CODE_NONE. */
static int sole_character(const char *text)
{
    char *composed = unicode_compose(text);
    int32_t character = 0;
    size_t size = composed ? utf8_decode(composed, UTF8_BYTES_MAX, &character) : 0;
    bool sole = size > 0 && key_is_text(character) && composed[size] == 0;
    free(composed);
    return sole ? character : CODE_NONE;
}

int key_named(const char *name)
{
    int character = sole_character(name);
    if (character != CODE_NONE)
        return character;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_equal_nocase(names[i].name, name))
            return names[i].code;
    }
    uint64_t number;
    if ((name[0] == 'F' || name[0] == 'f') && str_to_u64(name + 1, &number) && number >= 1 &&
        number <= CODE_F12 - CODE_F1 + 1)
        return CODE_F1 + (int)number - 1;
    if (letter_after(name, "Shift"))
        return letter_after(name, "Shift");
    return CODE_CONTROL(letter_after(name, "Ctrl"));
}
