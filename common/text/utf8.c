#include "common/text/utf8.h"

#include <string.h>
#include <utf8proc.h>

/* The size of the character at `bytes`, or 0 for a stray byte. */
static size_t read_character(const char *bytes, size_t size, int32_t *code)
{
    if ((unsigned char)*bytes < 0x80) {
        *code = (unsigned char)*bytes;
        return 1;
    }
    utf8proc_ssize_t used = utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)size, code);
    return used > 0 ? (size_t)used : 0;
}

size_t utf8_valid_size(const char *bytes, size_t size)
{
    size_t valid = 0;
    int32_t code;
    for (size_t used; valid < size && (used = read_character(bytes + valid, size - valid, &code));)
        valid += used;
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
    return (code >= '\t' && code <= '\r') || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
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
