#include "common/os/failure.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/buf.h"
#include "common/os/log.h"

int failure_report(const char *program, const struct failure *failure)
{
    struct buf line = {0};
    log_escape(&line, failure->text);
    fprintf(stderr, "%s: %s\n", program, buf_text(&line));
    buf_free(&line);
    return EXIT_FAILURE;
}
