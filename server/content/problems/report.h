/* What is wrong with some content. A zeroed report is empty. Each problem is one line that is safe
 * to print, and begins with its place: "cellar/entities.json: entity 6 (chest): ...". */
#pragma once

#include <stdbool.h>

#include "common/base/vec.h"

typedef VEC(char *) problem_list;

struct content_report {
    problem_list errors;
    problem_list warnings; /* The campaign can be played in spite of these. */
    size_t errors_found;   /* Counts those too that share a line, or are past the limit. */
    struct problem_groups *groups;
};

void content_report_free(struct content_report *report);
