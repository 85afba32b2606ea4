/* Changed cells as compact text. view_diff.h gives the form. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buf.h"

/* A null `before` is all unknown. Only a client that has asked for short maps can read flips. */
void cell_runs_write(struct buf *text, const uint8_t *before, const uint8_t *after, size_t count,
                     bool with_flips);
/* False where the text is malformed or runs past the cells. */
bool cell_runs_read(const char *text, uint8_t *cells, size_t count);
