/* The fields of each kind of definition, their ranges and their defaults. */
#pragma once

#include "server/content/definitions/definition_fields.h"

enum { DEFINITION_KIND_COUNT = 12 };

/* An entry whose fields have just been read. */
struct definition_entry {
    const struct location *where;
    const struct json_node *object;
    bool is_new; /* Else it changes one from an earlier file. */
};

struct definition_kind {
    const char *file;
    const struct file_field *fields;
    /* Of a list's name_index in the context; else of the one set of fields in the campaign. */
    size_t offset;
    /* For a file that came after version 1: the BUNDLE_VERSION that brought it, and the text that
     * stands in for the stock file in older bundles. */
    int since;
    const char *before;

    /* The rest is for a file that holds a list, rather than one set of fields. */
    const char *list; /* Its key. */
    const char *noun;
    const char *key; /* Of the field that tells entries apart. */
    int key_bytes_max;
    void (*add)(struct load_context *context, char *name);
    void *(*at)(struct campaign *campaign, int index);
    /* Checks fields against each other, and fills in those that follow from others. */
    void (*finish)(const struct definition_entry *entry, void *definition);
};

extern const struct definition_kind definition_kinds[DEFINITION_KIND_COUNT];

#define STATS_FIELDS(type, least_hp, least)                                                        \
    INT_FIELD("hp", type, stats.hp, least_hp, DEF_NUMBER_MAX),                                     \
        INT_FIELD("minAttack", type, stats.min_attack, least, DEF_NUMBER_MAX),                     \
        INT_FIELD("maxAttack", type, stats.max_attack, least, DEF_NUMBER_MAX),                     \
        INT_FIELD("defence", type, stats.defence, least, DEF_NUMBER_MAX),                          \
        INT_FIELD("agility", type, stats.agility, -DEF_NUMBER_MAX, DEF_NUMBER_MAX)

/* A monster that only hunts, and an item that does nothing. The context keeps `name` already. */
struct monster_def definition_plain_hunter(struct load_context *context, char *name);
struct item_def definition_keepsake(char *name);

/* Keeps a range in order: an end that was not given follows the one that was, and if both were
 * given the wrong way round, that is an error. */
struct range_ends {
    const char *low_key;
    const char *high_key;
    bool low_given;
    bool high_given;
};
void definition_order_range(const struct location *where, struct range_ends ends, int *low,
                            int *high);
