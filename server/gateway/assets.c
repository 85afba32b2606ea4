#include "server/gateway/assets.h"

#include <uv.h>
#include <zlib.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/base/vec.h"
#include "common/net/crypto.h"

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, MEMORY_LEVEL = 8, TAG_DIGEST_BYTES = 12 };

struct assets {
    VEC(struct asset) all;
    uv_thread_t thread;
    bool has_thread; /* Until it is joined, the tags and the gzipped copies are its own. */
};

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
        {".webmanifest", "application/manifest+json"},
    };
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(types); i++)
        if (str_equal(dot, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static void gzip(const struct embedded_file *file, struct buf *out)
{
    z_stream stream = {.next_in = (Bytef *)file->bytes, .avail_in = (uInt)file->size};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    stream.avail_out = (uInt)deflateBound(&stream, file->size);
    stream.next_out = (Bytef *)buf_reserve(out, stream.avail_out);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort();
    buf_resize(out, stream.total_out);
    deflateEnd(&stream);
}

static void prepare_all(void *argument)
{
    struct assets *assets = argument;
    VEC_EACH (struct asset, asset, &assets->all) {
        char hex[2 * TAG_DIGEST_BYTES + 1];
        crypto_to_hex(crypto_digest(asset->file->bytes, asset->file->size).bytes, TAG_DIGEST_BYTES,
                      hex);
        /* Weak, since the plain and the gzipped file share it. */
        STR_FORMAT(asset->tag, "W/\"%s\"", hex);
        gzip(asset->file, &asset->gzipped);
    }
}

struct assets *assets_new(const struct embedded_file *files)
{
    struct assets *assets = mem_alloc(1, sizeof *assets);
    for (; files->name; files++)
        *VEC_PUSH(&assets->all) = (struct asset){.file = files, .type = type_of(files->name)};
    assets->has_thread = uv_thread_create(&assets->thread, prepare_all, assets) == 0;
    if (!assets->has_thread)
        prepare_all(assets);
    return assets;
}

static void wait_until_prepared(struct assets *assets)
{
    if (assets->has_thread)
        uv_thread_join(&assets->thread);
    assets->has_thread = false;
}

void assets_free(struct assets *assets)
{
    wait_until_prepared(assets);
    VEC_EACH (struct asset, asset, &assets->all)
        buf_free(&asset->gzipped);
    VEC_FREE(&assets->all);
    free(assets);
}

size_t assets_count(const struct assets *assets)
{
    return assets->all.count;
}

const struct asset *assets_find(struct assets *assets, const char *name)
{
    wait_until_prepared(assets);
    VEC_EACH (const struct asset, asset, &assets->all)
        if (str_equal(asset->file->name, name))
            return asset;
    return NULL;
}
