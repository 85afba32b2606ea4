/* Warnings of levels, stairs and things that no player can get to, and of locks that outnumber
 * their keys. Having walked the campaign, it has bottlenecks.h look at it too. */
#pragma once

#include "server/content/levels/levels.h"

void unreachable_warn(const struct campaign *campaign, const builder_list *builders);
