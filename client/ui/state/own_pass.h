/* What the ui knows of the player's pass, and when it shows a new one unasked. */
#pragma once

#include "common/proto/reply.h"
#include "common/text/pass.h"

struct ui;

enum pass_knowledge {
    PASS_UNASKED,
    PASS_AWAITED,
    PASS_HELD,
    PASS_NOT_HELD, /* The name has one, which the server cannot show: it keeps only a hash. */
};

struct own_pass {
    bool is_offered; /* The server has passes, and other devices can reach it. */
    enum pass_knowledge knowledge;
    char shown[PASS_SHOWN_BYTES]; /* While it is held. */
    bool is_copied;

    bool has_stepped;
    bool is_unseen;         /* It is new, and the player has not put it away. */
    int64_t shown_since_ms; /* When it first stood beside the map, or 0. */
};

void own_pass_take_welcome(struct ui *ui, const struct reply_welcome *welcome);
/* An action of the player's has been answered. */
void own_pass_take_step(struct ui *ui);
void own_pass_take(struct ui *ui, const struct reply_pass *reply);

/* The server makes one if the name has none. */
void own_pass_ask(struct ui *ui, bool replace);
/* Does nothing unless it is held, and there is a clipboard. */
void own_pass_copy(struct ui *ui);

/* Whether it is to stand beside the map. */
bool own_pass_is_on_show(const struct ui *ui);
/* Ends that, and says where it can be found. */
void own_pass_put_away(struct ui *ui);
