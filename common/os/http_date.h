/* The `Date` field that every HTTP answer carries. */
#pragma once

#include "common/base/buf.h"

/* Appends the whole line, with the time now. */
void http_date_add(struct buf *head);
