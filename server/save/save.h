/* Worlds and inputs to and from versioned bytes. Loading is safe for any bytes. */
#pragma once

#include "common/base/buf.h"
#include "server/sim/sim.h"

/* Appends a snapshot, not compressed: that is slow, and is the store's job. False where a value is
 * out of its range, and the bytes would not load. */
bool save_world(const struct world *world, struct buf *bytes);
/* Null, with a static reason in `why`, where the bytes are damaged or from a newer release. */
struct world *save_load_world(const struct campaign *campaign, const void *bytes, size_t size,
                              const char **why);

/* Appends a journal entry: an input and the checksum of its outcome. False likewise. */
bool save_entry(const struct input *input, uint32_t checksum, struct buf *bytes);
bool save_load_entry(const void *bytes, size_t size, struct input *input, uint32_t *checksum);
/* Why an entry did not load, as static text. */
const char *save_entry_fault(const void *bytes, size_t size);
