#include "tests/bot/verdicts.h"

#include <stdarg.h>
#include <stdio.h>

struct verdicts verdicts_begin(void)
{
    puts("| Measure | Target | Measured | Met |\n|---|---|---|---|");
    fflush(stdout);
    return (struct verdicts){0};
}

void verdicts_add(struct verdicts *verdicts, const char *measure, const char *target, bool met,
                  const char *format, ...)
{
    printf("| %s | %s | ", measure, target ? target : "");
    va_list args;
    va_start(args, format);
    vprintf(format, args);
    va_end(args);
    const char *verdict = met ? "yes" : "**no**";
    printf(" | %s |\n", target ? verdict : "");
    fflush(stdout);
    verdicts->missed += target && !met;
}
