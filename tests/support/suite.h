/* A test file is one Check program, and ends with TEST_MAIN(its, tests). */
#pragma once

#include <check.h>
#include <string.h>

#include "common/base/mem.h"

#define TEST_MAIN(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const TTest *tests[] = {__VA_ARGS__, NULL};                                                \
        return suite_run(__FILE__, tests);                                                         \
    }

/* Runs the tests up to a null one. CK_RUN_CASE=NAME picks one; running none is a failure. */
int suite_run(const char *name, const TTest *const *tests);

#define ASSERT_HOLDS(text, part)                                                                   \
    ck_assert_msg(strstr((text), (part)), "\"%s\" does not hold \"%s\"", (text), (part))
