#include "common/model/call.h"

#include "common/base/str.h"

const struct call_def call_defs[CALL_COUNT] = {
    [CALL_HOLD_ON] = {"Hold on.", .halts = true},
    [CALL_GO_ON] = {.text = "Go on."},
    [CALL_COME_HERE] = {"Come here.", .halts = true, .summons = true},
    [CALL_HELP] = {"Help!", .halts = true, .summons = true},
    [CALL_FALL_BACK] = {"Fall back!", .halts = true},
    [CALL_SET_UP] = {.text = "Set it up for me."},
    [CALL_THANKS] = {.text = "Thanks."},
    [CALL_SORRY] = {.text = "Sorry."},
};

const struct call_def *call_of(const char *text)
{
    for (enum call call = 0; call < CALL_COUNT; call++)
        if (str_equal(call_defs[call].text, text))
            return &call_defs[call];
    return NULL;
}
