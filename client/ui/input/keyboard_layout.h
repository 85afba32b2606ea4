/* Playing without switching to a Latin keyboard layout. A terminal tells which character was typed
 * and not which key, so the key is worked out from the usual layout of the character's script. */
#pragma once

#include <stdbool.h>

/* What the same key types on a US keyboard: 'j' for the Cyrillic "о". CODE_NONE for ASCII, and
 * where the script's common layouts disagree. */
int keyboard_layout_latin(int code);

/* Whether it is a character of a script other than Latin. */
bool keyboard_layout_is_foreign(int code);

/* Whether one key may have typed both: the Arabic lam-alef key does. */
bool keyboard_layout_is_one_key(int first, int second);

/* False for a locale, such as "sr_RS.UTF-8", whose people lay Cyrillic out in another way. */
bool keyboard_layout_suits(const char *locale);
