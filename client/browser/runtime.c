/* What the module needs in place of an operating system. */
#include "client/browser/exports.h"
#include "common/base/mem.h"
#include "common/base/str.h"

void *client_allocate(size_t size)
{
    return mem_alloc(size, 1);
}

#ifdef __wasm__
/* The C library's own would write to standard error, which a page does not have. */
_Noreturn void __assert_fail(const char *condition, const char *file, int line,
                             const char *function)
{
    char text[FAILURE_BYTES_MAX];
    STR_FORMAT(text, "%s:%d: %s: assertion failed: %s", file, line, function, condition);
    page_report_bug(text);
    abort();
}
#endif
