#include "server/content/problems/location.h"

#include "common/base/buf.h"
#include "common/base/str.h"

struct site site_on_line(const struct site *site, int line)
{
    struct site moved = *site;
    moved.line = line;
    return moved;
}

struct site site_part(const struct site *site, int line, const char *format, ...)
{
    struct buf what = {0};
    if (*site->what)
        buf_format(&what, "%s, ", site->what);
    va_list args;
    va_start(args, format);
    buf_vformat(&what, format, args);
    va_end(args);

    struct site part = site_on_line(site, line);
    STR_COPY(part.what, buf_text(&what));
    buf_free(&what);
    return part;
}

struct cure cure_suggest(const char *near, const char *otherwise)
{
    struct cure cure;
    if (near)
        STR_FORMAT(cure.text, "did you mean \"%s\"?", near);
    else
        STR_COPY(cure.text, otherwise);
    return cure;
}
