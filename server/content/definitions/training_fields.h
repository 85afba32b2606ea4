/* The entries of courses.json, and the perks and hooks that they share with gear and kits. */
#pragma once

#include "server/content/definitions/definition_kinds.h"

/* Changes only the perks that are named. */
void field_perks(const struct reading *reading);
void field_hooks(const struct reading *reading);

extern const struct file_field course_fields[];

void course_add(struct load_context *context, char *name);
void *course_at(struct campaign *campaign, int index);
void course_finish(const struct definition_entry *entry, void *definition);
