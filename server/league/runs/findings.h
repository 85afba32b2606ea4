/* What playing a run again has shown. It crosses from the process that played it as JSON, which is
 * also what `mischief-server verify --json` prints. A zeroed one is empty. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"
#include "common/model/score.h"

struct findings {
    char campaign[NAME_BYTES];
    uint64_t seed;
    int cuts;
    int daily_day; /* As the file claims. Only the server whose tower it is can tell. */
    int inputs;
    bool is_finished;
    /* What tells this play of the seed from another, and not from a copy of it. It is never 0. */
    uint64_t mark;
    /* In the order in which they ended. `player` is "" for one whom the file does not name, and
     * `board` is the best that the run could count for. */
    VEC(struct score) scores;
};

/* Each appends one line. */
void findings_write(struct buf *out, const struct findings *findings);
void findings_write_refusal(struct buf *out, const struct failure *failure);

enum findings_kind { FINDINGS_SOUND, FINDINGS_REFUSAL, FINDINGS_GARBLED };

/* Reads either line. A refusal's reason goes to `failure`. */
enum findings_kind findings_read(const struct buf *line, struct findings *findings,
                                 struct failure *failure);
void findings_free(struct findings *findings);
