#include "common/text/utf8.h"

#include <string.h>

#include "common/text/unicode.h"

/* The least character that takes each number of bytes. */
static const int32_t least_of_size[UTF8_BYTES_MAX + 1] = {0, 0, 0x80, 0x800, 0x10000};

bool utf8_can_encode(int32_t code)
{
    return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

size_t utf8_encode(int32_t code, char bytes[static UTF8_BYTES_MAX])
{
    static const uint8_t prefixes[UTF8_BYTES_MAX + 1] = {0, 0, 0xc0, 0xe0, 0xf0};
    if (!utf8_can_encode(code))
        return 0;
    size_t size = 1;
    while (size < UTF8_BYTES_MAX && code >= least_of_size[size + 1])
        size++;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(prefixes[size] | code);
    return size;
}

size_t utf8_sequence_size(char first)
{
    unsigned char byte = (unsigned char)first;
    if (byte < 0xc0)
        return byte < 0x80;
    if (byte < 0xf0)
        return byte < 0xe0 ? 2 : 3;
    return byte < 0xf8 ? 4 : 0;
}

static size_t decode_sequence(const char *bytes, size_t size, int32_t *code)
{
    size_t used = utf8_sequence_size(*bytes);
    if (!used || used > size)
        return 0;
    int32_t value = *bytes & (0x7f >> used);
    for (size_t i = 1; i < used; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (value < least_of_size[used] || !utf8_can_encode(value))
        return 0;
    *code = value;
    return used;
}

/* Nearly all text is ASCII, so this much is small enough to be inlined in the loops below. */
static inline size_t read_character(const char *bytes, size_t size, int32_t *code)
{
    if (*bytes & 0x80)
        return decode_sequence(bytes, size, code);
    *code = (unsigned char)*bytes;
    return 1;
}

size_t utf8_decode(const char *bytes, size_t size, int32_t *code)
{
    return size ? read_character(bytes, size, code) : 0;
}

static bool is_ascii_word(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return !(word & 0x8080808080808080);
}

size_t utf8_valid_size(const char *bytes, size_t size)
{
    size_t valid = 0;
    while (valid < size) {
        int32_t code;
        size_t used = size - valid >= sizeof(uint64_t) && is_ascii_word(bytes + valid)
                          ? sizeof(uint64_t)
                          : read_character(bytes + valid, size - valid, &code);
        if (!used)
            break;
        valid += used;
    }
    return valid;
}

size_t utf8_length(const char *text)
{
    size_t length = 0;
    for (; *text; text++)
        length += ((unsigned char)*text & 0xc0) != 0x80;
    return length;
}

/* C0 and C1, the line and paragraph separators, Unicode's Bidi_Control set, and the byte-order
 * mark. Joiners stay, since emoji and several scripts need them. */
static bool is_control(int32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x061c || code == 0x200e ||
           code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x206f) || code == 0xfeff;
}

static void clean(char *text, bool keep_lines)
{
    const char *end = text + strlen(text);
    char *kept = text;
    for (const char *at = text; at < end;) {
        int32_t code;
        size_t used = read_character(at, (size_t)(end - at), &code);
        if (!used || (is_control(code) && !(keep_lines && code == '\n')))
            at += used ? used : 1;
        else
            while (used--)
                *kept++ = *at++;
    }
    *kept = '\0';
}

void utf8_clean(char *text)
{
    clean(text, false);
}

void utf8_clean_lines(char *text)
{
    clean(text, true);
}

static bool is_space(int32_t code)
{
    return code < 0x80 ? code == ' ' || (code >= '\t' && code <= '\r')
                       : unicode_category(code) == UNICODE_SPACE;
}

void utf8_trim(char *text)
{
    size_t size = strlen(text);
    size_t start = size;
    size_t end = size;
    for (size_t at = 0; at < size;) {
        int32_t code;
        size_t used = read_character(text + at, size - at, &code);
        size_t next = at + (used ? used : 1);
        if (!used || !is_space(code)) {
            start = start < at ? start : at;
            end = next;
        }
        at = next;
    }
    memmove(text, text + start, end - start);
    text[end - start] = '\0';
}
