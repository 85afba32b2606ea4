#include "client/ui/state/chore_pace.h"

#include "common/base/geom.h"

enum {
    STEP_MS = 25,
    QUICK_STEP_MS = 15, /* Within a server's usual limit of 100 actions a second. */
    GAIN_MS = STEP_MS - QUICK_STEP_MS,
    WINDOW_MAX = 16, /* So also the most steps that can follow a key that interrupts. */
    OWED_MS_MAX = 1000,
    BATCH_STEPS_MAX = 6,
};

void chore_pace_begin(struct chore_pace *pace, bool pipelined, int round_trip_ms, int64_t now_ms)
{
    int left_ms = int_max(pace->owed_ms - pace->steps_taken * GAIN_MS, 0);
    int owed_ms = pipelined ? int_min(left_ms + round_trip_ms, OWED_MS_MAX) : 0;
    *pace = (struct chore_pace){.pipelined = pipelined, .sent_ms = now_ms, .owed_ms = owed_ms};
}

int chore_pace_window(const struct chore_pace *pace, int round_trip_ms)
{
    return pace->pipelined ? int_min(round_trip_ms / QUICK_STEP_MS + 1, WINDOW_MAX) : 1;
}

int64_t chore_pace_due_ms(const struct chore_pace *pace)
{
    return pace->sent_ms + (pace->steps_sent < pace->owed_ms / GAIN_MS ? QUICK_STEP_MS : STEP_MS);
}

int chore_pace_take(struct chore_pace *pace, int round_trip_ms, int64_t now_ms)
{
    pace->steps_sent++;
    pace->sent_ms = now_ms;
    return pace->pipelined ? 0 : int_clamp(round_trip_ms / (2 * STEP_MS), 1, BATCH_STEPS_MAX);
}

void chore_pace_note_step(struct chore_pace *pace)
{
    pace->steps_taken++;
}
