/* How long a test of this folder goes on. tests/faults/run sets MISCHIEF_ROUNDS. */
#pragma once

#include <check.h>
#include <stdlib.h>

#include "common/base/str.h"

static inline int rounds_wanted(int in_the_suite)
{
    uint64_t rounds = (uint64_t)in_the_suite;
    const char *text = getenv("MISCHIEF_ROUNDS");
    ck_assert_msg(!text || (str_to_u64(text, &rounds) && rounds > 0 && rounds <= INT32_MAX),
                  "MISCHIEF_ROUNDS must be a positive number");
    return (int)rounds;
}
