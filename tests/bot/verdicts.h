/* A Markdown table of measurements against their targets, printed a row at a time. */
#pragma once

#include <stdbool.h>

struct verdicts {
    int missed;
};

struct verdicts verdicts_begin(void);
/* `target` is null for a figure that is only reported, and `met` is then ignored. */
__attribute__((format(printf, 5, 6))) void verdicts_add(struct verdicts *verdicts,
                                                        const char *measure, const char *target,
                                                        bool met, const char *format, ...);
