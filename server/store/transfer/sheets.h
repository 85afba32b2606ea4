/* Scores in rows and columns, as `mischief scores` writes them: its CSV, also after a spreadsheet
 * has saved it, and its table. Private to the store. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"

/* Appends the scores as a JSON array, so that one reader checks every format. Each is on the line
 * that it had, and all of its values are strings. `text` is cut up on the way. `*total` is set
 * where a table says how long the whole list is. */
bool sheets_to_json(char *text, struct buf *json, int64_t *total, struct failure *failure);
