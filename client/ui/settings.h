/* The player's settings. docs/players/settings.md is their reference. */
#pragma once

#include "client/ui/game/viewport.h"
#include "client/ui/input/bindings.h"
#include "common/base/failure.h"
#include "common/model/limits.h"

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
    /* For local games: a league's invite, unchecked, and the name to have there. Each may be "". */
    char league[2 * LINE_BYTES];
    char league_name[NAME_BYTES];
};

void settings_default(struct settings *settings);
/* Changes whichever settings the JSON names. Blank text names none. A failure names the line. */
bool settings_parse(struct settings *settings, const char *text, struct failure *failure);
