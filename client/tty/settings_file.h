/* Where a terminal's player keeps their settings. */
#pragma once

#include "client/ui/settings.h"

/* Starts from the defaults, which is all that a missing or blank file gives. A failure names the
 * file and the line. */
bool settings_file_read(struct settings *settings, const char *path, struct failure *failure);
/* Reads the file in the user's configuration folder. */
bool settings_file_load(struct settings *settings, struct failure *failure);
