#include "common/text/json.h"

#include <float.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/file.h"
#include "common/text/decode.h"
#include "common/text/native/json_syntax.h"

/* With more keys than this, sorting beats comparing every pair. */
enum { FEW_KEYS = 16 };
enum { DOUBLE_BYTES = 32 };

/* A walk of the tree in the order of the text. */
struct walk {
    const char *text;
    size_t offset;
    int line;
};

static int compare_keys(const void *a, const void *b)
{
    const cJSON *first = *(const cJSON *const *)a;
    const cJSON *second = *(const cJSON *const *)b;
    int order = strcmp(first->string, second->string);
    return order ? order : first->valueint - second->valueint;
}

static const cJSON *repeat_by_sorting(const cJSON *object, size_t count)
{
    const cJSON **members = mem_alloc(count, sizeof(const cJSON *));
    size_t filled = 0;
    for (const cJSON *member = object->child; member; member = member->next)
        members[filled++] = member;
    qsort(members, count, sizeof(const cJSON *), compare_keys);
    const cJSON *repeat = NULL;
    for (size_t i = 1; i < filled && !repeat; i++)
        if (str_equal(members[i - 1]->string, members[i]->string))
            repeat = members[i];
    free(members);
    return repeat;
}

/* A member whose key an earlier one has, or null. */
static const cJSON *find_repeat(const cJSON *object)
{
    size_t count = (size_t)cJSON_GetArraySize(object);
    if (count > FEW_KEYS)
        return repeat_by_sorting(object, count);
    for (const cJSON *later = object->child; later; later = later->next)
        for (const cJSON *earlier = object->child; earlier != later; earlier = earlier->next)
            if (str_equal(earlier->string, later->string))
                return later;
    return NULL;
}

/* Leaves each node's offset in its `valueint`, and returns any member with a repeated key. */
static const cJSON *note_offsets(cJSON *node, const uint32_t **next_start)
{
    node->valueint = (int)*(*next_start)++;
    for (cJSON *child = node->child; child; child = child->next) {
        const cJSON *repeat = note_offsets(child, next_start);
        if (repeat)
            return repeat;
    }
    return cJSON_IsObject(node) ? find_repeat(node) : NULL;
}

static void offsets_to_lines(cJSON *node, struct walk *walk)
{
    for (; walk->offset < (size_t)node->valueint; walk->offset++)
        walk->line += walk->text[walk->offset] == '\n';
    node->valueint = walk->line;
    for (cJSON *child = node->child; child; child = child->next)
        offsets_to_lines(child, walk);
}

/* Writes the nearest double over a number, and spaces over the rest of its digits. */
static void shorten_number(char *number)
{
    char *end = NULL;
    double value = strtod(number, &end);
    char digits[DOUBLE_BYTES];
    STR_FORMAT(digits, "%.17g", value > DBL_MAX ? DBL_MAX : value < -DBL_MAX ? -DBL_MAX : value);
    memset(number, ' ', (size_t)(end - number));
    for (size_t i = 0; digits[i]; i++)
        number[i] = digits[i];
}

static cJSON *parse_checked(const char *text, size_t size, const struct json_layout *layout)
{
    if (!layout->long_numbers.count)
        return cJSON_ParseWithLength(text, size);
    struct buf copy = {0};
    buf_add(&copy, text, size);
    VEC_EACH (const uint32_t, offset, &layout->long_numbers)
        shorten_number(copy.bytes + *offset);
    cJSON *root = cJSON_ParseWithLength(copy.bytes, size);
    buf_free(&copy);
    return root;
}

static cJSON *build_tree(const char *text, size_t size, const struct json_layout *layout,
                         struct failure *failure)
{
    const uint32_t *starts = layout->starts.at;
    cJSON *root = parse_checked(text, size, layout);
    /* The syntax has been checked, so only memory can have run out. */
    if (!root)
        abort();
    const cJSON *repeat = note_offsets(root, &starts);
    if (repeat) {
        failure_set(failure, "\"%.60s\" is given twice; remove one", repeat->string);
        json_syntax_place(text, (size_t)repeat->valueint, failure);
        cJSON_Delete(root);
        return NULL;
    }
    offsets_to_lines(root, &(struct walk){.text = text, .line = 1});
    return root;
}

cJSON *json_parse(const char *text, size_t size, int depth_max, struct failure *failure)
{
    struct json_layout layout = {0};
    cJSON *root = NULL;
    if (json_syntax_check(text, size, depth_max, &layout, failure))
        root = build_tree(text, size, &layout, failure);
    VEC_FREE(&layout.starts);
    VEC_FREE(&layout.long_numbers);
    return root;
}

cJSON *json_parse_saved(const char *bytes, size_t size, struct failure *failure)
{
    struct buf text = {0};
    cJSON *root = NULL;
    if (decode_text(bytes, size, &text, failure))
        root = json_parse(buf_text(&text), text.size, JSON_FILE_DEPTH_MAX, failure);
    buf_free(&text);
    return root;
}

cJSON *json_read_file(const char *path, struct failure *failure)
{
    struct buf bytes = {0};
    cJSON *root = NULL;
    if (file_read(path, FILE_BYTES_MAX, &bytes, failure)) {
        root = json_parse_saved(buf_text(&bytes), bytes.size, failure);
        if (!root)
            failure_prefix(failure, "%s", path);
    }
    buf_free(&bytes);
    return root;
}

int json_line(const cJSON *node)
{
    return node->valueint;
}
