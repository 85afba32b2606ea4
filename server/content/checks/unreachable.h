/* Warnings of levels, stairs and things that no player can get to. */
#pragma once

#include "server/content/levels/levels.h"

void unreachable_warn(const struct campaign *campaign, const draft_list *drafts);
