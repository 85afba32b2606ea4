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
    int64_t asked_ms;
    int turn;          /* Yours, when it was wanted. */
    unsigned revision; /* Of the game, when the answer came. */
};

/* Asks afresh, since the answer changes as the game goes on. */
void description_want(struct ui *ui, struct look_query query);
/* Asks again if the game has gone on since the answer, but only a few times a second. */
void description_refresh(struct ui *ui);
/* The server's answer, or null for an error. */
void description_take(struct ui *ui, const struct look *look);
/* The text alone, wrapped, once it has come. */
void description_paint(const struct description *description, struct pen *pen);
