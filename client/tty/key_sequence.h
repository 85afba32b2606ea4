/* What a terminal's escape sequences mean: xterm's, rxvt's, the Linux console's and "CSI u".
 * key_decoder.c finds where each begins and ends. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "client/ui/input/key.h"

/* `bytes` are a whole "ESC [ ..." or "ESC O ...". The code is CODE_NONE for what is no key, such
 * as a focus report or the terminal's reply to a query. */
struct key key_sequence_read(const uint8_t *bytes, size_t size);

/* What the key becomes with Alt held. It is never a key that an action can have, but for the
 * Linux console's Shift-Tab, which is spelt as Alt-Tab. */
int key_with_alt(int code);
