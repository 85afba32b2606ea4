/* The choices before a run, each explained where it is made. Enter alone takes the defaults. */
#pragma once

#include "client/ui/state/screen.h"
#include "common/model/lobby.h"

enum form_kind { FORM_NEW, FORM_DAILY, FORM_JOIN };

struct run_form {
    enum form_kind kind;
    struct lobby_run run; /* To join. */
    struct run_options options;
    int field;
};

/* `run` is for FORM_JOIN. One with no id is that of the player whom it names. */
void run_form_open(struct ui *ui, enum form_kind kind, const struct lobby_run *run);
