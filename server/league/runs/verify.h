/* Playing a run file again under this program's own rules and content. Its scores are whatever
 * comes of that. The time that it takes is not bounded here: a league has it done by checker.h. */
#pragma once

#include "server/content/content.h"
#include "server/league/runs/findings.h"
#include "server/league/runs/run_file.h"

/* The file's content must be a stock campaign, or the campaign or the mod of `extra`, which may be
 * null. Safe for any bytes. Fills zeroed findings, which the caller frees either way. */
bool verify_bytes(const struct buf *bytes, const struct content_source *extra,
                  struct findings *findings, struct failure *failure);

/* The same for a file that has been read, and the campaign that its hash stands for. `is_ranked`
 * says that this is the stock tower. */
bool verify_run(const struct run_file *file, const struct campaign *campaign, bool is_ranked,
                struct findings *findings, struct failure *failure);
