/* What comes over the network, from a chat, or from the terminal. */
#include "client/session/act_queue.h"
#include "client/tty/key_decoder.h"
#include "common/base/str.h"
#include "common/net/invite.h"
#include "common/net/origin.h"
#include "common/proto/replay_chunk.h"
#include "common/proto/reply.h"
#include "common/proto/request.h"
#include "common/text/native/inflate.h"
#include "server/sharing/tunnel/announcement.h"
#include "server/sharing/tunnel/command_line.h"
#include "tests/fuzz/targets.h"

static void each_line(const struct buf *input,
                      void (*hear)(const char *line, size_t size, void *state), void *state)
{
    for (size_t at = 0, size; at < input->size; at += size + 1) {
        size = strcspn(input->bytes + at, "\n");
        hear(input->bytes + at, size, state);
    }
}

static void hear_request(const char *line, size_t size, void *state)
{
    (void)state;
    struct request request;
    struct request_fault fault;
    struct buf out = {0};
    if (request_read(line, size, &request, &fault)) {
        request_write(&out, &request);
    } else {
        /* Whatever of the line the error repeats, a client must be able to read it. */
        reply_write(&out, &(struct reply){REPLY_ERROR, .error = {.code = fault.code,
                                                                 .text = fault.failure.text,
                                                                 .re = fault.re}});
        struct reply reply;
        bool readable = reply_read(out.bytes, out.size - 1, &reply, NULL);
        assert(readable && *reply.error.text);
        reply_free(&reply);
    }
    assert(strchr(out.bytes, '\n') == out.bytes + out.size - 1);
    buf_free(&out);
}

void fuzz_request(const struct buf *input)
{
    hear_request(input->bytes, input->size, NULL);
    each_line(input, hear_request, NULL);
}

static void play_chunk(const struct buf *lines, struct view *view)
{
    frame_list frames = {0};
    replay_chunk_read(lines, &frames, NULL);
    VEC_EACH (const struct view_diff, frame, &frames)
        view_patch(view, frame);
    replay_frames_free(&frames);
}

static void hear_reply(const char *line, size_t size, void *view)
{
    struct reply reply;
    if (!reply_read(line, size, &reply, NULL))
        return;
    if (reply.type == REPLY_VIEW)
        view_patch(view, &reply.view);
    if (reply.type == REPLY_REPLAY &&
        inflate_bytes(&reply.replay.data, REPLAY_CHUNK_BYTES_MAX, &reply.replay.lines))
        play_chunk(&reply.replay.lines, view);

    /* Writing it back visits all of its text, in which no escape may be left. */
    struct buf out = {0};
    if (reply.type == REPLY_VIEW)
        buf_resize(&reply.view.cells, 0);
    reply_write(&out, &reply);
    for (const char *at = out.bytes; (at = strchr(at, '\\')); at += 2)
        assert(at[1] != 'u');
    assert(!strstr(out.bytes, "\xc2\x9b"));
    buf_free(&out);
    reply_free(&reply);
}

void fuzz_reply(const struct buf *input)
{
    struct view view = {0};
    each_line(input, hear_reply, &view);
    /* Mutation seldom gets past zlib's checksum, so the lines are also taken for a chunk's. */
    play_chunk(input, &view);
    view_free(&view);
}

void fuzz_invite(const struct buf *input)
{
    struct failure failure;
    char text[INVITE_TEXT_BYTES_MAX];
    struct invite first = {0};
    struct invite second = {0};
    if (address_parse(input->bytes, DEFAULT_PORT, &first.address, &failure) ||
        invite_secret_parse(input->bytes, &first.code) ||
        invite_parse(input->bytes, &first, &failure)) {
        if (!first.address.port)
            first.address = (struct address){"host", 1};
        bool read_back = invite_parse(invite_format(&first, text), &second, NULL);
        assert(read_back && str_equal(first.address.host, second.address.host));
        assert(memcmp(&first.code, &second.code, sizeof first.code) == 0);
    }
}

void fuzz_pass(const struct buf *input)
{
    char first[PASS_BYTES];
    char second[PASS_BYTES];
    char shown[PASS_SHOWN_BYTES];
    struct failure failure;
    assert(!pass_is_begun(input->bytes) || input->size > 10);
    if (!pass_parse(input->bytes, first, &failure)) {
        assert(!*first && *failure.text);
        return;
    }
    assert(strspn(first, "0123456789abcdefghjkmnpqrstvwxyz") == PASS_DIGITS);
    bool read_back = pass_parse(pass_format(first, shown), second, NULL);
    assert(read_back && str_equal(first, second) && strlen(shown) == PASS_SHOWN_COLUMNS);
}

void fuzz_keys(const struct buf *input)
{
    struct key_decoder decoder = {0};
    key_list keys = {0};
    /* In two reads, since a sequence may be split anywhere. */
    size_t half = input->size / 2;
    key_decoder_feed(&decoder, input->bytes, half, &keys);
    key_decoder_feed(&decoder, input->bytes + half, input->size - half, &keys);
    key_decoder_give_up(&decoder, &keys);
    VEC_FREE(&keys);
    key_decoder_free(&decoder);
}

void fuzz_tunnel(const struct buf *input)
{
    struct origin found = {.secure = true};
    if (announcement_find(input->bytes, input->size, &found.address)) {
        /* It goes into a link, which is shown on a terminal and read by clients. */
        char text[ORIGIN_TEXT_BYTES_MAX];
        for (const char *at = origin_format(&found, text); *at; at++)
            assert(*at > ' ' && *at <= '~' && !strchr("#?@", *at));
        struct origin again;
        bool read_back = origin_parse(text, &again, NULL);
        assert(read_back && str_equal(again.address.host, found.address.host));
        assert(again.address.port == found.address.port);
    }
    char **words = command_line_split(input->bytes, DEFAULT_PORT, NULL);
    assert(!words || *words[0]);
    command_line_free(words);
}

void fuzz_saved_acts(const struct buf *input)
{
    enum { ACTS_MAX = 8 };
    struct act_queue queue = {0};
    struct buf saved = {0};
    act_queue_restore(&queue, input->bytes, ACTS_MAX);
    size_t count = queue.acts.count;
    act_queue_save(&queue, &saved);
    act_queue_restore(&queue, buf_text(&saved), ACTS_MAX);
    assert(count <= ACTS_MAX && queue.acts.count == count);
    VEC_FREE(&queue.acts);
    buf_free(&saved);
}
