/* From a server's input log to a run file. Everybody's inputs go in, since the run cannot be played
 * without them; the audience decides whose names do. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"
#include "server/store/runs/input_log.h"

enum export_audience {
    /* Names those with a ranked score who have not opted out. */
    EXPORT_FOR_LEAGUE,
    /* Names the player of the score that was asked for, and others who have a score and have not
     * opted out. */
    EXPORT_FOR_HOST,
};

/* Whether the file would name anyone. */
bool export_names_anyone(const struct store_input_log *log, enum export_audience audience);
/* Fills the empty `bytes`. It may take a while, so keep it off the loop. */
bool export_run(const struct store_input_log *log, enum export_audience audience, struct buf *bytes,
                struct failure *failure);
