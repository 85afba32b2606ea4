/* What the admin commands' answers have in common. */
#pragma once

#include "server/host/admin/socket.h"
#include "server/store/status.h"

enum { TIME_BYTES = sizeof "2026-12-25 16:45:00 UTC" };

/* Both return `text`. A time of 0 is "unknown". */
char *answers_write_time(int64_t unix_seconds, char text[static TIME_BYTES]);
char *answers_write_size(int64_t bytes, char text[static WORD_BYTES]);
/* "s", unless the count is 1. */
const char *answers_plural(int64_t count);
/* Puts null for a time of 0. */
void answers_put_time(struct buf *json, const char *key, int64_t unix_seconds);

/* Sends the call's text, once all that has been queued is committed. */
void answers_send_once_stored(struct admin_call *call);
/* Whether a query worked. If not, the call has been answered. */
bool answers_check_query(struct admin_call *call, const struct store_status *status);
/* 0 unless it is a number that can be an id. */
int64_t answers_read_id(const char *word);
