/* The pack, with what the selected thing does and what can be done with it. */
#pragma once

#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"

struct pack_screen {
    enum action verb; /* What choosing does; ACTION_PACK asks. */
    struct list list;
    int item; /* The id of the selected one, or 0. */
};

void pack_open(struct ui *ui, enum action verb);
