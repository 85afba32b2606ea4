/* inflate.h on zlib. */
#include "common/text/native/inflate.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { STEP_BYTES = 64 << 10, GZIP_WBITS = MAX_WBITS + 16 };

static bool inflate_with(int window_bits, const struct buf *deflated, size_t size_max,
                         struct buf *bytes)
{
    z_stream stream = {.next_in = (const Bytef *)deflated->bytes, .avail_in = (uInt)deflated->size};
    int status = inflateInit2(&stream, window_bits);
    while (status == Z_OK && bytes->size <= size_max) {
        stream.next_out = (Bytef *)buf_reserve(bytes, STEP_BYTES);
        stream.avail_out = STEP_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        buf_resize(bytes, stream.total_out);
    }
    inflateEnd(&stream);
    /* A lack of memory must not pass for damage. */
    if (status == Z_MEM_ERROR)
        abort();
    bool is_whole = status == Z_STREAM_END && bytes->size <= size_max;
    if (!is_whole)
        buf_free(bytes);
    return is_whole;
}

bool inflate_bytes(const struct buf *deflated, size_t size_max, struct buf *bytes)
{
    return inflate_with(MAX_WBITS, deflated, size_max, bytes);
}

bool inflate_gzip(const struct buf *deflated, size_t size_max, struct buf *bytes)
{
    return inflate_with(GZIP_WBITS, deflated, size_max, bytes);
}
