/* What changed between two views: the `view` message. A zeroed diff is empty. */
#pragma once

#include "common/base/buf.h"
#include "common/model/event.h"
#include "common/model/view.h"

typedef VEC(int) id_list;

/* More things than any server shows. Patching stops adding at this count. */
enum { VIEW_THINGS_MAX = 2 * LEVEL_ENTITIES_MAX };

struct view_diff {
    bool full; /* It replaces everything, and has `run`, `floor` and `size`. */
    int64_t run;
    int floor;
    struct size size;

    field_set you_changed;
    struct you you;
    bool has_pack;
    pack_list pack;    /* An entry with no name stands for the one that had its id before. */
    thing_list things; /* Each with its `changed` set. */
    id_list gone;
    thing_list party;
    id_list left;
    /* Text that needs no JSON escapes. A number skips so many cells. A letter sets the next cell:
     * a to z are the codes 0 to 25 as remembered, and A to Z the same in sight. Each `!` before
     * the letter adds 26 to the code, and `*N` before all that sets N cells alike. A `-` in place
     * of the letter is a flip: the cell keeps its code, and goes into or out of sight. */
    struct buf cells;
    legend_list legend;

    /* The rest is no part of a view, and is for the sender to add. */
    bool has_ack;
    int64_t ack;
    char refused[WORD_BYTES];
    char stop[WORD_BYTES]; /* Why a chore such as `explore` should not be sent again. */
    char watching[NAME_BYTES];
    event_list events;
};

/* Replaces `diff`, reusing its room. It is full where `before` is null or empty, or is of
 * another run, floor or character. */
void view_diff_between(struct view_diff *diff, const struct view *before, const struct view *after);
/* Leaves only the id of each entry of the pack that is as it was in `before`. */
void view_diff_shorten_pack(struct view_diff *diff, const struct view *before);
/* Writes its cells again with flips, and its new things as `like` an entry of the legend where one
 * has their glyph. It is not full, and is between these two views. */
void view_diff_shorten_map(struct view_diff *diff, const struct view *before,
                           const struct view *after);
/* Whether it would tell a viewer nothing. */
bool view_diff_is_empty(const struct view_diff *diff);
/* Safe for any diff. Returns false where it does not fit the view, which then needs a `sync`. */
bool view_patch(struct view *view, const struct view_diff *diff);

/* Empties the diff and keeps its room. */
void view_diff_clear(struct view_diff *diff);
void view_diff_free(struct view_diff *diff);
