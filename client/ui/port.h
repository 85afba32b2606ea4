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

    /* A `hello` has only its name and any pass, an `act` only its command, and a `pass` only
     * `replace`. The driver adds the rest. */
    void (*send)(void *context, const struct request *request);
    /* The ui holds typed actions back itself, so that it can drop them when danger appears. */
    int (*acts_unanswered)(void *context);

    /* Puts text on the clipboard. Null where there is none. */
    void (*copy)(void *context, const char *text);

    /* Ends the program once every action is answered. With `problem`, it prints that and fails. */
    void (*quit)(void *context, const char *problem);
};

enum ui_goal { UI_GOAL_LOBBY, UI_GOAL_NEW, UI_GOAL_JOIN, UI_GOAL_WATCH, UI_GOAL_REPLAY };

/* When a player who has no pass yet is given one. */
enum pass_showing {
    PASS_WHEN_ASKED,
    PASS_AFTER_FIRST_STEP, /* For a device that may well lose its key, as a browser may. */
    PASS_AT_ONCE,          /* And again after that step. For a guest who has no key to lose. */
};

/* What the command line asked for. */
struct ui_plan {
    char name[NAME_BYTES];
    bool ask_name; /* `name` only prefills the prompt. */
    /* If the server knows whose `invite` is, or whose key the connection has proved, that name
     * takes the place of `name`, and there is no prompt. */
    bool ask_whose;
    char invite[LINE_BYTES]; /* Its code, or "". */
    enum pass_showing pass_showing;
    bool local;             /* A private server, on this machine. */
    char place[LINE_BYTES]; /* Says which server it is, where the player named none; or "". */
    enum ui_goal goal;
    struct run_options options; /* Also the defaults of the lobby's choices. */
    char player[NAME_BYTES];    /* To join or watch. */
    int64_t score;              /* To replay. */
};
