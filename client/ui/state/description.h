/* The server's description of whatever the player is looking at. One question is open at a time,
 * so that a held key on a slow link does not pile them up. */
#pragma once

#include "client/ui/draw/pen.h"
#include "common/model/look.h"

struct ui;

struct description {
    struct look_query wanted;
    bool asking;
    bool stale; /* The open question is no longer the one wanted. */
    bool answered;
    struct look answer;
};

/* Asks afresh, since the answer changes as the game goes on. */
void description_want(struct ui *ui, struct look_query query);
/* The server's answer, or null for an error. */
void description_take(struct ui *ui, const struct look *look);
/* The text alone, wrapped, once it has come. */
void description_paint(const struct description *description, struct pen *pen);
