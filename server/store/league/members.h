/* A league's members. A member is its key, of which only a hash is kept. Its name is what it asks
 * to be called, with a number where another has that. Every call with a callback is ordered. */
#pragma once

#include "common/model/score.h"

struct store;

enum { STORE_MEMBERS_MAX = 250, STORE_MEMBER_KEY_BYTES = 32 };

struct store_member {
    int64_t id;
    char name[NAME_BYTES];
    int64_t joined; /* These two are Unix seconds. */
    int64_t seen;
    int64_t scores;
    bool is_home; /* It is the league's own server. */
};

enum store_membership {
    STORE_MEMBER_OK,
    STORE_MEMBER_JOINED,
    STORE_MEMBER_UNKNOWN, /* By its name; or by its key, and it has no invite. */
    STORE_MEMBER_REMOVED,
    STORE_MEMBER_NO_ROOM,
    STORE_MEMBER_IS_HOME, /* So it cannot be removed. */
};

typedef void store_member_fn(void *context, enum store_membership result,
                             const struct store_member *member);

struct store_applicant {
    const uint8_t *key; /* Null for the league's own server. */
    /* The SHA-256 of the key that it last had, or null. It proves nothing: with the invite, it says
     * whose place the new key takes. */
    const uint8_t *former_hash;
    const char *name;
    bool is_invited;
};

/* Finds or adds the member, and renames it and its scores if it now asks for another name. The
 * answer has the id and the name. */
void store_admit_member(struct store *store, const struct store_applicant *applicant,
                        store_member_fn *done, void *context);
/* Synced. Its scores go, and its key is barred until store_forget_removed_members(). */
void store_remove_member(struct store *store, const char *name, store_member_fn *done,
                         void *context);
void store_forget_removed_members(struct store *store);
/* Deletes all that a league has: its members, its board, and its memory of runs. */
void store_disband_league(struct store *store);

struct store_roll {
    VEC(struct store_member) members; /* In the order in which they joined. */
    VEC(struct score) scores;         /* Newest first. */
};

/* Lists the members, and up to `score_count` scores. With a `name`, only that member and its. */
typedef void store_roll_fn(void *context, const struct store_roll *roll);
void store_list_members(struct store *store, const char *name, int score_count, store_roll_fn *done,
                        void *context);
