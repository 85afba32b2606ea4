/* How health and statuses are shown, alike in the sidebar and in the header. */
#pragma once

#include "client/ui/draw/pen.h"
#include "common/base/buf.h"
#include "common/model/view.h"

/* These three wash the rest of the pen's line. */
void vitals_health_bar(const struct pen *pen, const struct you *you);
void vitals_xp_bar(const struct pen *pen, const struct you *you);
void vitals_creature_bar(const struct pen *pen, const struct thing *creature);

/* Writes a friend's mark, which is an arrow if a round awaits them. Returns their name's style. */
unsigned vitals_friend_mark(struct pen *pen, const struct thing *friend);
/* In five letters or so. */
const char *vitals_short_state(const char *state);
/* Each in a colour of its own. The pen stays on the line of the last. */
void vitals_write_statuses(struct pen *pen, const char *statuses, bool wraps);
/* For where there is room for one word: a monster's first status, or else its state. */
void vitals_brief_condition(const struct thing *creature, char text[WORD_BYTES]);
