#include "server/content/site.h"

#include "common/base/buf.h"
#include "common/base/str.h"
#include "common/text/utf8.h"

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

static void add_place(struct buf *text, const struct site *site)
{
    if (site->file)
        buf_format(text, "%s: ", site->file);
    if (*site->what)
        buf_format(text, "%s%s", site->what, site->line ? ", " : ": ");
    if (site->line)
        buf_format(text, "line %d: ", site->line);
}

void site_report(const struct site *site, bool is_error, const char *format, ...)
{
    problem_list *problems = is_error ? &site->report->errors : &site->report->warnings;
    if (problems->count > PROBLEMS_MAX)
        return;
    struct buf text = {0};
    if (problems->count == PROBLEMS_MAX) {
        buf_add_text(&text, "there are more; mend these, and check again");
    } else {
        add_place(&text, site);
        va_list args;
        va_start(args, format);
        buf_vformat(&text, format, args);
        va_end(args);
    }
    char *problem = buf_take(&text);
    utf8_clean(problem);
    *VEC_PUSH(problems) = problem;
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
