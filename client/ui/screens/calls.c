/* Saying a call (common/model/call.h): with its own key, or from a menu of them all. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/dialogs/prompt.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"
#include "common/model/call.h"

static void say(struct ui *ui, enum call call)
{
    struct request request = {.type = REQUEST_SAY};
    STR_COPY(request.text, call_defs[call].text);
    ui_send(ui, &request);
}

static void choose(struct ui *ui, const struct menu_entry *entry)
{
    if (entry->value < CALL_COUNT)
        say(ui, (enum call)entry->value);
    else
        prompt_open_chat(ui);
}

static void open_menu(struct ui *ui)
{
    struct menu *menu = menu_open(ui, "Call out", NULL);
    for (int call = 0; call < CALL_COUNT; call++)
        menu_add(menu, CODE_NONE, call_defs[call].text, choose)->value = call;
    menu_add(menu, 't', "Talk", choose)->value = CALL_COUNT;
}

bool calls_take_action(struct ui *ui, enum action action)
{
    if (action == ACTION_CALLS)
        open_menu(ui);
    else if (action == ACTION_HOLD_ON)
        say(ui, CALL_HOLD_ON);
    else if (action == ACTION_GO_ON)
        say(ui, CALL_GO_ON);
    else if (action == ACTION_COME_HERE)
        say(ui, CALL_COME_HERE);
    else if (action == ACTION_CALL_HELP)
        say(ui, CALL_HELP);
    else
        return false;
    return true;
}
