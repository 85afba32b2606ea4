/* When to send the next step of a chore, and how many steps to ask for.
 *
 * A chore walks a cell every 25 ms. Where the server can skip the steps that follow a stop, they
 * are sent at that pace without waiting for answers, so distance changes only when they are seen.
 * Each chore begins a round trip late, and steps are quicker until that time is made up, in the
 * same chore or the next. With any other server, each request waits for the last one's answer and
 * asks for several steps. A zeroed pace is ready. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct chore_pace {
    bool pipelined;
    int64_t sent_ms;
    int owed_ms;     /* To be made up, when this chore began. */
    int steps_sent;  /* After its first. */
    int steps_taken; /* Of those. A step that is skipped makes up no time. */
};

void chore_pace_begin(struct chore_pace *pace, bool pipelined, int round_trip_ms, int64_t now_ms);
/* Another request may be sent while fewer than this many are unanswered. */
int chore_pace_window(const struct chore_pace *pace, int round_trip_ms);
int64_t chore_pace_due_ms(const struct chore_pace *pace);
/* Notes that a request is being sent, and returns its `steps`. */
int chore_pace_take(struct chore_pace *pace, int round_trip_ms, int64_t now_ms);
/* Notes that the server has taken a step that was sent ahead. */
void chore_pace_note_step(struct chore_pace *pace);
