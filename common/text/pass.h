/* Passes. A pass is one more key of a name, short enough to type: 26 random digits of Crockford's
 * base 32. It is stored and sent in its plain form, which is those digits in lower case. */
#pragma once

#include <stdint.h>

#include "common/base/failure.h"

enum {
    PASS_DIGITS = 26,
    PASS_BYTES = PASS_DIGITS + 1,
    PASS_SHOWN_COLUMNS = PASS_DIGITS + 4,
    PASS_SHOWN_BYTES = PASS_SHOWN_COLUMNS + 1,
};

/* Takes one digit from each byte. */
void pass_from_random(const uint8_t random[static PASS_DIGITS], char pass[static PASS_BYTES]);

/* Reads what a person typed or pasted, into the plain form. It forgives capitals, spaces, dashes
 * and quotes, and a letter that looks like the digit meant. After a failure `pass` is "". No
 * failure repeats the text, so that it may be logged. */
bool pass_parse(const char *text, char pass[static PASS_BYTES], struct failure *failure);

/* Whether the text starts as a pass is shown: with two groups, and a numeral somewhere. */
bool pass_is_begun(const char *text);

/* Groups a plain pass for reading, as in 7k3mq-x0d9a-52hvn-ce8rt-w4yb6p. Returns `shown`. */
char *pass_format(const char pass[static PASS_BYTES], char shown[static PASS_SHOWN_BYTES]);
