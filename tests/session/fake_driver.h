/* A session's driver with a made-up clock, and no network. */
#pragma once

#include "client/session/driver.h"

struct fake_driver {
    struct session *session;
    uint64_t now_ms;
    uint64_t deadline_ms;
    int attempts;
    bool is_open; /* It was asked to connect, and not to hang up. */
    bool has_no_key;
    struct buf sent; /* With ' for ", as below. */
    char remembered[NAME_BYTES];
    char pass[PASS_BYTES];      /* The last remembered, */
    char pass_name[NAME_BYTES]; /* and whose it is. */
};

struct session_driver fake_driver_start(struct fake_driver *fake);

/* Hands over a line, in which ' stands for ". */
void fake_driver_say(struct fake_driver *fake, const char *line);
/* Lets time pass, and wakes the session at each deadline on the way. */
void fake_driver_wait(struct fake_driver *fake, uint64_t ms);
/* Whether what was sent since the last call holds `text`. */
bool fake_driver_sent(struct fake_driver *fake, const char *text);
