/* Warnings of levels, stairs and things that no player can get to. It gives the designer the
 * benefit of every doubt: one key opens every lock, a gate that can be toggled counts as open, and
 * nothing once gained is lost. So what it warns of is truly out of reach. */
#pragma once

#include "server/content/levels.h"

void reach_warn(const struct loader *loader, const draft_list *drafts);
