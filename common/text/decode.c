#include "common/text/decode.h"

#include <string.h>

#include "common/base/mem.h"
#include "common/text/utf8.h"

#define SAVE_AS_TEXT "save it as plain text or CSV, in UTF-8"

enum { DOS_END_OF_FILE = 0x1a, SNIFF_BYTES = 512 };

enum encoding { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

/* What people hand over by mistake, by its first bytes. */
static const struct {
    const char *start;
    size_t size;
    const char *what;
} other_formats[] = {
    {"PK\3\4", 4, "a zip archive, such as an .xlsx or .ods workbook"},
    {"\xd0\xcf\x11\xe0", 4, "an Office file, such as an .xls workbook"},
    {"{\\rtf", 5, "rich text"},
    {"%PDF", 4, "a PDF file"},
    {"\x89PNG", 4, "a picture"},
    {"\x1f\x8b", 2, "compressed with gzip"},
    {"\xff\xfe\0\0", 4, "UTF-32"},
    {"\0\0\xfe\xff", 4, "UTF-32"},
};

/* Bytes 0x80 to 0x9f, where Windows-1252 is not Latin-1. */
static const uint16_t windows_1252[32] = {
    0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178,
};

static void add_code(struct buf *text, int32_t code)
{
    char bytes[UTF8_BYTES_MAX];
    buf_add(text, bytes, utf8_encode(code, bytes));
}

/* Our files are mostly ASCII, which in UTF-16 has a zero for every other byte. */
static enum encoding sniff(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && bytes[0] == 0xff && bytes[1] == 0xfe)
        return ENCODING_UTF16_LE;
    if (size >= 2 && bytes[0] == 0xfe && bytes[1] == 0xff)
        return ENCODING_UTF16_BE;
    size_t sample = size < SNIFF_BYTES ? size : SNIFF_BYTES;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sample; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (zeros[1] > sample / 8 && zeros[1] > 4 * zeros[0])
        return ENCODING_UTF16_LE;
    return zeros[0] > sample / 8 && zeros[0] > 4 * zeros[1] ? ENCODING_UTF16_BE : ENCODING_BYTES;
}

static int32_t unit_at(const uint8_t *bytes, enum encoding encoding)
{
    return encoding == ENCODING_UTF16_LE ? bytes[0] | bytes[1] << 8 : bytes[0] << 8 | bytes[1];
}

static bool add_utf16(struct buf *text, const uint8_t *bytes, size_t size, enum encoding encoding,
                      struct failure *failure)
{
    if (size % 2)
        return FAIL(failure, "this is UTF-16 that stops in mid-character; " SAVE_AS_TEXT);
    for (size_t i = 0; i < size; i += 2) {
        int32_t code = unit_at(bytes + i, encoding);
        int32_t next = i + 2 < size ? unit_at(bytes + i + 2, encoding) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (next & 0x3ff);
            i += 2;
        } else if ((code & 0xf800) == 0xd800) {
            return FAIL(failure, "this is UTF-16 that is damaged at byte %zu; " SAVE_AS_TEXT, i);
        }
        add_code(text, code);
    }
    return true;
}

/* Valid UTF-8 is next to impossible by chance, so each character is taken as that if it can be.
 * This also reads a file that was edited under both encodings. */
static void add_bytes(struct buf *text, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        size_t valid = utf8_valid_size(bytes + at, size - at);
        buf_add(text, bytes + at, valid);
        at += valid;
        if (at < size) {
            uint8_t byte = (uint8_t)bytes[at];
            add_code(text, byte < 0xa0 ? windows_1252[byte - 0x80] : byte);
        }
    }
}

/* Evens out the line ends from `start` on, and drops byte-order marks and DOS's end mark. */
static bool tidy(struct buf *text, size_t start, struct failure *failure)
{
    if (start + strcspn(text->bytes + start, "\r\x1a\xef") == text->size)
        return true;
    size_t kept = start;
    size_t line = 1;
    for (size_t at = start; at < text->size; at++) {
        char byte = text->bytes[at];
        if (byte == '\0')
            return FAIL(failure, "line %zu has a zero byte, so this is not text; " SAVE_AS_TEXT,
                        line);
        if (byte == '\xef' && strncmp(text->bytes + at, "\xef\xbb\xbf", 3) == 0) {
            at += 2;
            continue;
        }
        /* CR CR LF is what Windows makes of a program's own CRLF. */
        if (byte == '\r' &&
            (text->bytes[at + 1] == '\n' || strncmp(text->bytes + at, "\r\r\n", 3) == 0))
            continue;
        if (byte == DOS_END_OF_FILE && at + 1 == text->size)
            break;
        if (byte == '\r')
            byte = '\n';
        line += byte == '\n';
        text->bytes[kept++] = byte;
    }
    buf_resize(text, kept);
    return true;
}

bool decode_text(const char *bytes, size_t size, struct buf *text, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(other_formats); i++)
        if (size >= other_formats[i].size &&
            memcmp(bytes, other_formats[i].start, other_formats[i].size) == 0)
            return FAIL(failure, "this is %s; " SAVE_AS_TEXT, other_formats[i].what);

    size_t start = text->size;
    buf_add_text(text, "");
    enum encoding encoding = sniff((const uint8_t *)bytes, size);
    if (encoding == ENCODING_BYTES)
        add_bytes(text, bytes, size);
    else if (!add_utf16(text, (const uint8_t *)bytes, size, encoding, failure))
        return false;
    return tidy(text, start, failure);
}
