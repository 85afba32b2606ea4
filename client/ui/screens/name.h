/* The title, which asks for a name if there is none, and stays until the player is somewhere. */
#pragma once

#include "client/ui/state/screen.h"
#include "client/ui/widgets/line_edit.h"

struct name_screen {
    bool asking;
    struct line_edit edit;
    char problem[LINE_BYTES];
};

extern const struct screen name_screen;

void name_open(struct ui *ui);
/* The server would not log the player in. */
void name_refuse(struct ui *ui, const char *code, const char *text);
