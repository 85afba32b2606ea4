#include "client/ui/settings_keys.h"

#include "common/base/str.h"
#include "common/text/json_field.h"

struct rebinding {
    struct bindings *bindings;
    bool listed[ACTION_COUNT]; /* In the file, so far. */
};

static bool is_taken_by_terminal(int code)
{
    static const char letters[] = "CHJQSZ";
    return code > CODE_NONE && code < ' ' && strchr(letters, 'A' + code - 1);
}

static bool bind_key(struct rebinding *rebinding, enum action action, const struct json_node *key,
                     struct failure *failure)
{
    const char *name = action_defs[action].name;
    int64_t digit;
    int code = CODE_NONE;
    if (json_is(key, JSON_STRING))
        code = key_named(json_text(key));
    else if (json_to_int64(key, JSON_OPTIONAL, &digit) && digit >= 0 && digit <= 9)
        code = '0' + (int)digit;
    else
        return FAIL(failure, "\"%s\" must be a key or a list of keys, such as [\"x\", \"F2\"]",
                    name);

    if (code == CODE_NONE)
        return FAIL(failure,
                    "\"%s\": \"%s\" is no key; write one character, or a name such as Tab, Space, "
                    "Up, PgDn, F2 or Ctrl-A",
                    name, json_text(key));
    if (is_taken_by_terminal(code))
        return FAIL(failure, "\"%s\": the terminal keeps %s for itself; choose another key", name,
                    key_label(code).text);

    enum place place = action_defs[action].place;
    enum action owner = bindings_find(rebinding->bindings, place, code);
    if (owner != ACTION_NONE && owner != action && rebinding->listed[owner] &&
        action_defs[owner].place == place)
        return FAIL(failure, "\"%s\" is given to both \"%s\" and \"%s\"; keep one",
                    key_label(code).text, action_defs[owner].name, name);
    return bindings_add(rebinding->bindings, action, code) ||
           FAIL(failure, "\"%s\" has more than %d keys; remove some", name, BINDING_KEYS_MAX);
}

static bool bind_action(struct rebinding *rebinding, const struct json_node *member,
                        struct failure *failure)
{
    const char *names[ACTION_COUNT];
    for (int i = 0; i < ACTION_COUNT; i++)
        names[i] = action_defs[i].name;
    if (!json_check_key(member, names, ACTION_COUNT, failure))
        return false;
    if (json_is(member, JSON_NULL))
        return true;

    enum action action = (enum action)str_find(names, ACTION_COUNT, json_key(member));
    bindings_clear(rebinding->bindings, action);
    rebinding->listed[action] = true;
    if (!json_is(member, JSON_ARRAY))
        return bind_key(rebinding, action, member, failure);
    JSON_EACH (key, member) {
        if (!bind_key(rebinding, action, key, failure))
            return false;
    }
    return true;
}

bool settings_keys_read(const struct json_node *keys, struct bindings *bindings,
                        struct failure *failure)
{
    if (!keys)
        return true;
    if (!json_is(keys, JSON_OBJECT))
        return FAIL(
            failure,
            "line %d: \"keys\" must be an object, such as {\"explore\": \"e\"}; for a whole "
            "layout, set \"preset\"",
            json_line(keys));

    struct rebinding rebinding = {.bindings = bindings};
    JSON_EACH (member, keys) {
        if (!bind_action(&rebinding, member, failure)) {
            failure_prefix(failure, "line %d", json_line(member));
            return false;
        }
    }
    /* Without these there would be screens with no way out. */
    static const enum action needed[] = {ACTION_CONFIRM, ACTION_BACK};
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        if (bindings->keys[needed[i]][0] == CODE_NONE)
            return FAIL(failure, "line %d: \"%s\" is left without a key; give it one",
                        json_line(keys), action_defs[needed[i]].name);
    }
    return true;
}
