/* What is kept of a living character so that its player can come back to it: its kit, level and
 * date for the lobby, and its last messages. Those also end its story. They are stored with each
 * snapshot, and playing the journal again adds the rest. */
#pragma once

#include "common/base/buf.h"
#include "common/model/view_diff.h"

struct character_info;
struct input;
struct store;

/* A zeroed one is empty. */
struct progress {
    int level;           /* As the store has it, or 0 if that is not known. */
    struct buf messages; /* A line each. */
    bool has_unstored_messages;
};

/* After each input: stores what the lobby would now say differently. */
void progress_update(struct progress *progress, struct store *store, int64_t run,
                     const struct character_info *info, const struct input *input);

void progress_note_events(struct progress *progress, const event_list *events);
void progress_store_messages(struct progress *progress, struct store *store, int64_t run,
                             int64_t account);
/* The last few, a line each: as many as take fewer than `bytes_max`. */
const char *progress_last_messages(const struct progress *progress, size_t bytes_max);

/* Leaves it empty. */
void progress_free(struct progress *progress);
