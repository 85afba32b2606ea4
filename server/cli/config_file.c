#include "server/cli/config_file.h"

#include <ctype.h>

#include "common/base/str.h"
#include "common/os/path.h"
#include "common/text/json_field.h"
#include "common/text/native/text_file.h"

enum { KEYS_MAX = 56 };

struct reader {
    const struct json_node *object;
    char *folder;
    struct config *config;
    const struct option_def *rows[KEYS_MAX];
    const char *keys[KEYS_MAX];
    char key_texts[KEYS_MAX][CONFIG_KEY_BYTES];
    size_t count;
};

static void gather(struct reader *reader, const struct option_def *table)
{
    for (const struct option_def *row = table; row->name || row->include; row++) {
        if (row->include) {
            gather(reader, row->include);
            continue;
        }
        char *key = reader->key_texts[reader->count];
        reader->keys[reader->count] = key;
        reader->rows[reader->count++] = row;
        for (const char *letter = row->name; *letter; letter++)
            *key++ = (char)(*letter == '-' ? toupper((unsigned char)*++letter) : *letter);
    }
}

static const char *keep_text(struct reader *reader, const struct option_def *row, const char *text)
{
    bool is_path = str_equal(row->value_name, "DIR") || str_equal(row->value_name, "PATH") ||
                   str_equal(row->value_name, "FILE");
    const char *home = getenv("HOME");
    char *kept;
    if (is_path && home && strncmp(text, "~/", 2) == 0)
        kept = path_join(home, text + 2);
    else if (is_path && *text && *text != '/')
        kept = path_join(reader->folder, text);
    else
        kept = str_clone(text);
    *VEC_PUSH(&reader->config->texts) = kept;
    return kept;
}

static bool read_list(struct reader *reader, const struct option_def *row,
                      const struct json_node *member, struct failure *failure)
{
    bool is_array = json_is(member, JSON_ARRAY);
    for (const struct json_node *item = is_array ? json_first(member) : member; item;
         item = is_array ? json_next(item) : NULL) {
        if (!json_is(item, JSON_STRING))
            return FAIL(failure, "\"%s\" must be text in quotes, or a list of them",
                        json_key(member));
        *VEC_PUSH(row->list) = keep_text(reader, row, json_text(item));
    }
    return true;
}

static bool read_choice(const struct reader *reader, const struct option_def *row,
                        const struct json_node *member, struct failure *failure)
{
    size_t count = 0;
    while (row->choices[count])
        count++;
    int meant = str_find(row->choices, count, json_is(member, JSON_TRUE) ? "on" : "off");
    if (json_is_bool(member) && meant >= 0) {
        *row->number = meant;
        return true;
    }
    return json_get_choice(reader->object, json_key(member), JSON_LENIENT, row->choices, count,
                           row->number, failure);
}

static bool read_value(struct reader *reader, const struct option_def *row,
                       const struct json_node *member, struct failure *failure)
{
    const char *key = json_key(member);
    if (row->flag)
        return json_get_bool(reader->object, key, JSON_LENIENT, row->flag, failure);
    if (row->list)
        return read_list(reader, row, member, failure);
    if (row->choices)
        return read_choice(reader, row, member, failure);
    if (row->number)
        return json_get_int(reader->object, key, JSON_LENIENT, row->low, row->high, row->number,
                            failure);
    const char *text = "";
    if (!json_get_string(reader->object, key, JSON_LENIENT, &text, failure))
        return false;
    *row->text = keep_text(reader, row, text);
    return true;
}

static bool read_member(struct reader *reader, const struct json_node *member,
                        struct failure *failure)
{
    if (!json_check_key(member, reader->keys, reader->count, failure))
        return false;
    const struct option_def *row =
        reader->rows[str_find(reader->keys, reader->count, json_key(member))];
    if (json_is(member, JSON_NULL))
        return true;
    if (!read_value(reader, row, member, failure))
        return false;
    struct config_origin *origin = VEC_PUSH(&reader->config->origins);
    *origin = (struct config_origin){.row = row,
                                     .flag = row->name,
                                     .line = json_line(member),
                                     .text = row->text ? *row->text : NULL,
                                     .number = row->number ? *row->number : 0};
    STR_COPY(origin->key, json_key(member));
    return true;
}

bool config_file_read(const char *path, const struct option_def *options, struct config *config,
                      struct failure *failure)
{
    struct json_node *object = json_read_file(path, failure);
    if (!object)
        return false;
    struct reader reader = {.object = object, .folder = path_parent(path), .config = config};
    config->file = path;
    gather(&reader, options);
    bool is_read = json_is(object, JSON_OBJECT) ||
                   FAIL(failure, "%s: settings are one object, such as {\"port\": 7313}", path);
    for (const struct json_node *member = json_first(object); is_read && member;
         member = json_next(member)) {
        is_read = read_member(&reader, member, failure);
        if (!is_read)
            failure_prefix(failure, "%s: line %d", path, json_line(member));
    }
    free(reader.folder);
    json_free(object);
    return is_read;
}

void config_file_forget_overridden(struct config *config)
{
    for (size_t i = config->origins.count; i-- > 0;) {
        struct config_origin *origin = &config->origins.at[i];
        const struct option_def *row = origin->row;
        origin->row = NULL;
        if ((row->text && *row->text != origin->text) ||
            (row->number && *row->number != origin->number)) {
            buf_format(&config->overridden, "%s%s", config->overridden.size ? ", " : "",
                       origin->key);
            VEC_REMOVE(&config->origins, i);
        }
    }
}

void config_file_list_values(const struct option_def *options, struct config *config)
{
    struct reader reader = {0};
    gather(&reader, options);
    for (size_t i = 0; i < reader.count; i++) {
        const struct option_def *row = reader.rows[i];
        struct buf text = {0};
        if (row->list)
            VEC_EACH (const char *, item, row->list)
                buf_format(&text, "%s\n", *item);
        else if (row->text)
            buf_add_text(&text, *row->text ? *row->text : "");
        else
            buf_add_int(&text, row->flag ? *row->flag : *row->number);
        struct config_value *value = VEC_PUSH(&config->values);
        STR_COPY(value->key, reader.keys[i]);
        value->text = *VEC_PUSH(&config->texts) = buf_take(&text);
    }
}

const struct config_origin *config_file_origin(const struct config *config, const char *text)
{
    if (strncmp(text, "--", 2) != 0)
        return NULL;
    size_t length = strspn(text + 2, "abcdefghijklmnopqrstuvwxyz-");
    VEC_EACH (const struct config_origin, origin, &config->origins)
        if (strlen(origin->flag) == length && strncmp(origin->flag, text + 2, length) == 0)
            return origin;
    return NULL;
}

void config_name_settings(const struct config *config, const char *text, struct buf *out)
{
    for (const char *at = text; *at;) {
        const struct config_origin *origin =
            at == text || at[-1] == ' ' ? config_file_origin(config, at) : NULL;
        if (origin) {
            buf_format(out, "\"%s\" (%s, line %d)", origin->key, config->file, origin->line);
            at += strlen("--") + strlen(origin->flag);
        } else {
            buf_add_char(out, *at++);
        }
    }
}

int config_report(const struct config *config, const char *program, const struct failure *failure)
{
    struct buf text = {0};
    config_name_settings(config, failure->text, &text);
    struct failure named;
    failure_set(&named, "%s", buf_text(&text));
    buf_free(&text);
    return failure_report(program, &named);
}
