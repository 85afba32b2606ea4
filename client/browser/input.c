/* The page's keys, clicks and text as the ui's keys. They come by name, so that no code is written
 * down twice. */
#include "client/browser/client.h"
#include "client/ui/input/key.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/base/vec.h"
#include "common/text/utf8.h"

/* Those that have no name in the settings, since no action can have them. */
static const struct {
    const char *name;
    int code;
} unbindable[] = {
    {"WordLeft", CODE_WORD_LEFT},
    {"WordRight", CODE_WORD_RIGHT},
    {"WordBackspace", CODE_WORD_BACKSPACE},
    {"WordDelete", CODE_WORD_DELETE},
    {"Click", CODE_CLICK},
    {"RightClick", CODE_RIGHT_CLICK},
    {"WheelUp", CODE_WHEEL_UP},
    {"WheelDown", CODE_WHEEL_DOWN},
    {"WheelLeft", CODE_WHEEL_LEFT},
    {"WheelRight", CODE_WHEEL_RIGHT},
    {"Hover", CODE_HOVER},
};

int client_key_code(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(unbindable); i++) {
        if (str_equal(unbindable[i].name, name))
            return unbindable[i].code;
    }
    return key_named(name);
}

void client_key(struct client *client, int code, int x, int y, bool is_low)
{
    if (code != CODE_NONE)
        core_keys(client->core, &(struct key){.code = code, .at = {x, y}, .is_low = is_low}, 1);
}

void client_set_touch(struct client *client, bool touch)
{
    core_set_touch(client->core, touch);
}

void client_type(struct client *client, const char *text, bool pasted)
{
    VEC(struct key) keys = {0};
    int32_t character;
    for (size_t size; *text && (size = utf8_decode(text, UTF8_BYTES_MAX, &character));
         text += size) {
        /* A terminal sends a pasted line feed as Enter. */
        int code = character == '\n' ? CODE_ENTER : character;
        *VEC_PUSH(&keys) = (struct key){.code = code, .pasted = pasted};
    }
    if (keys.count)
        core_keys(client->core, keys.at, keys.count);
    VEC_FREE(&keys);
}
