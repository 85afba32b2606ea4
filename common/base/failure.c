#include "common/base/failure.h"

#include "common/base/buf.h"
#include "common/base/str.h"

void failure_set(struct failure *failure, const char *format, ...)
{
    if (!failure)
        return;
    /* By way of a buffer, since an argument may be the failure's own text. */
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    STR_COPY(failure->text, buf_text(&text));
    buf_free(&text);
}

void failure_prefix(struct failure *failure, const char *format, ...)
{
    if (!failure)
        return;
    struct buf place = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&place, format, args);
    va_end(args);
    failure_set(failure, "%s: %s", buf_text(&place), failure->text);
    buf_free(&place);
}
