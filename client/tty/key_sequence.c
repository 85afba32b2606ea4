#include "client/tty/key_sequence.h"

#include "client/ui/input/keyboard_layout.h"
#include "common/base/mem.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

enum {
    PARAMETERS_MAX = 3,
    PARAMETER_MAX = 0x110000, /* One past the last character. */
    OTHER_KEYS_NUMBER = 27,   /* xterm's "ESC [ 27 ; MODIFIERS ; CHARACTER ~". */
    KEY_NUMBER_MAX = 34,
    KEY_RELEASED = 3,
    OLD_MOUSE_OFFSET = 32,
};

/* A sequence gives these bits, plus one. */
enum modifier {
    MODIFIER_SHIFT = 1,
    MODIFIER_ALT = 2,
    MODIFIER_CONTROL = 4,
    MODIFIER_META = 32,
    MODIFIER_LOCKS = 64 | 128,
};

struct parameters {
    int at[PARAMETERS_MAX];
    int count;
    bool released; /* The key came up, as in "ESC [ 104 ; 1 : 3 u". */
    bool foreign;  /* It has a mark such as '?' or '$', which only replies and the mouse use. */
};

/* By the last byte of "ESC [ ... X" or "ESC O X". */
static const int by_letter[128] = {
    ['A'] = CODE_UP,        ['B'] = CODE_DOWN,   ['C'] = CODE_RIGHT,  ['D'] = CODE_LEFT,
    ['E'] = CODE_CENTRE,    ['G'] = CODE_CENTRE, ['F'] = CODE_END,    ['H'] = CODE_HOME,
    ['P'] = CODE_F1,        ['Q'] = CODE_F1 + 1, ['R'] = CODE_F1 + 2, ['S'] = CODE_F1 + 3,
    ['Z'] = CODE_SHIFT_TAB,
};

/* By the number in "ESC [ N ~". */
static const int by_number[KEY_NUMBER_MAX + 1] = {
    [1] = CODE_HOME,    [2] = CODE_INSERT,    [3] = CODE_DELETE,   [4] = CODE_END,
    [5] = CODE_PAGE_UP, [6] = CODE_PAGE_DOWN, [7] = CODE_HOME,     [8] = CODE_END,
    [11] = CODE_F1,     [12] = CODE_F1 + 1,   [13] = CODE_F1 + 2,  [14] = CODE_F1 + 3,
    [15] = CODE_F1 + 4, [17] = CODE_F1 + 5,   [18] = CODE_F1 + 6,  [19] = CODE_F1 + 7,
    [20] = CODE_F1 + 8, [21] = CODE_F1 + 9,   [23] = CODE_F1 + 10, [24] = CODE_F12,
};

static int with_shift(int code)
{
    if (code >= CODE_UP && code <= CODE_PAGE_DOWN)
        return code + CODE_SHIFT_UP - CODE_UP;
    if (code == CODE_TAB || code == CODE_SHIFT_TAB)
        return CODE_SHIFT_TAB;
    if (code >= CODE_UP)
        return CODE_OTHER;
    /* Shift with a digit or a mark types a character that depends on the keyboard. */
    bool depends = code >= '!' && code <= '~' && unicode_category(code) != UNICODE_LETTER;
    return depends ? CODE_OTHER : unicode_to_upper(code);
}

/* Alt and Ctrl alike make these keys work by words. */
static int by_words(int code)
{
    switch (code) {
    case CODE_LEFT:
        return CODE_WORD_LEFT;
    case CODE_RIGHT:
        return CODE_WORD_RIGHT;
    case CODE_BACKSPACE:
        return CODE_WORD_BACKSPACE;
    case CODE_DELETE:
        return CODE_WORD_DELETE;
    default:
        return CODE_OTHER;
    }
}

int key_with_alt(int code)
{
    int latin = keyboard_layout_latin(code);
    switch (latin != CODE_NONE ? latin : code) {
    case 'b':
        return CODE_WORD_LEFT;
    case 'f':
        return CODE_WORD_RIGHT;
    case 'd':
        return CODE_WORD_DELETE;
    case CODE_TAB:
        return CODE_SHIFT_TAB;
    default:
        return by_words(code);
    }
}

static int with_modifiers(int code, int parameter)
{
    int modifiers = int_max(parameter - 1, 0) & ~MODIFIER_LOCKS;
    if (code == CODE_NONE || modifiers == 0)
        return code;
    if (modifiers == MODIFIER_SHIFT)
        return with_shift(code);
    if (modifiers == MODIFIER_CONTROL && code >= 'a' && code <= 'z')
        return CODE_CONTROL(code);
    if (modifiers == MODIFIER_ALT || modifiers == MODIFIER_META)
        return code == CODE_TAB ? CODE_OTHER : key_with_alt(code);
    return by_words(code);
}

/* For the spellings that give a key by its character's number. */
static int character_key(int character)
{
    if (character == '\b')
        return CODE_BACKSPACE;
    /* Keys that type nothing are numbered from the private use area. */
    bool types = character > 0 && utf8_can_encode(character) &&
                 unicode_category(character) != UNICODE_PRIVATE_USE;
    return types ? character : CODE_NONE;
}

static struct parameters read_parameters(const uint8_t *bytes, size_t size)
{
    struct parameters parameters = {.count = size > 0};
    bool in_detail = false; /* After a colon. */
    for (size_t i = 0; i < size; i++) {
        int index = parameters.count - 1;
        if (bytes[i] == ';' || bytes[i] == ':') {
            in_detail = bytes[i] == ':';
            parameters.count += !in_detail;
        } else if (bytes[i] < '0' || bytes[i] > '9') {
            parameters.foreign = true;
        } else if (in_detail) {
            parameters.released |= index == 1 && bytes[i] - '0' == KEY_RELEASED;
        } else if (index < PARAMETERS_MAX) {
            parameters.at[index] =
                int_min(parameters.at[index] * 10 + bytes[i] - '0', PARAMETER_MAX);
        }
    }
    return parameters;
}

/* rxvt tells the modifiers by the last byte, where others end in '~' and give a parameter. */
static int numbered_key(const struct parameters *parameters, uint8_t last)
{
    const int *at = parameters->at;
    if (at[0] == OTHER_KEYS_NUMBER && parameters->count == 3) {
        /* The character is given as Shift has made it. */
        bool typed = at[1] == 1 + MODIFIER_SHIFT && key_is_text(at[2]);
        return with_modifiers(character_key(at[2]), typed ? 0 : at[1]);
    }
    if (at[0] > KEY_NUMBER_MAX || parameters->count > 2)
        return CODE_NONE;
    return with_modifiers(by_number[at[0]], last == '$'   ? 1 + MODIFIER_SHIFT
                                            : last == '^' ? 1 + MODIFIER_CONTROL
                                            : last == '@' ? 1 + MODIFIER_CONTROL + MODIFIER_SHIFT
                                                          : at[1]);
}

static int lettered_key(const struct parameters *parameters, uint8_t introducer, uint8_t last)
{
    if (parameters->count == 0 && last >= 'a' && last <= 'd') /* rxvt's arrows. */
        return with_modifiers(by_letter[last - 'a' + 'A'],
                              1 + (introducer == '[' ? MODIFIER_SHIFT : MODIFIER_CONTROL));
    /* The modifiers stand alone, or after a 1. Anything else is a reply, such as a position. */
    if (parameters->count > 2 || (parameters->count == 2 && (parameters->at[0] > 1 || last == 'R')))
        return CODE_NONE;
    bool on_number_pad = introducer == 'O' && (last == 'M' || (last >= 'j' && last <= 'y'));
    return with_modifiers(on_number_pad ? last - 0x40 : by_letter[last],
                          parameters->at[parameters->count == 2]);
}

/* Terminals count cells from 1. */
static struct key mouse_key(int button, int column, int row)
{
    int code = button == 0                  ? CODE_CLICK
               : button == 1 || button == 2 ? CODE_RIGHT_CLICK
               : button == 35               ? CODE_HOVER
               : button == 64               ? CODE_WHEEL_UP
               : button == 65               ? CODE_WHEEL_DOWN
                                            : CODE_NONE;
    return (struct key){.code = code, .at = {column - 1, row - 1}};
}

struct key key_sequence_read(const uint8_t *bytes, size_t size)
{
    uint8_t last = bytes[size - 1];
    if (bytes[1] == '[' && bytes[2] == 'M')
        return mouse_key(bytes[3] - OLD_MOUSE_OFFSET, bytes[4] - OLD_MOUSE_OFFSET,
                         bytes[5] - OLD_MOUSE_OFFSET);
    if (bytes[1] == '[' && bytes[2] == '[') /* F1 to F5 on the Linux console. */
        return (struct key){.code = last >= 'A' && last <= 'E' ? CODE_F1 + last - 'A' : CODE_NONE};

    struct parameters parameters = read_parameters(bytes + 2, size - 3);
    const int *at = parameters.at;
    if (bytes[2] == '<' && last == 'M')
        return mouse_key(at[0], at[1], at[2]);
    if (parameters.foreign || parameters.released)
        return (struct key){0};
    if (last == '~' || last == '$' || last == '^' || last == '@')
        return (struct key){.code = numbered_key(&parameters, last)};
    if (bytes[1] == '[' && last == 'u')
        return (struct key){.code = with_modifiers(character_key(at[0]), at[1])};
    return (struct key){.code = lettered_key(&parameters, bytes[1], last)};
}
