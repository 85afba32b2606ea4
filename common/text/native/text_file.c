#include "common/text/native/text_file.h"

#include "common/os/file.h"
#include "common/text/decode.h"

bool decode_file(const char *path, struct buf *text, struct failure *failure)
{
    struct buf bytes = {0};
    bool decoded = file_read(path, FILE_BYTES_MAX, &bytes, failure);
    if (decoded && !decode_text(buf_text(&bytes), bytes.size, text, failure)) {
        failure_prefix(failure, "%s", path);
        decoded = false;
    }
    buf_free(&bytes);
    return decoded;
}

struct json_node *json_parse_saved(const char *bytes, size_t size, struct failure *failure)
{
    struct buf text = {0};
    struct json_node *root = NULL;
    if (decode_text(bytes, size, &text, failure))
        root = json_parse(buf_text(&text), text.size, JSON_FILE_DEPTH_MAX, failure);
    buf_free(&text);
    return root;
}

struct json_node *json_read_file(const char *path, struct failure *failure)
{
    struct buf bytes = {0};
    struct json_node *root = NULL;
    if (file_read(path, FILE_BYTES_MAX, &bytes, failure)) {
        root = json_parse_saved(buf_text(&bytes), bytes.size, failure);
        if (!root)
            failure_prefix(failure, "%s", path);
    }
    buf_free(&bytes);
    return root;
}
