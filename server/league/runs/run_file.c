#include "server/league/runs/run_file.h"

#include <limits.h>
#include <zlib.h>

#include "common/base/str.h"
#include "common/text/native/inflate.h"
#include "server/save/codec.h"
#include "server/save/save.h"

#define MAGIC "MSCR"

enum {
    VERSION = 1,
    MAGIC_BYTES = sizeof MAGIC - 1,
    HEAD_BYTES = MAGIC_BYTES + 1,
    CRC_BYTES = 4,
    /* Once inflated. It is above what a server keeps of one run. */
    BODY_BYTES_MAX = 10 << 20,
    PLAYERS_MAX = 10000,
    DAY_MAX = 1000000,
};

/* From 1, or 0 where the file has no such account. */
static int64_t number_of(const struct run_file *file, int64_t account)
{
    for (size_t i = 0; i < file->players.count; i++)
        if (file->players.at[i].account == account)
            return (int64_t)i + 1;
    return 0;
}

bool run_file_add(struct run_file *file, const struct input *input, uint32_t checksum)
{
    if (input->account && !number_of(file, input->account))
        VEC_PUSH(&file->players)->account = input->account;
    struct input plain = *input;
    plain.account = number_of(file, input->account);
    plain.beside = number_of(file, input->beside);
    plain.name[0] = '\0';

    struct buf entry = {0};
    bool is_written = save_entry(&plain, checksum, &entry);
    codec_length(&(struct codec){.out = &file->entries}, entry.size, BODY_BYTES_MAX);
    buf_add(&file->entries, entry.bytes, entry.size);
    buf_free(&entry);
    return is_written;
}

bool run_file_next(const struct run_file *file, size_t *offset, struct input *input,
                   uint32_t *checksum)
{
    struct codec codec = {.in = (const uint8_t *)file->entries.bytes + *offset,
                          .left = file->entries.size - *offset};
    size_t size = codec_length(&codec, 0, BODY_BYTES_MAX);
    if (codec.failed || size > codec.left || !save_load_entry(codec.in, size, input, checksum) ||
        (uint64_t)input->account > file->players.count)
        return false;
    *offset = file->entries.size - codec.left + size;
    /* The rules use a name only in sentences, such as who revived whom. */
    const char *name = input->account ? file->players.at[input->account - 1].name : "";
    STR_COPY(input->name, *name ? name : "A colleague");
    return true;
}

/* The entries follow this, to the end. */
static void code_body(struct codec *codec, struct run_file *file)
{
    codec_int(codec, &file->rules_version, 1, INT_MAX);
    codec_text(codec, file->content_hash, sizeof file->content_hash);
    codec_u64(codec, &file->setup.seed);
    codec_bool(codec, &file->setup.casual);
    codec_int(codec, &file->setup.cuts, 0, CUTS_MAX);
    codec_int(codec, &file->daily_day, 0, DAY_MAX);
    size_t count = codec_length(codec, file->players.count, PLAYERS_MAX);
    for (size_t i = 0; i < count; i++) {
        struct run_player *player =
            codec_reads(codec) ? VEC_PUSH(&file->players) : &file->players.at[i];
        codec_text(codec, player->name, sizeof player->name);
    }
}

static void write_crc(const char *bytes, size_t size, char crc[static CRC_BYTES])
{
    uLong sum = crc32_z(0, (const Bytef *)bytes, size);
    for (int i = 0; i < CRC_BYTES; i++)
        crc[i] = (char)(sum >> 8 * i);
}

bool run_file_write(const struct run_file *file, struct buf *bytes)
{
    struct buf body = {0};
    struct codec codec = {.out = &body};
    code_body(&codec, (struct run_file *)file); /* Writing leaves every field as it was. */
    buf_add(&body, buf_text(&file->entries), file->entries.size);

    buf_add_text(bytes, MAGIC);
    buf_add_char(bytes, VERSION);
    uLongf size = compressBound(body.size);
    bool is_written =
        !codec.failed && body.size <= BODY_BYTES_MAX &&
        compress((Bytef *)buf_reserve(bytes, size), &size, (Bytef *)body.bytes, body.size) == Z_OK;
    buf_free(&body);
    if (!is_written)
        return false;
    buf_resize(bytes, HEAD_BYTES + size);
    char crc[CRC_BYTES];
    write_crc(bytes->bytes, bytes->size, crc);
    buf_add(bytes, crc, sizeof crc);
    return true;
}

static bool unwrap(const struct buf *bytes, struct buf *body, struct failure *failure)
{
    if (bytes->size < HEAD_BYTES + CRC_BYTES || memcmp(bytes->bytes, MAGIC, MAGIC_BYTES) != 0)
        return FAIL(failure, "it is no run file; `mischief-server admin export-run` writes one");
    size_t size = bytes->size - CRC_BYTES;
    char crc[CRC_BYTES];
    write_crc(bytes->bytes, size, crc);
    if (memcmp(crc, bytes->bytes + size, sizeof crc) != 0)
        return FAIL(failure, "it has been cut short or changed; export the run again");
    if (bytes->bytes[MAGIC_BYTES] != VERSION)
        return FAIL(failure, "it comes from a newer release of Mischief; upgrade this one");
    struct buf deflated = {.bytes = bytes->bytes + HEAD_BYTES, .size = size - HEAD_BYTES};
    return inflate_bytes(&deflated, BODY_BYTES_MAX, body) ||
           FAIL(failure, "it is damaged, or longer than any run that a server keeps");
}

bool run_file_read(const struct buf *bytes, struct run_file *file, struct failure *failure)
{
    if (!unwrap(bytes, &file->entries, failure))
        return false;
    struct codec codec = {.in = (const uint8_t *)file->entries.bytes, .left = file->entries.size};
    code_body(&codec, file);
    buf_drop_front(&file->entries, file->entries.size - codec.left);
    return !codec.failed || FAIL(failure, "its setup is damaged; export the run again");
}

void run_file_free(struct run_file *file)
{
    VEC_FREE(&file->players);
    buf_free(&file->entries);
}
