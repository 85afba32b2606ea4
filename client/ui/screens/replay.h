/* Plays back one character's views, fetching a chunk at a time. A zeroed replay is inactive. */
#pragma once

#include "client/ui/game/game.h"
#include "client/ui/state/screen.h"
#include "common/proto/replay_chunk.h"
#include "common/proto/reply.h"

struct replay {
    bool active;
    int64_t score;
    char player[NAME_BYTES];
    VEC(int) floors; /* Of each chunk. */

    int chunk; /* The one held, or while loading the one asked for. */
    bool loading;
    bool from_end; /* Stepping back has asked for it. */
    frame_list frames;
    size_t frames_shown;

    bool paused;
    int speed;
    int64_t next_frame_ms;
    struct game game;
};

extern const struct screen replay_screen;

void replay_open(struct ui *ui, int64_t score);
void replay_free(struct replay *replay);

/* After a reconnect. */
void replay_ask_again(struct ui *ui);
void replay_fail(struct ui *ui, const char *text);
void replay_take_chunk(struct ui *ui, const struct reply_replay *chunk);
