/* What is wrong with some content. A zeroed report is empty. Each problem is one line that is safe
 * to print, and begins with its place: "cellar/entities.json: entity 6 (chest): ...". */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/vec.h"

typedef VEC(char *) problem_list;

struct content_report {
    problem_list errors;
    problem_list warnings; /* The campaign can be played in spite of these. */
    size_t errors_found;   /* Counts those too that share a line, or are past the limit. */
    struct problem_groups *groups;
};

void content_report_free(struct content_report *report);

enum { LOCATION_WHAT_BYTES = 128 };

/* Past this many errors, or warnings, one last line says that there are more. */
enum { PROBLEMS_MAX = 20000 };

/* A place in a file, and the report that its problems go to. */
struct location {
    struct content_report *report;
    const char *file;               /* Not owned. Null where the problem's text names the place. */
    char what[LOCATION_WHAT_BYTES]; /* "entity 6 (chest)", or "". */
    int line;                       /* From 1, or 0. */
    uint64_t repeat_key;            /* From location_repeating(), or 0. */
};

/* A part of what `where` is. */
__attribute__((format(printf, 3, 4))) struct location
location_part(const struct location *where, int line, const char *format, ...);
struct location location_on_line(const struct location *where, int line);
/* For a cell or a row, where one mistake may be made thousands of times. A problem is listed once,
 * with a count, for all the locations in a file that name the same thing here, such as a cell's
 * code.
 */
struct location location_repeating(const struct location *where, const char *what_repeats);

__attribute__((format(printf, 3, 4))) void report_problem(const struct location *where,
                                                          bool is_error, const char *format, ...);
#define REPORT_ERROR(where, ...) report_problem((where), true, __VA_ARGS__)
#define REPORT_WARNING(where, ...) report_problem((where), false, __VA_ARGS__)

/* The end of a problem's text. */
struct cure {
    char text[2 * LOCATION_WHAT_BYTES];
};

/* `did you mean "NEAR"?`, or `otherwise` where `near` is null. */
struct cure cure_suggest(const char *near, const char *otherwise);
