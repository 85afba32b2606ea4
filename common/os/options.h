/* Command lines, parsed from a table that also writes --help. A subcommand has a table of its own,
 * and is handed `argc - 1, argv + 1`. */
#pragma once

#include "common/base/vec.h"
#include "common/os/failure.h"

/* The values of an option that may be repeated. Free it with VEC_FREE(). */
typedef VEC(const char *) option_list;

/* One row sets one of `flag`, `text`, `number` and `list`, or has only `include`. What an option
 * points at is left alone unless the option is given, so put the default there first. */
struct option_def {
    const char *name;       /* Without the dashes. */
    const char *value_name; /* "DIR", for --help. Made from `choices` if left out. */
    const char *help;

    bool *flag;
    const char **text;
    int *number; /* From `low` to `high`; with `choices`, the index of the choice. */
    option_list *list;
    int low;
    int high;
    const char *const *choices; /* The words allowed, up to a null one. */

    const struct option_def *include; /* A table that several commands share. */
};

struct usage {
    const char *command;              /* "mischief scores" */
    const char *synopsis;             /* "[SERVER] [OPTION]...", and any further lines in full. */
    const char *about;                /* Above the options. */
    const char *epilogue;             /* Below them, or null. */
    const struct option_def *options; /* Up to a zeroed row. */
    int operands_min;
    int operands_max;
};

/* What is left of a command line without its options. It points into argv. */
struct operands {
    char **at;
    int count;
};

enum { OPTIONS_PARSED = -1 };

/* Returns OPTIONS_PARSED, or the status to exit with, having printed the help, the version or
 * what is wrong. Options and operands may come in any order. `operands` may be null. */
int options_parse(const struct usage *usage, int argc, char **argv, struct operands *operands);

/* Prints a mistake that the table cannot see, points to --help, and returns EXIT_USAGE. */
__attribute__((format(printf, 2, 3))) int options_refuse(const struct usage *usage,
                                                         const char *format, ...);
