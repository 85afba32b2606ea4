#include "common/base/buf.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/mem.h"

char *buf_reserve(struct buf *buf, size_t size)
{
    size_t needed = buf->size + size + 1;
    if (!buf->bytes || needed > buf->capacity) {
        buf->capacity = needed + buf->size / 2 + 32;
        buf->bytes = mem_resize(buf->bytes, buf->capacity, 1);
        buf->bytes[buf->size] = '\0';
    }
    return buf->bytes + buf->size;
}

void buf_resize(struct buf *buf, size_t size)
{
    assert(size == 0 || size < buf->capacity);
    buf->size = size;
    if (buf->bytes)
        buf->bytes[size] = '\0';
}

void buf_add(struct buf *buf, const void *bytes, size_t size)
{
    char *end = buf_reserve(buf, size);
    if (size > 0)
        memcpy(end, bytes, size);
    end[size] = '\0';
    buf->size += size;
}

void buf_add_char(struct buf *buf, char byte)
{
    char *end = buf_reserve(buf, 1);
    end[0] = byte;
    end[1] = '\0';
    buf->size += 1;
}

void buf_add_text(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_add_int(struct buf *buf, int64_t number)
{
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    size_t size = number < 0 ? 2 : 1;
    for (uint64_t left = rest; left >= 10; left /= 10)
        size++;
    char *digit = buf_reserve(buf, size) + size;
    *digit = '\0';
    do {
        *--digit = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--digit = '-';
    buf->size += size;
}

void buf_vformat(struct buf *buf, const char *format, va_list args)
{
    va_list measure;
    va_copy(measure, args);
    int length = vsnprintf(NULL, 0, format, measure);
    va_end(measure);
    assert(length >= 0);
    (void)vsnprintf(buf_reserve(buf, (size_t)length), (size_t)length + 1, format, args);
    buf->size += (size_t)length;
}

void buf_format(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vformat(buf, format, args);
    va_end(args);
}

void buf_drop_front(struct buf *buf, size_t size)
{
    assert(size <= buf->size);
    if (size == 0)
        return;
    memmove(buf->bytes, buf->bytes + size, buf->size - size);
    buf_resize(buf, buf->size - size);
}

const char *buf_text(const struct buf *buf)
{
    return buf->bytes ? buf->bytes : "";
}

char *buf_take(struct buf *buf)
{
    buf_reserve(buf, 0);
    char *text = buf->bytes;
    *buf = (struct buf){0};
    return text;
}

void buf_free(struct buf *buf)
{
    free(buf->bytes);
    *buf = (struct buf){0};
}
