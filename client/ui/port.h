/* What the ui's driver gives it: a way to the outside, and what the player came for. */
#pragma once

#include <stdint.h>

#include "common/proto/request.h"

/* Each function is passed `context`, and must not call back into the ui before it returns. */
struct ui_port {
    void *context;
    int64_t (*now_ms)(void *context); /* Monotonic. */
    /* How far the player's time zone was ahead of UTC at that time, in seconds. */
    int (*utc_offset_s)(void *context, int64_t unix_time);

    /* A `hello` has only its name and an `act` only its command. The driver adds the rest. */
    void (*send)(void *context, const struct request *request);
    /* The ui holds typed actions back itself, so that it can drop them when danger appears. */
    int (*acts_unanswered)(void *context);

    /* Ends the program once every action is answered. With `problem`, it prints that and fails. */
    void (*quit)(void *context, const char *problem);
};

enum ui_goal { UI_GOAL_LOBBY, UI_GOAL_NEW, UI_GOAL_JOIN, UI_GOAL_WATCH, UI_GOAL_REPLAY };

/* What the command line asked for. */
struct ui_plan {
    char name[NAME_BYTES];
    bool ask_name; /* `name` only prefills the prompt. */
    bool local;    /* A private server, whose scores stay on this machine. */
    enum ui_goal goal;
    struct run_options options; /* Also the defaults of the lobby's choices. */
    char player[NAME_BYTES];    /* To join or watch. */
    int64_t score;              /* To replay. */
};
