/* Lets the benchmark use the tests' own browser, SSH client and HTTP client. Those assert with
 * Check, and so work only inside one of its tests. */
#pragma once

#include "tests/bench/rig.h"
#include "tests/support/lab.h"

/* Runs `job` as a test, in this process. A failed assertion aborts the benchmark. */
void checked_run(void (*job)(void *context), void *context);
/* The rig's server, as those clients name one. It owns nothing. */
struct lab checked_lab(const struct rig *rig);
