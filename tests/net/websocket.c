/* WebSocket frames and HTTP heads, as bytes. */
#include "common/net/transports/websocket_frames.h"

#include "common/base/str.h"
#include "common/net/transports/http_head.h"
#include "tests/support/suite.h"

/* One byte at a time, so that every place to be cut at is tried. */
static struct websocket_input read_all(enum websocket_role role, const char *bytes, size_t size)
{
    struct websocket_reader reader = {.role = role};
    struct websocket_input input = {0};
    for (size_t i = 0; i < size && !input.fault; i++)
        websocket_read(&reader, bytes + i, 1, &input);
    return input;
}

#define READ_ALL(role, literal) read_all((role), (literal), sizeof(literal) - 1)

START_TEST(the_examples_of_the_standard_are_read)
{
    struct websocket_input input =
        READ_ALL(WEBSOCKET_SERVER, "\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58"
                                   "\x89\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58");
    ck_assert_str_eq(input.data.bytes, "Hello");
    ck_assert_str_eq(input.pong.bytes, "\x8a\x05Hello");
    websocket_input_free(&input);

    input = READ_ALL(WEBSOCKET_CLIENT, "\x01\x03Hel\x8a\x01!\x80\x02lo\x88\x00\x81\x01x");
    ck_assert_str_eq(input.data.bytes, "Hello");
    ck_assert(input.is_closed && !input.fault && !input.pong.size);
    websocket_input_free(&input);
}

START_TEST(a_frame_of_each_length_reads_back)
{
    static const size_t sizes[][2] = {{0, 2}, {125, 2}, {126, 4}, {65535, 4}, {65536, 10}};
    char *payload = mem_alloc(1, 65536);
    for (size_t i = 0; i < 65536; i++)
        payload[i] = (char)(i % 251);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        size_t size = sizes[i / 2][0];
        bool is_client = i % 2;
        struct buf frame = {0};
        websocket_write(&frame, is_client ? WEBSOCKET_CLIENT : WEBSOCKET_SERVER, WEBSOCKET_BINARY,
                        payload, size);
        ck_assert_uint_eq(frame.size, sizes[i / 2][1] + (is_client ? 4 : 0) + size);
        struct websocket_input input =
            read_all(is_client ? WEBSOCKET_SERVER : WEBSOCKET_CLIENT, frame.bytes, frame.size);
        ck_assert(input.data.size == size && memcmp(buf_text(&input.data), payload, size) == 0);
        websocket_input_free(&input);
        buf_free(&frame);
    }
    free(payload);
}

START_TEST(a_bad_frame_is_a_fault)
{
    static const char *const cases[][2] = {
        {"\xc1\x01x", "unknown"},         {"\x83\x01x", "unknown"},
        {"\x8b\x01x", "unknown"},         {"\x81\x81mask", "masked"},
        {"\x89\x7e\x01\x01", "too long"}, {"\x09\x01x", "too long"},
        {"\x80\x01x", "out of order"},    {"\x01\x01x\x81\x01y", "out of order"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct websocket_input input = read_all(WEBSOCKET_CLIENT, cases[i][0], strlen(cases[i][0]));
        ck_assert_msg(input.fault && strstr(input.fault, cases[i][1]), "case %zu", i);
        websocket_input_free(&input);
    }
}

START_TEST(a_head_is_cut_into_its_fields)
{
    char bytes[] = "HTTP/1.1 101 Switching Protocols\r\nA: one \r\nb:x, Two;q=1 ,no;q=0.0\n"
                   "a:\t2\r\nEmpty:\r\n\r\nbody";
    size_t size = http_head_size(bytes, strlen(bytes));
    ck_assert_str_eq(bytes + size, "body");
    ck_assert_uint_eq(http_head_size(bytes, size - 1), 0);
    struct http_head head;
    ck_assert(http_head_parse(bytes, size, &head));
    ck_assert_str_eq(head.words[1], "101");
    ck_assert_str_eq(head.words[2], "Switching Protocols");
    ck_assert_str_eq(http_head_field(&head, "A"), "2");
    ck_assert_str_eq(http_head_field(&head, "empty"), "");
    ck_assert_ptr_null(http_head_field(&head, "c"));
    ck_assert(http_head_lists(&head, "a", "one") && http_head_lists(&head, "b", "two"));
    ck_assert(!http_head_lists(&head, "b", "no") && !http_head_lists(&head, "b", "tw"));
}

START_TEST(a_head_that_could_be_read_two_ways_is_refused)
{
    static const char *const fields[] = {"a : b", "a: b\r\n c", ": b",
                                         "a",     "a: b\rc: d", " \r\na: b"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char bytes[100];
        STR_FORMAT(bytes, "GET / HTTP/1.1\r\n%s\r\n\r\n", fields[i]);
        ck_assert_msg(!http_head_parse(bytes, strlen(bytes), &(struct http_head){0}), "%zu", i);
    }
}

TEST_MAIN(the_examples_of_the_standard_are_read, a_frame_of_each_length_reads_back,
          a_bad_frame_is_a_fault, a_head_is_cut_into_its_fields,
          a_head_that_could_be_read_two_ways_is_refused)
