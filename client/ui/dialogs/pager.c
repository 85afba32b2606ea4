#include "client/ui/dialogs/pager.h"

#include "client/ui/panes/key_hints.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"

enum { WHEEL_ROWS = 3, FAR_ROWS = 1000000 };

struct pager {
    const struct pager_text *text;
    int scroll; /* Rows from the start, or with `from_end` from the end. */
    int page_rows;
};

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct pager *pager = state;
    struct rect area = rect_inset(canvas_area(canvas), 1, 1);
    struct pen pen = pen_in(canvas, (struct rect){.width = area.width});
    pager->text->write(ui, &pen);
    int hidden = int_max(0, pen.y - area.height);
    pager->scroll = int_clamp(pager->scroll, 0, hidden);
    pager->page_rows = area.height - 1;
    int top = pager->text->from_end ? hidden - pager->scroll : pager->scroll;

    pen = pen_in(canvas, area);
    pen.y = -top;
    pager->text->write(ui, &pen);

    struct rect bar = {0, 0, canvas->size.width, 1};
    canvas_fill(canvas, bar, WASH_TRACK);
    pen = pen_in(canvas, rect_inset(bar, 1, 0));
    pen_text(&pen, STYLE_TITLE, pager->text->title);
    pen_right(&pen, INK_GREY, top < hidden ? "more below" : top > 0 ? "more above" : "");
    KEY_HINTS(ui, canvas, {ACTION_MOVE, hidden > 0 ? "scroll" : NULL}, {ACTION_BACK, "back"});
    key_hints_advise(ui, canvas, hidden > 0 ? "Drag to scroll." : "");
}

/* Toward the end of the text. */
static int rows_moved(const struct pager *pager, const struct key *key, enum action action,
                      int wheel_rows)
{
    switch (key->code) {
    case CODE_PAGE_UP:
        return -pager->page_rows;
    case CODE_PAGE_DOWN:
    case ' ':
        return pager->page_rows;
    case CODE_WHEEL_UP:
        return -wheel_rows;
    case CODE_WHEEL_DOWN:
        return wheel_rows;
    case CODE_HOME:
        return -FAR_ROWS;
    case CODE_END:
        return FAR_ROWS;
    default:
        return dir_offsets[action_dir(action)].y;
    }
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct pager *pager = state;
    int rows = rows_moved(pager, key, action, ui->touch ? 1 : WHEEL_ROWS);
    pager->scroll = int_clamp(pager->scroll + (pager->text->from_end ? -rows : rows), 0, FAR_ROWS);
    if (rows == 0 && (action == ACTION_BACK || action == ACTION_CONFIRM || action == ACTION_MENU ||
                      action == pager->text->toggle))
        screen_close(ui, pager);
}

void pager_open(struct ui *ui, const struct pager_text *text)
{
    static const struct screen screen = {
        .state_bytes = sizeof(struct pager), .paint = paint, .key = take_key};
    struct pager *pager = screen_open(ui, &screen);
    pager->text = text;
}
