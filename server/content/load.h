/* A whole load, from a bundle to a campaign and the drafts of its levels. */
#pragma once

#include "server/content/levels/levels.h"

struct load {
    struct campaign *campaign; /* Never null, but fit to play only where `succeeded`. */
    draft_list drafts;
    bool succeeded;
};

struct load load_bundle(const void *bundle, size_t size, struct content_report *report);
/* Frees the campaign too, unless the caller has taken it and left null. */
void load_free(struct load *load);
