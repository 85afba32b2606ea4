/* The terminal's bytes as keys. ncurses is not used for this: it blocks while it waits after Esc,
 * and it spells out as letters, which here are moves, any sequence that terminfo does not list,
 * such as the number pad's under tmux. A zeroed decoder is ready. */
#pragma once

#include "client/ui/input/key.h"
#include "common/base/buf.h"
#include "common/base/vec.h"

typedef VEC(struct key) key_list;

struct key_decoder {
    struct buf unfinished;
    bool pasting;
    bool after_escape; /* The last key was an Esc that nothing followed in time. */
};

/* Appends the keys that the bytes complete. */
void key_decoder_feed(struct key_decoder *decoder, const char *bytes, size_t size, key_list *keys);
/* How long the rest of what is `unfinished` is worth waiting for. */
int key_decoder_patience_ms(const struct key_decoder *decoder);
/* Call it when that time is up: a lone Esc was a key. */
void key_decoder_give_up(struct key_decoder *decoder, key_list *keys);
void key_decoder_free(struct key_decoder *decoder);
