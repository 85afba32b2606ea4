/* The entries of cuts.json. */
#pragma once

#include "server/content/reading/field.h"

extern const struct file_field cut_fields[];

void cut_add(struct load_context *context, char *name);
void *cut_at(struct campaign *campaign, int index);
