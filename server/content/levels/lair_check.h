/* What a lair must be, so that a floor that has it can be finished. */
#pragma once

#include "server/content/entities/builder.h"

/* Reports errors. The plan has a way in on its edge. */
void lair_check(const struct campaign *campaign, const struct plan_builder *builder);
