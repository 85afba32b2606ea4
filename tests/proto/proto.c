#include "common/base/str.h"
#include "common/os/file.h"
#include "common/proto/replay_chunk.h"
#include "common/proto/reply.h"
#include "common/proto/request.h"
#include "tests/support/suite.h"

#define KEY "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

/* Has `echo` read and write each line of a transcript, and checks that it comes out the same.
 * Returns the types that it saw, one bit each. */
static unsigned echo_transcript(const char *path,
                                unsigned (*echo)(const char *line, size_t size, struct buf *out))
{
    struct buf lines = {0};
    struct buf out = {0};
    ck_assert(file_read(path, FILE_BYTES_MAX, &lines, NULL));
    unsigned types = 0;
    for (const char *line = lines.bytes; *line; line += out.size) {
        buf_resize(&out, 0);
        types |= 1U << echo(line, strcspn(line, "\n"), &out);
        ck_assert_msg(strncmp(out.bytes, line, out.size) == 0, "%s", out.bytes);
    }
    buf_free(&out);
    buf_free(&lines);
    return types;
}

static unsigned echo_request(const char *line, size_t size, struct buf *out)
{
    struct request request;
    struct request_fault fault;
    ck_assert_msg(request_read(line, size, &request, &fault), "%s", fault.failure.text);
    request_write(out, &request);
    return request.type;
}

static unsigned echo_reply(const char *line, size_t size, struct buf *out)
{
    struct reply reply;
    ck_assert(reply_read(line, size, &reply, NULL));
    reply_write(out, &reply);
    unsigned type = reply.type;
    reply_free(&reply);
    return type;
}

START_TEST(every_message_of_version_1_keeps_its_form)
{
    ck_assert_uint_eq(
        echo_transcript(TEST_SOURCE_DIR "/tests/proto/v1/requests.jsonl", echo_request),
        (2U << REQUEST_REPLAY) - 1);
    ck_assert_uint_eq(echo_transcript(TEST_SOURCE_DIR "/tests/proto/v1/replies.jsonl", echo_reply) |
                          1U << REPLY_UNKNOWN,
                      (2U << REPLY_REPLAY) - 1);
}

START_TEST(wrong_requests_get_their_codes)
{
    const char *const cases[][2] = {
        {"hello?", "bad_message"},
        {"[]", "bad_message"},
        {"{\"t\":7}", "bad_message"},
        {"{\"T\":\"ping\"}", "bad_message"},
        {"{\"t\":\"ping\"}x", "bad_message"},
        {"{\"t\":\"dance\"}", "bad_message"},
        {"{\"t\":\"hello\",\"v\":2,\"name\":7}", "bad_version"},
        {"{\"t\":\"hello\",\"v\":1,\"name\":\"Ada\",\"key\":\"12\"}", "bad_message"},
        {"{\"t\":\"hello\",\"v\":1,\"name\":\"admin\",\"key\":\"" KEY "\"}", "bad_name"},
        {"{\"t\":\"hello\",\"v\":1,\"name\":\"A\\nB\",\"key\":\"" KEY "\"}", "bad_name"},
        {"{\"t\":\"new\",\"seed\":5}", "bad_message"},
        {"{\"t\":\"new\",\"seed\":\"18446744073709551616\"}", "bad_message"},
        {"{\"t\":\"join\"}", "bad_message"},
        {"{\"t\":\"act\",\"seq\":1.5,\"do\":\"wait\"}", "bad_message"},
        {"{\"t\":\"act\",\"seq\":1,\"do\":\"move\",\"dir\":\"up\"}", "bad_message"},
        {"{\"t\":\"act\",\"seq\":1,\"do\":\"explore\",\"steps\":17}", "bad_message"},
        {"{\"t\":\"look\",\"x\":2147483647,\"y\":0}", "bad_message"},
        {"{\"t\":\"scores\",\"limit\":1001}", "bad_message"},
        {"{\"t\":\"scores\",\"offset\":-1}", "bad_message"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct request request;
        struct request_fault fault;
        ck_assert_msg(!request_read(cases[i][0], strlen(cases[i][0]), &request, &fault), "%s",
                      cases[i][0]);
        ck_assert_str_eq(fault.code, cases[i][1]);
    }
}

START_TEST(unknown_fields_and_actions_are_no_fault)
{
    const char *line = "{\"t\":\"act\",\"seq\":1,\"do\":\"dance\",\"dir\":7,\"new\":{}}";
    struct request request;
    ck_assert(request_read(line, strlen(line), &request, &(struct request_fault){0}));
    ck_assert_int_eq(request.act.command.kind, COMMAND_UNKNOWN);
}

START_TEST(chat_is_counted_in_characters_once_clean)
{
    for (int length = CHAT_CHARACTERS_MAX; length <= CHAT_CHARACTERS_MAX + 1; length++) {
        struct buf line = {0};
        buf_add_text(&line, "{\"t\":\"say\",\"text\":\"\\u0000\\u001b\\u202e");
        for (int i = 0; i < length; i++)
            buf_add_text(&line, "🐭");
        buf_add_text(&line, "\"}");
        struct request request;
        struct request_fault fault;
        bool read = request_read(line.bytes, line.size, &request, &fault);
        ck_assert(length == CHAT_CHARACTERS_MAX ? read && strlen(request.text) == CHAT_BYTES - 1
                                                : !read && str_equal(fault.code, "too_long"));
        buf_free(&line);
    }
}

START_TEST(a_hostile_view_comes_out_harmless)
{
    const char *line = "{\"t\":\"view\",\"size\":7,\"you\":{\"x\":2000000000,\"hp\":\"many\","
                       "\"name\":\"\\u001b[2JAda\",\"state\":\"a state with a far longer name\"},"
                       "\"things\":[7,{\"x\":1},{\"id\":2,\"glyph\":\"\\u009b\"}],"
                       "\"events\":[{\"text\":\"\\u0007hi\",\"at\":[1e9,-1e9]}]}";
    struct reply reply;
    ck_assert(reply_read(line, strlen(line), &reply, NULL));
    const struct view_diff *view = &reply.view;
    ck_assert(view->you.x == MAP_SIDE_MAX + 1 && view->you.hp == 0 && view->size.width == 0);
    ck_assert_str_eq(view->you.name, "[2JAda");
    ck_assert_uint_eq(strlen(view->you.state), WORD_BYTES - 1);
    ck_assert(view->things.count == 1 && !*view->things.at[0].look.glyph);
    ck_assert(str_equal(view->events.at[0].text, "hi") && view->events.at[0].at.y == -1);
    reply_free(&reply);
}

START_TEST(a_replay_chunk_is_read_whole_or_not_at_all)
{
    const char *lines =
        "{\"t\":\"view\",\"full\":true}\n{\"t\":\"later\"}\n{\"t\":\"view\",\"cells\":\"B\"}\n";
    struct buf chunk = {0};
    frame_list frames = {0};
    buf_add_text(&chunk, lines);
    ck_assert(replay_chunk_read(&chunk, &frames, NULL) && frames.count == 2);
    ck_assert_str_eq(frames.at[1].cells.bytes, "B");
    replay_frames_free(&frames);
    buf_resize(&chunk, chunk.size - 2);
    ck_assert(!replay_chunk_read(&chunk, &frames, NULL) && frames.count == 0);
    buf_free(&chunk);
}

TEST_MAIN(every_message_of_version_1_keeps_its_form, wrong_requests_get_their_codes,
          unknown_fields_and_actions_are_no_fault, chat_is_counted_in_characters_once_clean,
          a_hostile_view_comes_out_harmless, a_replay_chunk_is_read_whole_or_not_at_all)
