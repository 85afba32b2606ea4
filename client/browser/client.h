/* The browser's driver of the client core. Private to the module. */
#pragma once

#include "client/browser/exports.h"
#include "client/core/core.h"
#include "client/ui/draw/canvas.h"
#include "client/ui/draw/palette.h"
#include "client/ui/settings.h"

struct client {
    struct core *core;
    struct settings settings;
    char invite[LINE_BYTES]; /* The link's code, or "". */

    struct palette palette;
    struct canvas canvas;
    struct client_frame frame;
    struct buf controls;
};
