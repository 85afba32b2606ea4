/* The lobby: runs to join or resume, who is online, and chat. */
#pragma once

#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/model/lobby.h"

struct lobby_screen {
    struct lobby listing; /* With the runs in the order shown. */
    struct list list;     /* The runs, then the other things to do. */
    bool steered;         /* The player has moved the selection. */
};

extern const struct screen lobby_screen;

void lobby_take_listing(struct ui *ui, const struct lobby *listing);
