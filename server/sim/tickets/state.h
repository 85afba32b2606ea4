/* How a floor's ticket stands. */
#pragma once

#include "server/sim/definitions/ticket.h"

/* Snapshots store these numbers. */
enum ticket_status { TICKET_NONE, TICKET_OPEN, TICKET_DONE, TICKET_FAILED, TICKET_STATUS_COUNT };

struct ticket {
    enum ticket_status status;
    int def;
    struct pos helpdesk;
    struct pos places[TICKET_COUNT_MAX]; /* Of what is to be worked, destroyed or found. */
    int place_count;
    int subject;  /* The id of the monster, the goods, or the feature that is to be escorted. */
    int escort;   /* The player whom that follows, or 0. */
    int progress; /* Things done; for an escort, frights; for an accident, whether it has had one.
                   */
    int alarm;
    int alarm_max;   /* 0 while no alarm is counting. */
    int walk_back;   /* The steps that an alarm allows for, besides noise. */
    int noise_heard; /* The floor's `noise` as of the last count. */
};
