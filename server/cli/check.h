/* `mischief-server check`: draws a campaign's levels and lists its problems. */
#pragma once

#include "server/content/content.h"

/* Prints to standard output, and returns the exit code: 1 if there is any error, else 0. A path
 * that leads nowhere may be a stock campaign's id. */
int check_run(const struct content_source *source, bool as_json);
