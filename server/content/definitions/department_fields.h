/* The fields of departments.json and furnishings.json. */
#pragma once

#include "server/content/definitions/definition_kinds.h"

extern const char *const style_names[STYLE_COUNT];
extern const struct file_field department_fields[];
extern const struct file_field furnishing_fields[];

/* From a name or a list of names to an index_list. */
void field_departments(const struct reading *reading);

/* These are for the rows of definition_kinds. */
void department_add(struct load_context *context, char *name);
void *department_at(struct campaign *campaign, int index);
void department_finish(const struct definition_entry *entry, void *definition);
void furnishing_add(struct load_context *context, char *id);
void *furnishing_at(struct campaign *campaign, int index);
void furnishing_finish(const struct definition_entry *entry, void *definition);

/* Once every definition has been read: words the sign of each department. */
void departments_write_signs(struct load_context *context);
