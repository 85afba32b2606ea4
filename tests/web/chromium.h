/* Headless Chromium, driven through its debugging pipe. It can reach nothing but loopback. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/base/buf.h"
#include "common/text/json.h"

struct chromium {
    pid_t process;
    FILE *commands;
    FILE *answers;
    char *profile;
    char *session;
    int last_id;
    struct json_node *answer;
};

void chromium_start(struct chromium *browser);
void chromium_stop(struct chromium *browser);

/* Loads a page in a window of that width, and in the "light" or "dark" scheme. */
void chromium_visit(struct chromium *browser, const char *url, int width, const char *scheme);
/* The value of a JavaScript expression that yields a string. It lasts until the next call. */
const char *chromium_evaluate(struct chromium *browser, const char *expression);
/* Saves the whole page as a PNG. */
void chromium_photograph(struct chromium *browser, const char *path);
