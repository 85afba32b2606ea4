/* A map's text, cut into cells, however a spreadsheet or a person has laid it out. */
#pragma once

#include <stdint.h>

#include "common/base/geom.h"
#include "server/content/bundles/bundle.h"
#include "server/content/bundles/report.h"

struct cell {
    const char *text; /* Within the text that was cut. Trimmed, unquoted, and never empty. */
    struct pos pos;
    int row; /* The line of the file. */
};

struct cells {
    VEC(struct cell) filled; /* In reading order. */
    struct size size;        /* Empty cells count; blank lines before and after do not. */
    int inner_blank_row;     /* The first blank line between two rows, or 0. */
};

enum quoting {
    QUOTES_AROUND, /* They only wrap a whole cell. */
    QUOTES_WITHIN, /* A cell may also hold them, doubled or not, with separators between. */
};

/* These two overwrite `text`, and fail where there are more cells than any map has. The caller
 * frees `filled` either way. The first finds out whether commas, semicolons, tabs or bars part
 * the cells, and the second parts them at white space. */
bool cells_from_csv(char *text, enum quoting quoting, const struct location *where,
                    struct cells *cells);
bool cells_from_words(char *text, const struct location *where, struct cells *cells);

/* Takes "5", "+5", "5.0" and "5,0". */
bool cell_to_number(const struct cell *cell, int64_t *number);

/* Cuts the first line off `rest`, in place, and returns it. Null at the end. */
char *cells_next_line(char **rest);

/* An error, or with --skip-unknown a warning that the cell is left as floor. */
void cell_report_unknown(const struct location *where, const struct map_options *options,
                         const char *code, const char *cure);
