#include "client/ui/key_decoder.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/mem.h"

enum {
    SEQUENCE_BYTES_MAX = 32,
    PARAMETERS_MAX = 3,
    PARAMETER_MAX = 9999,
    MODIFIER_SHIFT = 2,
    PASTE_BEGINS = 200,
    PASTE_ENDS = 201,
    OLD_MOUSE_BYTES = 6,
    OLD_MOUSE_OFFSET = 32,
    ESCAPE_WAIT_MS = 25,
    /* A slow link may split a mouse's report, whose digits must not become moves. */
    BEGUN_WAIT_MS = 1000,
};

/* By the last byte of "ESC [ ... X" or "ESC O X". */
static const int by_letter[128] = {
    ['A'] = CODE_UP,          ['B'] = CODE_DOWN,       ['C'] = CODE_RIGHT,
    ['D'] = CODE_LEFT,        ['a'] = CODE_SHIFT_UP,   ['b'] = CODE_SHIFT_DOWN,
    ['c'] = CODE_SHIFT_RIGHT, ['d'] = CODE_SHIFT_LEFT, ['E'] = CODE_CENTRE,
    ['G'] = CODE_CENTRE,      ['F'] = CODE_END,        ['H'] = CODE_HOME,
    ['P'] = CODE_F1,          ['Q'] = CODE_F1 + 1,     ['R'] = CODE_F1 + 2,
    ['S'] = CODE_F1 + 3,      ['Z'] = CODE_SHIFT_TAB,
};

/* By the number in "ESC [ N ~". */
static const int by_number[] = {
    [1] = CODE_HOME,    [2] = CODE_INSERT,    [3] = CODE_DELETE,   [4] = CODE_END,
    [5] = CODE_PAGE_UP, [6] = CODE_PAGE_DOWN, [7] = CODE_HOME,     [8] = CODE_END,
    [11] = CODE_F1,     [12] = CODE_F1 + 1,   [13] = CODE_F1 + 2,  [14] = CODE_F1 + 3,
    [15] = CODE_F1 + 4, [17] = CODE_F1 + 5,   [18] = CODE_F1 + 6,  [19] = CODE_F1 + 7,
    [20] = CODE_F1 + 8, [21] = CODE_F1 + 9,   [23] = CODE_F1 + 10, [24] = CODE_F12,
};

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

/* `bytes` are a whole sequence. */
static struct key sequence_key(struct key_decoder *decoder, const uint8_t *bytes, size_t size)
{
    int parameters[PARAMETERS_MAX] = {0};
    size_t index = 0;
    for (size_t i = 2; i + 1 < size && index < PARAMETERS_MAX; i++) {
        if (bytes[i] == ';')
            index++;
        else if (bytes[i] >= '0' && bytes[i] <= '9')
            parameters[index] = int_min(parameters[index] * 10 + bytes[i] - '0', PARAMETER_MAX);
    }

    uint8_t last = bytes[size - 1];
    if (bytes[2] == '<' && last == 'M')
        return mouse_key(parameters[0], parameters[1], parameters[2]);
    if (last == '~' && (parameters[0] == PASTE_BEGINS || parameters[0] == PASTE_ENDS))
        decoder->pasting = parameters[0] == PASTE_BEGINS;

    int code = by_letter[last];
    if (last == '~' && parameters[0] < (int)COUNT_OF(by_number))
        code = by_number[parameters[0]];
    else if (bytes[1] == 'O' && (last == 'M' || (last >= 'j' && last <= 'y')))
        code = last - 0x40; /* The number pad in application mode. */
    else if (code >= CODE_UP && code <= CODE_LEFT && parameters[1] == MODIFIER_SHIFT)
        code += CODE_SHIFT_UP - CODE_UP;
    return (struct key){.code = code};
}

/* These three return the bytes taken, or 0 where more are needed. */
static size_t read_sequence(struct key_decoder *decoder, const uint8_t *bytes, size_t size,
                            struct key *key)
{
    if (size < 3)
        return 0;
    if (bytes[1] == '[' && bytes[2] == 'M') {
        if (size < OLD_MOUSE_BYTES)
            return 0;
        *key = mouse_key(bytes[3] - OLD_MOUSE_OFFSET, bytes[4] - OLD_MOUSE_OFFSET,
                         bytes[5] - OLD_MOUSE_OFFSET);
        return OLD_MOUSE_BYTES;
    }
    if (bytes[1] == '[' && bytes[2] == '[') { /* F1 to F5 on the Linux console. */
        if (size > 3 && bytes[3] >= 'A' && bytes[3] <= 'E')
            key->code = CODE_F1 + bytes[3] - 'A';
        return size > 3 ? 4 : 0;
    }
    for (size_t i = 2; i < size; i++) {
        if (bytes[i] < ' ' || bytes[i] > '~' || i == SEQUENCE_BYTES_MAX)
            return i;
        if (bytes[i] >= '@' || bytes[i] == '$') {
            *key = sequence_key(decoder, bytes, i + 1);
            return i + 1;
        }
    }
    return 0;
}

static size_t read_character(const uint8_t *bytes, size_t size, struct key *key)
{
    if (size < (size_t)utf8proc_utf8class[bytes[0]])
        return 0;
    int32_t character = 0;
    utf8proc_ssize_t taken = utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &character);
    if (taken <= 0)
        return 1;
    key->code = character == '\n' ? CODE_ENTER : character == '\b' ? CODE_BACKSPACE : character;
    return (size_t)taken;
}

static size_t read_key(struct key_decoder *decoder, const uint8_t *bytes, size_t size,
                       struct key *key)
{
    if (bytes[0] == CODE_ESCAPE && (size == 1 || bytes[1] == '[' || bytes[1] == 'O'))
        return read_sequence(decoder, bytes, size, key);
    return read_character(bytes, size, key);
}

void key_decoder_feed(struct key_decoder *decoder, const char *bytes, size_t size, key_list *keys)
{
    struct buf *input = &decoder->unfinished;
    buf_add(input, bytes, size);
    size_t done = 0;
    while (done < input->size) {
        struct key key = {0};
        size_t taken =
            read_key(decoder, (const uint8_t *)input->bytes + done, input->size - done, &key);
        if (taken == 0)
            break;
        done += taken;
        key.pasted = decoder->pasting;
        if (key.code != CODE_NONE)
            *VEC_PUSH(keys) = key;
    }
    buf_drop_front(input, done);
}

int key_decoder_patience_ms(const struct key_decoder *decoder)
{
    return decoder->unfinished.size > strlen("\033[") ? BEGUN_WAIT_MS : ESCAPE_WAIT_MS;
}

void key_decoder_give_up(struct key_decoder *decoder, key_list *keys)
{
    if (strcmp(buf_text(&decoder->unfinished), "\033") == 0) {
        VEC_PUSH(keys)->code = CODE_ESCAPE;
        decoder->pasting = false; /* The way out of a paste whose end was lost. */
    }
    buf_drop_front(&decoder->unfinished, decoder->unfinished.size);
}

void key_decoder_free(struct key_decoder *decoder)
{
    buf_free(&decoder->unfinished);
}
