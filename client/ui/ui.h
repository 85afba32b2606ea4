/* Everything a player sees and presses, as a state machine with no I/O of its own. Its driver
 * tells it what the server said and which keys came, and shows the canvas that it paints.
 * It asks for things through a `struct ui_port`. It keeps no pointer that it is
 * given, but for the port and the settings. */
#pragma once

#include <stdint.h>

#include "common/proto/reply.h"
#include "common/proto/request.h"

struct canvas;
struct key;
struct settings;
struct ui;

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

/* Call it once connected: it may log in at once. */
struct ui *ui_new(const struct ui_port *port, const struct ui_plan *plan,
                  const struct settings *settings);
void ui_free(struct ui *ui);

/* What the server said. No text need be clean, and none may be null. */
void ui_receive(struct ui *ui, const struct reply *reply);

/* The connection is down until the next welcome, or, for who has not logged in, ui_connected(). */
void ui_disconnected(struct ui *ui, const char *reason);
void ui_connected(struct ui *ui);
void ui_round_trip(struct ui *ui, int round_trip_ms);

/* All the keys that arrived together: a long burst of text is a paste. */
void ui_keys(struct ui *ui, const struct key *keys, size_t count);
/* As the quit key does: sends what was typed, then asks the port to quit. */
void ui_quit(struct ui *ui);
/* Has the next update paint, whatever has changed. */
void ui_repaint(struct ui *ui);

/* What the driver is to do after ui_update(). */
struct ui_frame {
    bool painted;
    bool bell;
    bool redraw;    /* Send the whole screen again. */
    int wake_in_ms; /* Negative while only news can change the screen. */
};

/* Runs what is due, and paints the canvas if anything has changed, its size included. Call it
 * before each sleep. */
struct ui_frame ui_update(struct ui *ui, struct canvas *canvas);
