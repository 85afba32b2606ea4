/* Warnings of ways that only part of a party can take. Each player takes stairs and steps alone,
 * while items, flags and doors are shared, so what lets the first one through may leave nothing for
 * the next. */
#pragma once

#include "server/content/checks/walkthrough.h"

/* Once the walk has been through every level. Says nothing where a level could not all be read. */
void bottlenecks_warn(const struct walkthrough *walk, const builder_list *builders);
