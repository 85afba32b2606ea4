/* While the store cannot write, play stands still: requests that would write are stalled, answers
 * that tell of unwritten things stay held, and everyone is told why until it passes. */
#pragma once

/* The store's `on_trouble`, with the host as its context. */
void write_failure_changed(void *context, const char *why);
