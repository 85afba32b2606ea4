/* The whole client but for its I/O: the ui joined to a session. A terminal and a browser differ
 * only in the driver that they put around it.
 *
 *     in    lines and the time       to core_session(), by client/session/driver.h
 *           keys                     core_keys()
 *           the screen's size        that of the canvas given to core_update()
 *     out   lines and a deadline     `struct session_driver`
 *           a painted canvas         core_update()
 *           other requests           `struct core_driver` */
#pragma once

#include "client/session/driver.h"
#include "client/ui/ui.h"

struct core;

/* Each function is passed `context`. Only `inflate` may call the core before it returns. */
struct core_driver {
    struct session_driver session;
    void *context;
    /* How far the player's time zone was ahead of UTC at that time, in seconds. */
    int (*utc_offset_s)(void *context, int64_t unix_time);
    /* Answer with core_inflated(), now or later. `deflated` is a zlib stream, and lasts until the
     * answer or the return, whichever is first. */
    void (*inflate)(void *context, int job, const struct buf *deflated, size_t size_max);

    /* Puts text on the clipboard, and may be null. It is called only from inside core_keys(), as a
     * browser demands. */
    void (*copy)(void *context, const char *text);

    /* There is something to show from when the server first answers until the player quits. */
    void (*open_screen)(void *context);
    void (*close_screen)(void *context);
    /* It is over, and only has to be freed. `problem` is null if the player chose to quit. */
    void (*exit)(void *context, const char *problem, int acts_unanswered);
};

/* Asks the driver to connect. `settings` must outlive it. `seed` is any random number. */
struct core *core_new(const struct core_driver *driver, const struct ui_plan *plan,
                      const struct settings *settings, uint64_t seed);
void core_free(struct core *core);
struct session *core_session(struct core *core);

/* Carry the unanswered actions from one core to the next, as in client/session/session.h. */
void core_save_acts(const struct core *core, struct buf *text);
void core_restore_acts(struct core *core, const char *text);

/* `bytes` is null if they were damaged or too many. */
void core_inflated(struct core *core, int job, const struct buf *bytes);

/* These do as their namesakes in ui.h while the screen is open, and otherwise nothing. */
void core_keys(struct core *core, const struct key *keys, size_t count);
void core_set_touch(struct core *core, bool touch); /* This one is remembered until then. */
void core_quit(struct core *core);
void core_repaint(struct core *core);
/* If it has sent anything, it asks to be woken at once, so that a driver that writes just before
 * it sleeps gets another turn. */
struct ui_frame core_update(struct core *core, struct canvas *canvas);
