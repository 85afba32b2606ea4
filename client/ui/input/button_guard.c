#include "client/ui/input/button_guard.h"

enum { GUARD_MS = 400 };

void button_guard_note(struct button_guard *guard, const struct controls *controls, int page,
                       int64_t now_ms)
{
    bool is_same_page = page != 0 && page == guard->page;
    guard->page = page;
    for (int i = 0; i < BUTTONS_MAX; i++) {
        int code = controls->buttons[i].code;
        if (!is_same_page || code == 0)
            guard->until_ms[i] = 0;
        else if (code != guard->codes[i])
            guard->until_ms[i] = now_ms + GUARD_MS;
        guard->codes[i] = code;
    }
}

bool button_guard_ignores(const struct button_guard *guard, int code, int64_t now_ms)
{
    for (int i = 0; i < BUTTONS_MAX; i++)
        if (guard->codes[i] == code && now_ms < guard->until_ms[i])
            return true;
    return false;
}
