/* Base 64 and inflating. */
#include <zlib.h>

#include "common/text/base64.h"
#include "common/text/native/inflate.h"
#include "tests/support/suite.h"

START_TEST(base64_goes_both_ways_at_each_padding)
{
    const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v"};
    for (size_t size = 0; size < COUNT_OF(encoded); size++) {
        struct buf bytes = {0};
        struct buf text = {0};
        buf_add(&bytes, "foo", size);
        base64_encode(&bytes, &text);
        ck_assert_str_eq(buf_text(&text), encoded[size]);
        base64_decode(buf_text(&text), &bytes);
        base64_decode("no!=", &bytes);
        ck_assert(bytes.size == 2 * size && memcmp(buf_text(&bytes) + size, "foo", size) == 0);
        buf_free(&bytes);
        buf_free(&text);
    }
}

START_TEST(a_stream_inflates_whole_and_within_its_limit_or_not_at_all)
{
    enum { SIZE = 200000 };
    static const Bytef zeros[SIZE];
    struct buf deflated = {0};
    uLongf size = compressBound(SIZE);
    ck_assert_int_eq(compress((Bytef *)buf_reserve(&deflated, size), &size, zeros, SIZE), Z_OK);
    buf_resize(&deflated, size);

    struct buf bytes = {0};
    ck_assert(inflate_bytes(&deflated, SIZE, &bytes) && bytes.size == SIZE);
    buf_free(&bytes);
    ck_assert(!inflate_bytes(&deflated, SIZE - 1, &bytes) && !bytes.size);
    buf_resize(&deflated, size - 1);
    ck_assert(!inflate_bytes(&deflated, SIZE, &bytes) && !bytes.size);
    buf_free(&deflated);
}

TEST_MAIN(base64_goes_both_ways_at_each_padding,
          a_stream_inflates_whole_and_within_its_limit_or_not_at_all)
