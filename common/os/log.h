/* The log: lines on standard error, from any thread. Users' text is safe to pass as an argument,
 * since whatever could move a cursor or forge a line is escaped. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"

/* Silent unless debugging. */
__attribute__((format(printf, 1, 2))) void log_debug(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_info(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_warning(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_error(const char *format, ...);

/* Whether MISCHIEF_DEBUG is set. The switch lives in the environment so that a local server
 * inherits it from its client. */
bool log_debugging(void);
/* Call it before any thread starts. */
void log_start_debugging(void);

/* Appends `text`, with controls, direction changes and stray bytes written as \xNN. */
void log_escape(struct buf *out, const char *text);
