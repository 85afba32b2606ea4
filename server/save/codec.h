/* One description of a format that both writes and reads it: each call moves one field between a
 * variable and the bytes. Every value is checked against its range: on reading, so that nothing
 * loaded can upset the rules, and on writing, so that nothing is stored that will not load. After a
 * failure calls go on, and read the lowest value allowed. Writing never changes a variable. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buf.h"
#include "common/base/geom.h"

struct codec {
    struct buf *out; /* Null when reading. */
    const uint8_t *in;
    size_t left;
    bool failed;
    bool is_newer; /* It failed at a version that only a later release knows. */
    int version;   /* Of the format, once that has been read. */
};

static inline bool codec_reads(const struct codec *codec)
{
    return !codec->out;
}

void codec_require(struct codec *codec, bool holds);

void codec_u64(struct codec *codec, uint64_t *value);
void codec_i64(struct codec *codec, int64_t *value, int64_t low, int64_t high);
void codec_int(struct codec *codec, int *value, int low, int high);
/* The version of a format or of the rules: from 1 to `latest`. */
void codec_version(struct codec *codec, int *version, int latest);
void codec_bool(struct codec *codec, bool *value);
void codec_bytes(struct codec *codec, void *bytes, size_t size);
/* A C string in an array. */
void codec_text(struct codec *codec, char *text, size_t capacity);
void codec_pos(struct codec *codec, struct pos *pos, struct size within);

/* These two return the value, which suits enums and the lengths of lists. A length that is read
 * is never more than the bytes that are left. */
int codec_value(struct codec *codec, int value, int low, int high);
size_t codec_length(struct codec *codec, size_t length, size_t most);

/* Which of `size` truths hold, as a list of their indexes. Reading needs them all false. */
void codec_set(struct codec *codec, bool *members, size_t size);
