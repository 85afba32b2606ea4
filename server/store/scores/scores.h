/* Scores, with their stories and replays. Queries from the loop run on reader threads; read.h
 * asks the same ones from any other thread. */
#pragma once

#include "common/base/buf.h"
#include "common/model/score.h"
#include "server/store/status.h"

struct store;

enum { STORE_REPLAY_CHUNKS_MAX = 512 };

/* How a character ended. Lists are lines, each ended by a newline. */
struct store_story {
    struct buf party;      /* The others' names. */
    struct buf gear;       /* What was equipped. */
    struct buf milestones; /* The turn, a space and the text. */
    struct buf messages;   /* The last few, oldest first. */
    struct buf view;       /* The last full `view` message. */
};

void store_story_free(struct store_story *story);

struct store_ending {
    int64_t run;
    int64_t account;
    int character;
    struct score score;       /* Without id, rank, player, has_story and has_replay. */
    struct store_story story; /* Taken. Dropped where the run is private. */
};

/* Synced. Adds the score, once however often it is told; marks the character as ended; and
 * remembers the score for `over` and the party for `again`. Queue the character's last replay chunk
 * before it, and store_finish_run() after it. The callback comes some time after the commit, when a
 * reader has found the rank and the place. Place 1 is a record. */
typedef void store_score_fn(void *context, const struct score *score);
void store_add_score(struct store *store, struct store_ending *ending, store_score_fn *done,
                     void *context);

/* Adds to a character's replay: `view` messages, a line each, of which the first is full. `floor`
 * is that one's. Dropped where the run is private. Past STORE_REPLAY_CHUNKS_MAX, each takes the
 * place of one from the middle. */
void store_add_replay_chunk(struct store *store, int64_t run, int character, int floor,
                            struct buf *lines);
/* Hands over some of the next chunk's lines ahead of it. The chunk then begins with its pieces. */
void store_add_replay_piece(struct store *store, int64_t run, int character, struct buf *lines);
void store_drop_replay_pieces(struct store *store, int64_t run);

/* These three are ordered and synced. A score's story and replay go with it. */
typedef void store_removed_fn(void *context, int64_t count);
void store_remove_score(struct store *store, int64_t id, store_removed_fn *done, void *context);
/* All of a player's here, and on the board of this server's own league. With a `member` other than
 * "", only those that it has sent to that league. */
void store_remove_scores_of(struct store *store, const char *player, const char *member,
                            store_removed_fn *done, void *context);
/* Deletes now the replays that the next score would. */
void store_trim_replays(struct store *store, store_removed_fn *done, void *context);

/* Remembers the names of the kits and the campaigns on offer, so that queries can list and take
 * them. */
void store_put_titles(struct store *store, const struct score_choices *offered);

/* Ordered. For once the daily towers up to `last` have closed. `day` is the newest of them that has
 * a winner, or null if that one was named before. */
typedef void store_day_fn(void *context, const struct score_day *day);
void store_close_days(struct store *store, int last, store_day_fn *done, void *context);

struct store_story_page {
    struct score score; /* Ranked on its board. */
    /* Why the story is empty, or null: a private run, an open daily tower, an import. Static. */
    const char *withheld;
    struct store_story story;
};

struct store_player_page {
    char name[NAME_BYTES];
    int games;
    int wins;
    int64_t kills;
    int highest_floor;
    char nemesis[NAME_BYTES]; /* What has killed them most, or "". */
    int nemesis_deaths;
    struct score best;        /* Ranked on its board. Its id is 0 before the first game. */
    struct score season_best; /* Likewise, of the current season. */
    struct score_page latest; /* Newest first, from every board, without ranks. */
};

struct store_replay_chunk {
    struct score score;
    int number;          /* From 0. */
    VEC(int) floors;     /* For each of the replay's chunks, the floor on which it starts. */
    struct buf deflated; /* The lines, as a zlib stream. */
};

/* Queries. The answer means nothing unless `status->code` is null. `cost_ns` is how long it took
 * a reader, without the wait for one. */
typedef void store_scores_fn(void *context, const struct store_status *status,
                             const struct score_page *page, uint64_t cost_ns);
void store_query_scores(struct store *store, const struct score_query *query, store_scores_fn *done,
                        void *context);

typedef void store_replay_fn(void *context, const struct store_status *status,
                             const struct store_replay_chunk *chunk, uint64_t cost_ns);
void store_query_replay(struct store *store, int64_t score, int chunk, store_replay_fn *done,
                        void *context);
