/* The player's settings file. docs/settings.md is its reference. */
#pragma once

#include "client/ui/bindings.h"
#include "client/ui/viewport.h"
#include "common/os/failure.h"

enum { SETTINGS_VERSION = 1 };

enum bell { BELL_HARM = 1 << 0, BELL_DEATH = 1 << 1, BELL_CHAT = 1 << 2 };

enum theme { THEME_AUTO, THEME_DARK, THEME_LIGHT };

struct settings {
    struct bindings bindings;
    struct viewport_rule viewport;
    enum theme theme;
    int colours_max; /* 256, 16, 8 or 0. */
    unsigned bells;
    bool ascii;
    bool colour_blind;
    bool reduced_motion;
    bool wait_for_friends;
    bool mouse;
    bool hints;
    bool keys_by_position; /* See keyboard_layout.h. */
};

void settings_default(struct settings *settings);
/* Starts from the defaults, which is all that a missing or blank file gives. A failure names the
 * file and the line. */
bool settings_read(struct settings *settings, const char *path, struct failure *failure);
/* Reads the file in the user's configuration folder. */
bool settings_load(struct settings *settings, struct failure *failure);
