/* The "keys" object of the settings file. Private to settings.c. */
#pragma once

#include "client/ui/input/bindings.h"
#include "common/text/json.h"

/* Rebinds the actions that `keys`, which may be null, lists. A failure names the line. */
bool settings_keys_read(const struct json_node *keys, struct bindings *bindings,
                        struct failure *failure);
