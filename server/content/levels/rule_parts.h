/* The actions and conditions of rules. Each is a word, and for most the name of something. */
#pragma once

#include "server/content/entities/builder.h"

enum { RULE_PARTS_MAX = 64 };

struct rule_reader {
    struct load_context *context;
    const struct plan_builder *builder; /* Null on a generated level. */
    struct location where;              /* Of the rule. */
};

/* Notes the items that are given, and the flags that are set, anywhere within `node`. */
void rule_parts_declare(struct load_context *context, const struct location *where,
                        const struct json_node *node);

/* `list` may be null, or one part on its own. */
void rule_parts_read_actions(const struct rule_reader *reader, const struct json_node *list,
                             rule_action_list *actions);
void rule_parts_read_conditions(const struct rule_reader *reader, const struct json_node *list,
                                struct rule *rule);

/* The index of the item, or else DEF_NONE. */
int rule_parts_find_item(struct load_context *context, const struct location *where,
                         const char *name);
/* A monster of this level or of the bestiary, as its definition spells it, or else null. */
const char *rule_parts_find_monster(const struct rule_reader *reader, const struct location *where,
                                    const char *name);
/* The index of the level's first entity with that name, or else DEF_NONE. */
int rule_parts_find_entity(const struct rule_reader *reader, const struct location *where,
                           const char *name, bool gate_only);
