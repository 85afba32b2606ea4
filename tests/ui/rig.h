/* A ui with a made-up server, a made-up clock and an 80x24 canvas. */
#pragma once

#include "client/tty/key_decoder.h"
#include "client/ui/draw/canvas.h"
#include "client/ui/settings.h"
#include "client/ui/ui.h"
#include "common/base/str.h"
#include "common/proto/replay_chunk.h"
#include "tests/support/suite.h"

enum { RIG_KEY_GAP_MS = 30, RIG_YOU = 1, RIG_RUN = 7 };

struct rig {
    struct ui *ui;
    struct ui_port port;
    struct settings settings;
    struct canvas canvas;
    struct key_decoder decoder;
    struct ui_frame frame;    /* Of the last update. */
    struct controls controls; /* Of the last painting. */
    int64_t now_ms;
    int utc_offset_s;

    struct buf asked;         /* Each request in a few words, with "; " after it. */
    VEC(struct command) acts; /* All that were sent. */
    int unanswered;
    bool quit;

    struct view world; /* Change it, then call rig_show() or rig_answer(). */
    struct view shown;
    struct view_diff extra; /* The events, `refused`, `stop` and `watching` of the next view. */
    struct buf text;
    struct score_query query; /* The last that was sent. */
};

struct rig *rig_new(const struct ui_plan *plan);
/* Ada, on the map of a new run in a lit room, with nothing asked yet. */
struct rig *rig_playing(void);
void rig_free(struct rig *rig);

void rig_update(struct rig *rig);
void rig_wait(struct rig *rig, int wait_ms);
/* One key at a time, at the pace of a held key. */
void rig_type(struct rig *rig, const char *bytes);
/* All at one instant. */
void rig_burst(struct rig *rig, const char *bytes);

/* A new size, and whether it is a touch screen. */
void rig_resize(struct rig *rig, struct size size, bool touch);
/* One key, with the place of a click. */
void rig_press(struct rig *rig, struct key key);
void rig_click(struct rig *rig, struct pos at);
/* The code of the button with that label, or CODE_NONE if there is none on this page. */
int rig_button(const struct rig *rig, const char *label);
/* It must be there, though perhaps behind More. */
void rig_press_button(struct rig *rig, const char *label);

/* A reply from the server: its type, and then its member. */
#define RIG_SEND(rig, ...) ui_receive((rig)->ui, &(struct reply){.type = __VA_ARGS__})
/* The same, and then an update. */
#define RIG_DELIVER(rig, ...) (RIG_SEND(rig, __VA_ARGS__), rig_update(rig))
/* Packs the frames as the reply's data, and frees them. */
void rig_send_replay(struct rig *rig, struct reply_replay replay, frame_list *frames);
void rig_show(struct rig *rig);
/* Answers the oldest action. */
void rig_answer(struct rig *rig);
/* In `world`. */
uint8_t *rig_cell(struct rig *rig, struct pos pos);
struct event *rig_add_event(struct rig *rig, const char *kind, const char *text);
struct thing *rig_add_monster(struct rig *rig, const char *name, struct pos pos);
/* Returns the entry in the party list. */
struct thing *rig_add_friend(struct rig *rig, const char *name, struct pos pos);
struct pack_item *rig_add_item(struct rig *rig, const char *name, const char *can);

/* Appends the characters as lines of UTF-8. */
void rig_write_canvas(const struct canvas *canvas, struct buf *text);
/* These two are good until the next call of either. The second also forgets what was asked. */
const char *rig_screen(struct rig *rig);
const char *rig_take_asked(struct rig *rig);
int rig_count(struct rig *rig, int32_t character);
/* Where some ASCII text begins. It must be there. */
struct pos rig_find(struct rig *rig, const char *text);
unsigned rig_style_at(const struct rig *rig, struct pos pos);

#define ASSERT_SHOWS(rig, part)                                                                    \
    ck_assert_msg(strstr(rig_screen(rig), (part)), "no \"%s\" on the screen", (part))
#define ASSERT_HIDES(rig, part)                                                                    \
    ck_assert_msg(!strstr(rig_screen(rig), (part)), "\"%s\" is on the screen", (part))
#define ASSERT_ASKED(rig, requests) ck_assert_str_eq(rig_take_asked(rig), (requests))
