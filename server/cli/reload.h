/* `admin reload`: reading the settings and the campaigns again, into a running server. All of them
 * are checked before any is applied. */
#pragma once

#include "server/cli/config.h"

struct reloader {
    int argc; /* The server's own command line. */
    char **argv;
    const struct config *started; /* What holds for the settings that need a restart. */
    struct config *latest;        /* For the others. Null before the first reload. */
};

/* Says in `report` what has changed, or why nothing has. `web` may be null. */
bool reloader_run(struct reloader *reloader, struct host *host, struct web *web,
                  struct buf *report);
/* Once the host has stopped. */
void reloader_free(struct reloader *reloader);
