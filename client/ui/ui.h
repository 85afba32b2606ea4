/* Everything a player sees and presses, as a state machine with no I/O of its own. Its driver
 * tells it what the server said and which keys came, and shows the canvas that it paints.
 * It asks for things through a `struct ui_port`. It keeps no pointer that it is
 * given, but for the port and the settings. */
#pragma once

#include "client/ui/input/controls.h"
#include "client/ui/port.h"
#include "common/proto/reply.h"

struct canvas;
struct key;
struct settings;
struct ui;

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
/* Says whether the player is using a touch screen. If so, a tap is CODE_CLICK, a hold is
 * CODE_RIGHT_CLICK, and a drag is one CODE_WHEEL_... for each cell that it crosses, at the cell
 * where it began. A finger that moves up sends CODE_WHEEL_DOWN. */
void ui_set_touch(struct ui *ui, bool touch);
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
    /* Null unless it painted. Good until the next update. */
    const struct controls *controls;
};

/* Runs what is due, and paints the canvas if anything has changed, its size included. Call it
 * before each sleep. */
struct ui_frame ui_update(struct ui *ui, struct canvas *canvas);
