/* What a touch screen offers beside the canvas, in place of a keyboard. The ui works it out at each
 * painting, so that a driver need know no screen. */
#pragma once

#include <stdbool.h>

#include "common/model/limits.h"

enum { BUTTONS_MAX = 8 };

struct button {
    char label[WORD_BYTES]; /* A word, or two short ones. */
    int code;               /* Of the key to send. */
};

struct controls {
    struct button buttons[BUTTONS_MAX]; /* The most useful first. */
    int button_count;
    /* An eight-way pad applies. It sends the arrows, Home, End, PgUp, PgDn and CODE_CENTRE. */
    bool has_pad;

    bool is_typing;        /* A text field has the keyboard. */
    bool wants_digits;     /* It takes nothing else. */
    char text[CHAT_BYTES]; /* What it holds. */
};
