/* A run file: all that is needed to play a run again, and nothing private. It has the run's setup,
 * the rules and content that it was played under, its inputs, and the names of the players who are
 * to be listed. It has no score, no time, and none of the server's ids for runs or accounts.
 *
 * The bytes are "MSCR", a version byte, a zlib stream, and the CRC-32 of all that, lowest byte
 * first. code_body() in run_file.c describes what the stream holds. */
#pragma once

#include "common/base/buf.h"
#include "common/base/failure.h"
#include "server/sim/sim.h"

enum {
    RUN_FILE_BYTES_MAX = 8 << 20,
    RUN_FILE_HASH_BYTES = 65,
};

struct run_player {
    char name[NAME_BYTES]; /* "" for one who is not to be listed. */
    int64_t account;       /* On the server that is making the file. It is never written. */
};

/* A zeroed one is empty. */
struct run_file {
    int rules_version;
    char content_hash[RUN_FILE_HASH_BYTES]; /* The SHA-256 of its bundle, in hex. */
    struct world_setup setup;
    int daily_day; /* 0 but for a daily tower. */
    /* In the order in which they came. The inputs call them accounts 1, 2 and so on. */
    VEC(struct run_player) players;
    struct buf entries; /* Journal entries, each after its size. */
};

/* Adds an input as a server journalled it, without its name or the server's account numbers. A new
 * account adds a nameless player. False where the input has a value out of range. */
bool run_file_add(struct run_file *file, const struct input *input, uint32_t checksum);
/* Reads the input at `*offset` in the entries, and moves that on. False where it is damaged. */
bool run_file_next(const struct run_file *file, size_t *offset, struct input *input,
                   uint32_t *checksum);

/* Fills the empty `bytes`. False where a value is out of range, and the file would not load. */
bool run_file_write(const struct run_file *file, struct buf *bytes);
/* Safe for any bytes. Fills a zeroed file, which the caller frees either way. */
bool run_file_read(const struct buf *bytes, struct run_file *file, struct failure *failure);
void run_file_free(struct run_file *file);
