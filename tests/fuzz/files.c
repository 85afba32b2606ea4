/* Files that people write. */
#include <stdio.h>

#include "client/tty/settings_file.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/json.h"
#include "common/text/name.h"
#include "common/text/native/text_file.h"
#include "common/text/utf8.h"
#include "server/cli/config.h"
#include "server/store/transfer/highscores.h"
#include "server/store/transfer/transfer.h"
#include "tests/fuzz/targets.h"

/* For the readers that take a path. */
static void as_file(const struct buf *input, void (*read)(const char *path))
{
    FILE *file = tmpfile();
    assert(file);
    fwrite(input->bytes, 1, input->size, file);
    rewind(file);
    char path[32];
    STR_FORMAT(path, "/dev/fd/%d", fileno(file));
    read(path);
    fclose(file);
}

void fuzz_json(const struct buf *input)
{
    struct failure failure;
    json_free(json_parse_saved(input->bytes, input->size, &failure));

    if (name_check(input->bytes, &failure))
        assert(strlen(input->bytes) < NAME_BYTES);
    char *text = name_key(input->bytes);
    utf8_clean(text);
    utf8_trim(text);
    assert(utf8_valid_size(text, strlen(text)) == strlen(text));
    free(text);
}

static void read_highscores(const char *path)
{
    struct buf rows = {0};
    if (store_read_highscores(path, &rows, &(struct failure){0})) {
        for (const char *at = buf_text(&rows); *at;) {
            bool sound = highscores_next_row(&at, &(struct import_row){0});
            assert(sound);
        }
    }
    buf_free(&rows);
}

void fuzz_highscores(const struct buf *input)
{
    as_file(input, read_highscores);
}

static void read_settings(const char *path)
{
    struct failure failure;
    struct settings settings;
    settings_file_read(&settings, path, &failure);
    struct config config;
    config_from_file(&config, path, "state", false, &failure);
    config_free(&config);
}

void fuzz_settings(const struct buf *input)
{
    as_file(input, read_settings);
}

static void reload(const char *path)
{
    char *plain[] = {"mischief-server", "--state", "state", NULL};
    char *flagged[] = {"mischief-server", "--name", "Flagged", "--config", (char *)path, NULL};
    struct config before;
    struct config after;
    struct failure failure;
    bool has_started = config_read_again(&before, COUNT_OF(plain) - 1, plain, &failure);
    assert(has_started);
    if (config_read_again(&after, COUNT_OF(flagged) - 1, flagged, &failure)) {
        /* A reload compares the two lists place by place. */
        assert(after.values.count == before.values.count);
        for (size_t i = 0; i < after.values.count; i++)
            assert(str_equal(after.values.at[i].key, before.values.at[i].key));
        assert(str_equal(after.host.name, "Flagged"));
    } else {
        struct buf problem = {0};
        config_name_settings(&after, failure.text, &problem);
        assert(problem.size > 0);
        buf_free(&problem);
    }
    config_free(&before);
    config_free(&after);
}

void fuzz_reload(const struct buf *input)
{
    as_file(input, reload);
}
