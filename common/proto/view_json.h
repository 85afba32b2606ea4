/* A view's diff as the members of a `view`. */
#pragma once

#include "common/model/view_diff.h"
#include "common/text/json.h"

void view_write(struct buf *out, const struct view_diff *diff);
/* Fills a zeroed diff with whatever makes sense. */
void view_read(const struct json_node *object, struct view_diff *diff);
