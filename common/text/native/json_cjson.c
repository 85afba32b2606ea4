/* json.h and json_build.h on cJSON. A node is a cJSON, whose `valueint` holds its line. */
#include "common/text/json.h"

#include <cJSON.h>
#include <float.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/native/json_build.h"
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
    const char *end = walk->text + node->valueint;
    const char *at = walk->text + walk->offset;
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        walk->line++;
    walk->offset = (size_t)node->valueint;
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

struct json_node *json_parse(const char *text, size_t size, int depth_max, struct failure *failure)
{
    struct json_layout layout = {0};
    cJSON *root = NULL;
    if (json_syntax_check(text, size, depth_max, &layout, failure))
        root = build_tree(text, size, &layout, failure);
    VEC_FREE(&layout.starts);
    VEC_FREE(&layout.long_numbers);
    return (struct json_node *)root;
}

void json_free(struct json_node *root)
{
    cJSON_Delete((cJSON *)root);
}

static const cJSON *unwrap(const struct json_node *node)
{
    return (const cJSON *)node;
}

static const struct json_node *wrap(const cJSON *node)
{
    return (const struct json_node *)node;
}

enum json_type json_type(const struct json_node *node)
{
    switch (node ? unwrap(node)->type : cJSON_Invalid) {
    case cJSON_NULL:
        return JSON_NULL;
    case cJSON_False:
        return JSON_FALSE;
    case cJSON_True:
        return JSON_TRUE;
    case cJSON_Number:
        return JSON_NUMBER;
    case cJSON_String:
        return JSON_STRING;
    case cJSON_Array:
        return JSON_ARRAY;
    case cJSON_Object:
        return JSON_OBJECT;
    default:
        return JSON_MISSING;
    }
}

char *json_text(const struct json_node *node)
{
    return node ? unwrap(node)->valuestring : NULL;
}

double json_number(const struct json_node *node)
{
    return node ? unwrap(node)->valuedouble : 0;
}

const char *json_key(const struct json_node *node)
{
    return node ? unwrap(node)->string : NULL;
}

int json_line(const struct json_node *node)
{
    return unwrap(node)->valueint;
}

const struct json_node *json_first(const struct json_node *parent)
{
    return parent ? wrap(unwrap(parent)->child) : NULL;
}

const struct json_node *json_next(const struct json_node *node)
{
    return node ? wrap(unwrap(node)->next) : NULL;
}

const struct json_node *json_member(const struct json_node *object, const char *key)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    return wrap(cJSON_GetObjectItemCaseSensitive(unwrap(object), key));
}

struct json_node *json_new_object(void)
{
    cJSON *object = cJSON_CreateObject();
    if (!object)
        abort();
    return (struct json_node *)object;
}

void json_add(struct json_node *object, const char *key, struct json_node *value)
{
    if (!cJSON_AddItemToObject((cJSON *)object, key, (cJSON *)value))
        abort();
}

void json_add_text(struct json_node *object, const char *key, const char *text, int line)
{
    cJSON *member = cJSON_AddStringToObject((cJSON *)object, key, text);
    if (!member)
        abort();
    member->valueint = line;
}

void json_remove(struct json_node *object, const struct json_node *member)
{
    cJSON_Delete(cJSON_DetachItemViaPointer((cJSON *)object, (cJSON *)member));
}
