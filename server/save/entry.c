/* Journal entries: one input each, with the rules that it was played under and the checksum of its
 * outcome. A run's input log keeps these same bytes for as long as its scores, so every version of
 * an entry must go on loading. */
#include <limits.h>

#include "server/save/codec.h"
#include "server/save/save.h"

enum { ENTRY_VERSION = 2 };

/* A refused command is journalled too, so any number that a client could send must fit. */
static void code_command(struct codec *codec, struct command *command)
{
    command->kind =
        (enum command_kind)codec_value(codec, (int)command->kind, 0, COMMAND_KIND_COUNT - 1);
    codec_bool(codec, &command->has_dir);
    if (command->has_dir)
        command->dir = (enum dir)codec_value(codec, (int)command->dir, 0, DIR_NONE);
    codec_bool(codec, &command->has_target);
    if (command->has_target) {
        codec_int(codec, &command->target.x, INT_MIN, INT_MAX);
        codec_int(codec, &command->target.y, INT_MIN, INT_MAX);
    }
    codec_int(codec, &command->item, INT_MIN, INT_MAX);
    codec_int(codec, &command->player, INT_MIN, INT_MAX);
    codec_int(codec, &command->steps, INT_MIN, INT_MAX);
    codec_bool(codec, &command->force);
    codec_bool(codec, &command->back);
}

static void code_entry(struct codec *codec, struct input *input, uint32_t *checksum)
{
    int64_t wide = *checksum;
    codec_version(codec, &codec->version, ENTRY_VERSION);
    codec_i64(codec, &wide, 0, UINT32_MAX);
    *checksum = (uint32_t)wide;
    if (codec->version >= 2)
        codec_version(codec, &input->rules, SIM_RULES_VERSION);
    else
        input->rules = 1;
    input->kind = (enum input_kind)codec_value(codec, (int)input->kind, 0, INPUT_KIND_COUNT - 1);
    codec_i64(codec, &input->account, 0, INT64_MAX);
    if (input->kind == INPUT_ACT && codec->version >= 2)
        codec_bool(codec, &input->skipped);
    if (input->kind == INPUT_ACT && !input->skipped)
        code_command(codec, &input->command);
    if (input->kind == INPUT_JOIN || input->kind == INPUT_CONNECT)
        codec_text(codec, input->name, sizeof input->name);
    if (input->kind == INPUT_JOIN) {
        codec_text(codec, input->kit, sizeof input->kit);
        codec_i64(codec, &input->beside, 0, INT64_MAX);
    }
}

bool save_entry(const struct input *input, uint32_t checksum, struct buf *bytes)
{
    struct input copy = *input;
    if (!copy.rules)
        copy.rules = SIM_RULES_VERSION;
    struct codec codec = {.out = bytes, .version = ENTRY_VERSION};
    code_entry(&codec, &copy, &checksum);
    return !codec.failed;
}

bool save_load_entry(const void *bytes, size_t size, struct input *input, uint32_t *checksum)
{
    struct codec codec = {.in = bytes, .left = size};
    *input = (struct input){0};
    *checksum = 0;
    code_entry(&codec, input, checksum);
    return !codec.failed && codec.left == 0;
}

const char *save_entry_fault(const void *bytes, size_t size)
{
    struct codec codec = {.in = bytes, .left = size};
    code_entry(&codec, &(struct input){0}, &(uint32_t){0});
    return codec.is_newer ? "its journal is from a newer release"
                          : "an entry of its journal is damaged";
}
