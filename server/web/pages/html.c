#include "server/web/pages/html.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/str.h"
#include "common/text/utf8.h"

static void add_escaped(struct buf *html, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    char *clean = str_clone(text);
    utf8_clean(clean);
    for (const char *at = clean; *at; at++) {
        const char *found = strchr(special, *at);
        if (found)
            buf_add_text(html, entities[found - special]);
        else
            buf_add_char(html, *at);
    }
    free(clean);
}

void html_add(struct buf *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        buf_add(html, format, (size_t)(mark - format));
        assert(mark[1] == 's' || mark[1] == 'd');
        if (mark[1] == 's')
            add_escaped(html, va_arg(arguments, const char *));
        else
            buf_add_int(html, va_arg(arguments, int));
    }
    va_end(arguments);
    buf_add_text(html, format);
}

void html_add_url_part(struct buf *html, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    for (; *text; text++) {
        if (strchr(plain, *text))
            buf_add_char(html, *text);
        else
            buf_format(html, "%%%02X", (unsigned)(unsigned char)*text);
    }
}

void html_add_number(struct buf *html, int64_t number)
{
    int64_t unit = 1;
    while (number / unit >= 1000)
        unit *= 1000;
    buf_add_int(html, number / unit);
    while ((unit /= 1000) > 0)
        buf_format(html, ",%03d", (int)(number / unit % 1000));
}

void html_add_date(struct buf *html, int64_t unix_seconds, bool clock)
{
    time_t when = (time_t)unix_seconds;
    struct tm date;
    char exact[64];
    char rest[64];
    if (!gmtime_r(&when, &date) || !strftime(exact, sizeof exact, "%Y-%m-%dT%H:%M:%SZ", &date) ||
        !strftime(rest, sizeof rest, clock ? "%b %Y, %H:%M UTC" : "%b %Y", &date))
        return;
    html_add(html, "<time datetime=\"%s\">%d %s</time>", exact, date.tm_mday, rest);
}
