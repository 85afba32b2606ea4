/* A run so far, as one player is told it on coming back to it, or at its end. A zeroed recap is
 * empty. */
#pragma once

#include "common/model/lobby.h"

enum { RECAP_MESSAGES_BYTES = 2048 };

struct recap_member {
    char name[NAME_BYTES];
    int level;
    int kills;
    int set_ups;             /* That a friend cashed in. */
    char moment[LINE_BYTES]; /* Their best, as a sentence without a subject. */
};

struct recap {
    int64_t run;
    char messages[RECAP_MESSAGES_BYTES]; /* The player's last few, a line each, oldest first. */
    char opened[LINE_BYTES];             /* What their win has opened, as a sentence. */
    bool tutorial;                       /* A win leads on to the default campaign. */
    VEC(struct recap_member) party;      /* The player first. */
    choice_list cuts;                    /* The Budget Cuts in force. */
};

/* The first leaves out the lists. */
extern const struct field_table recap_fields, recap_member_fields;

void recap_copy(struct recap *to, const struct recap *from);
/* Leaves it empty. */
void recap_free(struct recap *recap);
