/* The keys of accounts, which are stored only as hashes. Private to the store.
 *
 * A key is looked up by its hash. The time that this takes may tell of the hash, but that tells
 * nothing of the key. */
#pragma once

#include <openssl/sha.h>

#include "server/store/database/db.h"
#include "server/store/key_kind.h"

/* Secrets are long and random, so a fast hash without salt hides them. */
struct secret_hash {
    unsigned char bytes[SHA256_DIGEST_LENGTH];
};

struct secret_hash keys_hash(const char *secret);
/* The hash must last as long as the rows are read. */
struct db_value keys_hash_value(const struct secret_hash *hash);

/* Each of these three yields a key's id, or 0. */
/* A key that works, of the account that has the name or once had it. Sets `name` to its present
 * one. */
int64_t keys_find(struct db *db, char name[static NAME_BYTES], const struct secret_hash *hash);
/* The same among all accounts, where it takes the one that the key was last used for. */
int64_t keys_find_anywhere(struct db *db, char name[static NAME_BYTES],
                           const struct secret_hash *hash);
/* A pass or a visit's key takes the place of the account's earlier one. A device's may push out
 * the device that has been unused for longest, which `dropped` then tells of. */
int64_t keys_add(struct db *db, int64_t account, enum store_key_kind kind,
                 const struct secret_hash *hash, struct store_dropped_key *dropped);

void keys_mark_used(struct db *db, int64_t key);
/* The account that a key works for, or 0. */
int64_t keys_account(struct db *db, int64_t key);
/* Whether it was the account's, until another device pushed it out. */
bool keys_was_dropped(struct db *db, int64_t account, const struct secret_hash *hash);
/* Whether the account has a pass; or, given a hash, that pass. */
bool keys_has_pass(struct db *db, int64_t account, const struct secret_hash *hash);
void keys_forget_all(struct db *db, int64_t account);
