/* What a player has yet to be told, such as that the host has ended a run of theirs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct store;

void store_add_notice(struct store *store, int64_t account, const char *text);

/* Ordered. `tell` gets each of the account's notices, oldest first, and returns whether it was
 * delivered. Those that were are deleted. */
typedef bool store_notice_fn(void *context, int64_t account, const char *text);
void store_deliver_notices(struct store *store, int64_t account, store_notice_fn *tell,
                           void *context);
