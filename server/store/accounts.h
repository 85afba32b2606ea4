/* Names, and the keys that they are bound to. Names must be valid, and are matched once folded.
 * Keys, passes and link secrets are stored only as hashes. Every call with a callback is ordered.
 */
#pragma once

#include "common/model/limits.h"
#include "common/model/score.h"
#include "server/store/key_kind.h"

struct store;

enum { STORE_LINK_SECONDS = 600 };

struct store_account {
    int64_t id;
    char name[NAME_BYTES]; /* As first spelt. */
    bool banned;
    int64_t last_run;    /* 0 for none, as after that run was deleted or set aside. */
    int daily_day;       /* The latest day whose tower it has entered, or 0. */
    bool daily_finished; /* That character has ended. */
};

enum store_verdict {
    STORE_OK,
    STORE_CREATED,      /* A login took a free name. */
    STORE_LINKED,       /* A login came with a link or the pass, and its key was added. */
    STORE_NO_SUCH_NAME, /* For a login: the name is free, but `may_create` was false. */
    STORE_NAME_TAKEN,
    STORE_BANNED,
    STORE_LINK_SPENT, /* A login came with the name's latest link, which is used or expired. */
    STORE_WRONG_PASS,
    STORE_KEY_DROPPED, /* A login came with a key that has made room for another device. */
};

struct store_account_answer {
    enum store_verdict verdict;
    struct store_account account; /* Zeroed unless OK, CREATED or LINKED. */
    /* For a login: the score that `over` must still tell of, with the rank that it had when it was
     * made. Its id is 0 where there is none. */
    struct score over;
    int64_t key; /* For a login that succeeded: its key's id. */
    struct store_dropped_key dropped;
};

typedef void store_account_fn(void *context, const struct store_account_answer *answer);

struct store_login {
    const char *name;
    const char *key;
    const char *link_secret;  /* The secret of whatever invite came with it, or null. */
    bool may_create;          /* The invite was good, or the server is open; and within the rate. */
    enum store_key_kind kind; /* Of `key`, should it be added. */
    const char *pass; /* In its plain form, or null. A login that has one creates no name. */
};

/* Synced. A key or a pass also works with any name that its account had before. */
void store_login(struct store *store, const struct store_login *login, store_account_fn *done,
                 void *context);
void store_find_account(struct store *store, const char *name, store_account_fn *done,
                        void *context);
/* The account whose latest link has this secret, whether or not the link still works. */
void store_find_link(struct store *store, const char *secret, store_account_fn *done,
                     void *context);
/* The account for which this key was last used. */
void store_find_key(struct store *store, const char *key, store_account_fn *done, void *context);

struct store_pass {
    int64_t key;       /* The id of the key that the asker logged in with. */
    const char *held;  /* The pass that the asker knows, or "". */
    const char *fresh; /* Becomes the account's pass if it has none, or with `replace`. */
    bool replace;
};

/* Synced. The answer is CREATED where `fresh` was taken, and otherwise OK or WRONG_PASS by whether
 * `held` is the pass. It is NO_SUCH_NAME once the key has ceased to work or the name is banned, so
 * that a login from before a revocation cannot win the name back. */
void store_ensure_pass(struct store *store, const struct store_pass *pass, store_account_fn *done,
                       void *context);

/* Synced. STORE_LINK for a player, who logged in with the key of this id. The answer is OK, or
 * NO_SUCH_NAME as for a pass. */
void store_make_link(struct store *store, int64_t key, const char *secret, store_account_fn *done,
                     void *context);

enum store_change {
    STORE_BAN,
    STORE_UNBAN,
    STORE_LINK,    /* `argument` is a secret that works once, in place of any earlier one. */
    STORE_REVOKE,  /* Forgets every key, pass and link. The name stays taken, for a new link. */
    STORE_RENAME,  /* `argument` is the new name. Keys, runs and scores follow. */
    STORE_RELEASE, /* Frees the name. Whoever takes it gets a new account. The scores stay. */
};

/* Synced. The answer is OK, NO_SUCH_NAME, or for a new name NAME_TAKEN. */
void store_change_account(struct store *store, enum store_change change, const char *name,
                          const char *argument, store_account_fn *done, void *context);

/* STORE_LINK, with a link that lasts so long rather than STORE_LINK_SECONDS. */
void store_link_account(struct store *store, const char *name, const char *secret, int64_t seconds,
                        store_account_fn *done, void *context);

/* For `new`, `join`, and with run 0 `leave`. It also forgets the score that `over` told of. */
void store_set_last_run(struct store *store, int64_t account, int64_t run);
