/* Loading files from memory, and asserting what came of it. */
#pragma once

#include "tests/support/campaigns.h"

/* A small map, and files to go with it. */
#define ROOM "w,w,w,w,w,w\nw,@,,,,w\nw,,,,,w\nw,,,,s,w\nw,w,w,w,w,w\n"
#define IN_ROOM(entities)                                                                          \
    {"map.csv", ROOM},                                                                             \
    {                                                                                              \
        "entities.json", entities                                                                  \
    }

struct attempt {
    struct campaign *campaign; /* Null after an error. */
    struct content_report report;
};

#define ATTEMPT(...) attempt_load((struct content_file[]){__VA_ARGS__, {0}}, NULL)

/* In a *.json file, ' stands for ". */
struct attempt attempt_load(const struct content_file *files, const struct map_options *options);
void attempt_free(struct attempt *attempt);

/* The first level's. */
const struct plan *attempt_plan(const struct attempt *attempt);
const struct monster_def *attempt_monster(const struct attempt *attempt, const char *name);

/* That there was no error and no warning. */
void expect_clean(const struct attempt *attempt);
/* That there is one problem, with `text` in it. */
void expect_only(const problem_list *problems, const char *text);
/* The first level's terrain and start. */
void expect_drawing(const struct attempt *attempt, const char *drawing);

/* The caller frees it. */
char *text_repeated(const char *before, const char *text, int count, const char *after);
