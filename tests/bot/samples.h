/* A list of measurements, and the figures that sum it up. A zeroed one is empty. */
#pragma once

#include "common/base/vec.h"

typedef VEC(int) sample_list;

/* The smallest sample that so many percent do not exceed: 50 is the median, and 100 the largest.
 * 0 where there are none. It sorts the list. */
int samples_percentile(sample_list *samples, int percent);
