/* A web server on loopback, with a leaderboard worth showing. */
#pragma once

#include "server/web/web.h"
#include "tests/store/archive.h"

/* Text that would be markup if anything failed to escape it. */
#define SHOW_MARKUP "<img src=x id=\"injected\">&'"

/* The ids of some of the scores. */
enum { SHOW_STORY = 1, SHOW_PRIVATE, SHOW_DAILY, SHOW_MARKED_UP };

/* A daily tower that has closed: that of 2024-10-04. */
enum { SHOW_DAY = 20000 };

struct show {
    struct archive *archive;
    struct web *web;
};

struct show show_open(bool rate_limits);
void show_close(struct show *show);
