/* The entries of terrain.json, which the rules call materials. */
#pragma once

#include "server/content/reading/field.h"

extern const struct file_field material_fields[];

void material_add(struct load_context *context, char *id);
void *material_at(struct campaign *campaign, int index);
/* Checks its fields against each other, and fills in those that follow from others. */
void material_finish(const struct location *where, struct material_def *def);
