/* common/text/json.h on the browser's JSON.parse(). The page walks the value that it gets, and
 * builds the tree here. It knows no lines, and of a repeated key it keeps the last. */
#include "common/text/json.h"

#include "client/browser/exports.h"
#include "common/base/mem.h"
#include "common/base/str.h"

struct json_node {
    enum json_type type;
    double number;
    char *text;
    char *key;
    struct json_node *first;
    struct json_node *last;
    struct json_node *next;
};

struct json_node *json_node_add(struct json_node *parent, char *key, enum json_type type,
                                double number, char *text)
{
    struct json_node *node = mem_alloc(1, sizeof *node);
    node->type = type;
    node->number = number;
    node->text = text;
    node->key = key;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

struct json_node *json_parse(const char *text, size_t size, int depth_max, struct failure *failure)
{
    struct json_node *root = page_json_parse(text, size, depth_max);
    if (!root)
        failure_set(failure, "it is not valid JSON; check its quotes, commas and brackets");
    return root;
}

void json_free(struct json_node *root)
{
    if (!root)
        return;
    for (struct json_node *child = root->first, *next; child; child = next) {
        next = child->next;
        json_free(child);
    }
    free(root->text);
    free(root->key);
    free(root);
}

enum json_type json_type(const struct json_node *node)
{
    return node ? node->type : JSON_MISSING;
}

char *json_text(const struct json_node *node)
{
    return node ? node->text : NULL;
}

double json_number(const struct json_node *node)
{
    return node ? node->number : 0;
}

const char *json_key(const struct json_node *node)
{
    return node ? node->key : NULL;
}

int json_line(const struct json_node *node)
{
    (void)node;
    return 1;
}

const struct json_node *json_first(const struct json_node *parent)
{
    return parent ? parent->first : NULL;
}

const struct json_node *json_next(const struct json_node *node)
{
    return node ? node->next : NULL;
}

const struct json_node *json_member(const struct json_node *object, const char *key)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    JSON_EACH (member, object) {
        if (str_equal(member->key, key))
            return member;
    }
    return NULL;
}
