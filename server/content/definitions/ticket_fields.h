/* The entries of tickets.json. */
#pragma once

#include "server/content/reading/field.h"

extern const struct file_field ticket_fields[];

void ticket_add(struct load_context *context, char *id);
void *ticket_at(struct campaign *campaign, int index);
/* Sees that it has what its goal needs. */
void ticket_check(const struct location *where, const struct ticket_def *def);
