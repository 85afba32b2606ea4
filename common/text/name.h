/* Players' names. */
#pragma once

#include "common/base/failure.h"
#include "common/model/limits.h"

/* A name is 1 to 20 letters and digits of any script, with inner space, '-', '_', '\'' and '.',
 * and is not reserved. So a good one is never longer than 80 bytes. */
bool name_check(const char *name, struct failure *failure);

/* The name after case folding and NFKC: two names are the same if their keys are. It takes any
 * text, and the key may be longer than the name. The caller frees it. */
__attribute__((returns_nonnull)) char *name_key(const char *name);

bool name_equal(const char *a, const char *b);

/* Makes a key, in place, into what a search compares: its letters and digits alone, without
 * accents. So "zoë o'hara" becomes "zoeohara". */
void name_loosen(char *key);
/* Whether they are equal once loosened, and not empty. */
bool name_resembles(const char *a, const char *b);
