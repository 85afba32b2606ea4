#include "common/base/str.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/mem.h"

/* Ends a text that was cut at `length` before its last character, if that lost some bytes. */
static void drop_cut_character(char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xC0) == 0x80)
        start--;
    if (start == 0)
        return;
    unsigned char lead = (unsigned char)text[--start];
    size_t whole = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (length - start < whole)
        text[start] = '\0';
}

bool str_copy(char *to, size_t capacity, const char *text)
{
    assert(capacity > 0);
    size_t length = strlen(text);
    bool fits = length < capacity;
    if (!fits)
        length = capacity - 1;
    memmove(to, text, length);
    to[length] = '\0';
    if (!fits)
        drop_cut_character(to, length);
    return fits;
}

bool str_format(char *to, size_t capacity, const char *format, ...)
{
    assert(capacity > 0);
    va_list args;
    va_start(args, format);
    int length = vsnprintf(to, capacity, format, args);
    va_end(args);
    assert(length >= 0);
    if ((size_t)length < capacity)
        return true;
    drop_cut_character(to, capacity - 1);
    return false;
}

char *str_clone(const char *text)
{
    return mem_clone(text, strlen(text) + 1);
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool str_equal_nocase(const char *a, const char *b)
{
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int str_find(const char *const *names, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && str_equal(names[i], text))
            return (int)i;
    return -1;
}

bool str_to_u64(const char *text, uint64_t *number)
{
    uint64_t value = 0;
    if (!*text)
        return false;
    for (; *text; text++) {
        uint64_t digit = (uint64_t)(*text - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    *number = value;
    return true;
}
