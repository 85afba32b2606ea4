/* A whole load, from a bundle to a campaign and the builders of its levels. */
#pragma once

#include "server/content/levels/levels.h"

struct load_result {
    struct campaign *campaign; /* Never null, but fit to play only where `succeeded`. */
    builder_list builders;
    bool succeeded;
};

struct load_result load_campaign(const void *bundle, size_t size, struct content_report *report);
/* Frees the campaign too, unless the caller has taken it and left null. */
void load_free(struct load_result *load);
