/* Writing HTML so that text cannot become markup. Private to the web. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"

/* The format is markup, and every argument is text: each %s is cleaned and escaped, for an element
 * or a quoted attribute. It knows only %s and %d. */
__attribute__((format(printf, 2, 3))) void html_add(struct buf *html, const char *format, ...);

/* Percent-encoded, for a path's segment or an argument's value. */
void html_add_url_part(struct buf *html, const char *text);
/* With commas between the thousands. */
void html_add_number(struct buf *html, int64_t number);
/* A <time> element, in UTC: "25 Dec 2026", and with `clock` also the time of day. */
void html_add_date(struct buf *html, int64_t unix_seconds, bool clock);
