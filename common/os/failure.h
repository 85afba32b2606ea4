/* How a program tells its user of a failure. */
#pragma once

#include "common/base/failure.h"

/* The exit status after wrong usage, beside EXIT_SUCCESS and EXIT_FAILURE. */
enum { EXIT_USAGE = 2 };

/* Prints "PROGRAM: TEXT" on standard error with controls escaped, and returns EXIT_FAILURE. */
int failure_report(const char *program, const struct failure *failure);
