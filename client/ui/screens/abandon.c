/* Abandoning a saved run from the lobby: which one, and then what that will cost. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/panes/run_label.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/str.h"

enum { MENU_LABEL_COLUMNS = 37, MENU_FRAME_COLUMNS = 9 };

static void abandon(struct ui *ui, const struct menu_entry *entry)
{
    if (ui->offline)
        ui_tell(ui, INK_RED, "Not abandoned: the server is out of reach. Try again.");
    else
        ui_send(ui, &(struct request){.type = REQUEST_ABANDON, .run = entry->run});
}

static void confirm(struct ui *ui, const struct lobby_run *run)
{
    struct buf text = {0};
    buf_format(&text, "%s: your character gives up for good, and is scored as it stands.",
               run_label_of(ui, run, LINE_BYTES).text);
    if (run->party_size > 1)
        buf_add_text(&text, " Friends in it play on, and find your keys where you stood.");
    if (run->daily)
        buf_add_text(&text, " That day has no second attempt.");
    menu_confirm(ui, "Abandon this run?", buf_text(&text), "Yes, abandon it", abandon)->run =
        run->run;
    buf_free(&text);
}

/* The list may have changed while the menu was open. */
static void choose(struct ui *ui, const struct menu_entry *entry)
{
    VEC_EACH (const struct lobby_run, run, &ui->presence->lobby.runs)
        if (run->run == entry->run && run->yours)
            confirm(ui, run);
}

void abandon_open(struct ui *ui, int64_t selected)
{
    const struct lobby_run *own = NULL;
    int count = 0;
    VEC_EACH (const struct lobby_run, run, &ui->presence->lobby.runs) {
        count += run->yours;
        own = run->yours ? run : own;
    }
    if (count == 1)
        confirm(ui, own);
    if (count <= 1)
        return;
    int columns = int_min(MENU_LABEL_COLUMNS, ui->painted_size.width - MENU_FRAME_COLUMNS);
    struct menu *menu = menu_open(ui, "Abandon which run?", NULL);
    VEC_EACH (const struct lobby_run, run, &ui->presence->lobby.runs) {
        if (!run->yours)
            continue;
        menu_add(menu, CODE_NONE, run_label_of(ui, run, columns).text, choose)->run = run->run;
        if (run->run == selected)
            menu_select_last(menu);
    }
}
