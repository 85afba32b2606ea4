/* The command of --tunnel, split into words as a shell would, but with nothing expanded. */
#pragma once

#include "common/os/failure.h"

#define COMMAND_LINE_PORT "{port}"

/* Quotes and backslashes keep words together, and each {port} becomes `port`. Returns the words, up
 * to a null one; or null. */
char **command_line_split(const char *text, int port, struct failure *failure);
/* Accepts null. */
void command_line_free(char **words);
