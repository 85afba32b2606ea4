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

enum { SITE_WHAT_BYTES = 128 };

/* Past this many errors, or warnings, one last line says that there are more. */
enum { PROBLEMS_MAX = 20000 };

/* A place in a file, and the report that its problems go to. */
struct site {
    struct content_report *report;
    const char *file;           /* Not owned. Null where the problem's text names the place. */
    char what[SITE_WHAT_BYTES]; /* "entity 6 (chest)", or "". */
    int line;                   /* From 1, or 0. */
    uint64_t repeat_key;        /* From site_repeating(), or 0. */
};

/* A part of what `site` is. */
__attribute__((format(printf, 3, 4))) struct site site_part(const struct site *site, int line,
                                                            const char *format, ...);
struct site site_on_line(const struct site *site, int line);
/* For a cell or a row, where one mistake may be made thousands of times. A problem is listed once,
 * with a count, for all the sites in a file that name the same thing here, such as a cell's code.
 */
struct site site_repeating(const struct site *site, const char *what_repeats);

__attribute__((format(printf, 3, 4))) void site_report(const struct site *site, bool is_error,
                                                       const char *format, ...);
#define SITE_ERROR(site, ...) site_report((site), true, __VA_ARGS__)
#define SITE_WARNING(site, ...) site_report((site), false, __VA_ARGS__)

/* The end of a problem's text. */
struct cure {
    char text[2 * SITE_WHAT_BYTES];
};

/* `did you mean "NEAR"?`, or `otherwise` where `near` is null. */
struct cure cure_suggest(const char *near, const char *otherwise);
