/* A growable run of bytes. A zeroed one is empty. Once anything has been added, a NUL follows
 * the bytes, so that text in it is a C string. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

struct buf {
    char *bytes;
    size_t size;
    size_t capacity;
};

void buf_add(struct buf *buf, const void *bytes, size_t size);
void buf_add_char(struct buf *buf, char byte);
void buf_add_text(struct buf *buf, const char *text);
/* In decimal. Many times quicker than buf_format(). */
void buf_add_int(struct buf *buf, int64_t number);
__attribute__((format(printf, 2, 3))) void buf_format(struct buf *buf, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buf_vformat(struct buf *buf, const char *format,
                                                       va_list args);

/* Returns room for `size` more bytes at the end. buf_resize() then keeps those that were used. */
char *buf_reserve(struct buf *buf, size_t size);
/* Shrinks, or grows into reserved room. */
void buf_resize(struct buf *buf, size_t size);
void buf_drop_front(struct buf *buf, size_t size);

/* The bytes as a C string, "" while there are none. */
const char *buf_text(const struct buf *buf);
/* Hands the caller the bytes as a C string to free, and leaves the buffer empty. */
char *buf_take(struct buf *buf);
void buf_free(struct buf *buf);
