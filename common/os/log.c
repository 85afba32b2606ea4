#include "common/os/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define DEBUG_VARIABLE "MISCHIEF_DEBUG"

bool log_debugging(void)
{
    const char *value = getenv(DEBUG_VARIABLE);
    return value && *value && *value != '0';
}

void log_start_debugging(void)
{
    setenv(DEBUG_VARIABLE, "1", 1);
}

/* The length of the character at `at` if it is harmless to show, else 0. */
static size_t harmless_length(const unsigned char *at)
{
    if (*at < 0x80)
        return *at >= ' ' && *at != 0x7f;
    if (*at < 0xc2 || *at > 0xf4)
        return 0;
    size_t length = 2U + (*at >= 0xe0) + (*at >= 0xf0);
    uint32_t code = *at & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    bool turns = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0xa0 || overlong || turns ? 0 : length;
}

void log_escape(struct buf *out, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = harmless_length(at);
        if (length)
            buf_add(out, at, length);
        else
            buf_format(out, "\\x%02x", *at++);
        at += length;
    }
}

__attribute__((format(printf, 2, 0))) static void write_line(const char *label, const char *format,
                                                             va_list args)
{
    struct buf text = {0};
    buf_vformat(&text, format, args);

    time_t now = time(NULL);
    struct tm parts;
    char stamp[32] = "";
    if (gmtime_r(&now, &parts))
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &parts);

    struct buf line = {0};
    buf_format(&line, "%s %s", stamp, label);
    log_escape(&line, buf_text(&text));
    buf_add_char(&line, '\n');
    /* One call, so that the lines of two threads do not mix. */
    fputs(buf_text(&line), stderr);
    buf_free(&line);
    buf_free(&text);
}

void log_debug(const char *format, ...)
{
    if (!log_debugging())
        return;
    va_list args;
    va_start(args, format);
    write_line("debug: ", format, args);
    va_end(args);
}

void log_info(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_line("", format, args);
    va_end(args);
}

void log_warning(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_line("warning: ", format, args);
    va_end(args);
}

void log_error(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_line("error: ", format, args);
    va_end(args);
}
