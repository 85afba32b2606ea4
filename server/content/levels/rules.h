/* The "rules" of a level in campaign.json, as docs/makers/rules.md defines them. */
#pragma once

#include "server/content/entities/builder.h"

enum { LEVEL_RULES_MAX = 1000, LEVEL_SURVEYS_MAX = 100 };

/* Notes the items that some rules give and the flags that they set. Call it for every level before
 * reading any, since a rule may test what a later one brings about. */
void rules_declare(struct load_context *context, const struct location *where,
                   const struct json_node *rules);

/* `builder` is null for a generated level. */
void rules_read(struct load_context *context, const struct location *where,
                const struct json_node *rules, const struct plan_builder *builder,
                struct level_def *level);
