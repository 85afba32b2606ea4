/* Sets a table of options from a JSON object, whose keys are their names in camelCase. A relative
 * path in it starts at the file's own folder. */
#pragma once

#include "server/cli/config.h"

/* The text that it reads is kept in `config`. A failure names the file, the line and the key. */
bool config_file_read(const char *path, const struct option_def *options, struct config *config,
                      struct failure *failure);
/* Once the flags have been read over it. */
void config_file_forget_overridden(struct config *config);
/* Fills in `values`, from what the options point at. */
void config_file_list_values(const struct option_def *options, struct config *config);
/* Where the file gave the setting whose flag `text` begins with, as in "--port is taken"; or null.
 */
const struct config_origin *config_file_origin(const struct config *config, const char *text);
