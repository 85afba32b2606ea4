#include "client/tty/key_decoder.h"

#include <string.h>

#include "client/tty/key_sequence.h"
#include "common/text/utf8.h"

#define PASTE_BEGINS "\033[200~"
#define PASTE_ENDS "\033[201~"

enum {
    /* No key is this long, so of a longer reply only the start and the end are kept. */
    UNFINISHED_BYTES_MAX = 64,
    CONSOLE_KEY_BYTES = 4,
    OLD_MOUSE_BYTES = 6,
    ESCAPE_WAIT_MS = 25,
    /* "ESC [" and "ESC O" begin most sequences, but are also whole keys with Alt. */
    INTRODUCER_WAIT_MS = 150,
    /* A slow link may split a mouse's report, whose digits must not become moves. */
    BEGUN_WAIT_MS = 1000,
};

static bool begins_sequence(uint8_t after_escape)
{
    return after_escape == '[' || after_escape == 'O';
}

/* A terminal replies with a string to a question about its colours, title or version. */
static bool begins_string(uint8_t after_escape)
{
    return after_escape && strchr("]P_^X", after_escape);
}

static bool is_exactly(const uint8_t *bytes, size_t size, const char *text)
{
    return size == strlen(text) && memcmp(bytes, text, size) == 0;
}

/* Each read_ and skip_ function returns the bytes taken, or 0 where more are needed. */
static size_t read_sequence(const uint8_t *bytes, size_t size, struct key *key)
{
    if (size < 3)
        return 0;
    if (bytes[1] == '[' && (bytes[2] == 'M' || bytes[2] == '[')) {
        size_t whole = bytes[2] == 'M' ? OLD_MOUSE_BYTES : CONSOLE_KEY_BYTES;
        if (size < whole)
            return 0;
        *key = key_sequence_read(bytes, whole);
        return whole;
    }
    bool only_digits = true;
    for (size_t i = 2; i < size; i++) {
        if (bytes[i] < ' ' || bytes[i] > '~')
            return i;
        /* '$' ends rxvt's shifted "ESC [ 3 $", but not the reply "ESC [ 4 ; 2 $ y". */
        if (bytes[i] >= '@' || (bytes[i] == '$' && only_digits)) {
            *key = key_sequence_read(bytes, i + 1);
            return i + 1;
        }
        only_digits &= bytes[i] >= '0' && bytes[i] <= '9';
    }
    return 0;
}

/* A string ends at a bell, or before any other control, such as the "ESC \" that closes it. */
static size_t skip_string(const uint8_t *bytes, size_t size)
{
    for (size_t i = 2; i < size; i++) {
        if (bytes[i] < ' ')
            return i + (bytes[i] == '\a');
    }
    return 0;
}

static size_t read_character(const uint8_t *bytes, size_t size, struct key *key)
{
    if (size < utf8_sequence_size((char)bytes[0]))
        return 0;
    int32_t character = 0;
    size_t taken = utf8_decode((const char *)bytes, size, &character);
    if (!taken)
        return 1;
    key->code = character == '\n' ? CODE_ENTER : character == '\b' ? CODE_BACKSPACE : character;
    return taken;
}

/* Two Escs are how rxvt and macOS spell Alt with an arrow or the like. Before anything else, such
 * as a report of the mouse, the first is the Esc key. */
static size_t read_after_two_escapes(const uint8_t *bytes, size_t size, struct key *key)
{
    if (size < 3)
        return 0;
    struct key second = {0};
    if (begins_sequence(bytes[2])) {
        size_t taken = read_sequence(bytes + 1, size - 1, &second);
        if (taken == 0)
            return 0;
        if (second.code != CODE_NONE && second.code < CODE_CLICK) {
            key->code = key_with_alt(second.code);
            return 1 + taken;
        }
    }
    key->code = CODE_ESCAPE;
    return 1;
}

static size_t read_key(const uint8_t *bytes, size_t size, struct key *key)
{
    if (bytes[0] != CODE_ESCAPE)
        return read_character(bytes, size, key);
    if (size == 1)
        return 0;
    if (bytes[1] == CODE_ESCAPE)
        return read_after_two_escapes(bytes, size, key);
    if (begins_sequence(bytes[1]))
        return read_sequence(bytes, size, key);
    if (begins_string(bytes[1]))
        return skip_string(bytes, size);
    if (bytes[1] == '\\')
        return 2;
    size_t taken = read_character(bytes + 1, size - 1, key);
    key->code = key_with_alt(key->code);
    return taken ? 1 + taken : 0;
}

void key_decoder_feed(struct key_decoder *decoder, const char *bytes, size_t size, key_list *keys)
{
    struct buf *input = &decoder->unfinished;
    /* Nobody types '[' and more at one instant: its Esc came so early that it passed for a key. */
    if (decoder->after_escape && size > 1 && begins_sequence((uint8_t)bytes[0]))
        buf_add_char(input, CODE_ESCAPE);
    decoder->after_escape = false;
    buf_add(input, bytes, size);
    size_t done = 0;
    while (done < input->size) {
        const uint8_t *next = (const uint8_t *)input->bytes + done;
        struct key key = {0};
        size_t taken = read_key(next, input->size - done, &key);
        if (taken == 0)
            break;
        done += taken;
        if (is_exactly(next, taken, decoder->pasting ? PASTE_ENDS : PASTE_BEGINS))
            decoder->pasting = !decoder->pasting;
        key.pasted = decoder->pasting;
        if (key.code != CODE_NONE)
            *VEC_PUSH(keys) = key;
    }
    buf_drop_front(input, done);
    if (input->size > UNFINISHED_BYTES_MAX)
        buf_resize(input, UNFINISHED_BYTES_MAX);
}

int key_decoder_patience_ms(const struct key_decoder *decoder)
{
    const struct buf *input = &decoder->unfinished;
    if (input->size > 2)
        return BEGUN_WAIT_MS;
    return input->size == 2 && begins_sequence((uint8_t)input->bytes[1]) ? INTRODUCER_WAIT_MS
                                                                         : ESCAPE_WAIT_MS;
}

void key_decoder_give_up(struct key_decoder *decoder, key_list *keys)
{
    struct buf *input = &decoder->unfinished;
    if (input->size > 0 && strspn(buf_text(input), "\033") == input->size) {
        for (size_t i = 0; i < input->size; i++)
            VEC_PUSH(keys)->code = CODE_ESCAPE;
        decoder->after_escape = true;
        decoder->pasting = false; /* The way out of a paste whose end was lost. */
    }
    buf_drop_front(input, input->size);
}

void key_decoder_free(struct key_decoder *decoder)
{
    buf_free(&decoder->unfinished);
}
