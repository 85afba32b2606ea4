#include "client/ui/state/description.h"

#include "client/ui/state/context.h"

enum { REFRESH_MS = 150 };

static bool is_same_query(struct look_query a, struct look_query b)
{
    return a.item == b.item && pos_equal(a.at, b.at) && a.aim == b.aim &&
           a.aimed_item == b.aimed_item;
}

static void ask(struct ui *ui)
{
    ui->description->asking = true;
    ui->description->stale = false;
    ui->description->asked_ms = ui->now_ms;
    ui_send(ui, &(struct request){.type = REQUEST_LOOK, .look = ui->description->wanted});
}

void description_want(struct ui *ui, struct look_query query)
{
    struct description *description = ui->description;
    /* Words can stand until the next come. Marks on the map are of a scene that may have gone. */
    if (!is_same_query(query, description->wanted) ||
        (description->answer.marks[0] && description->revision != ui->live.revision) ||
        (query.aim && description->turn != ui->live.view.you.turn))
        description->answered = false;
    description->turn = ui->live.view.you.turn;
    description->wanted = query;
    if (ui->replayed || ui->offline)
        description->answered = false;
    else if (description->asking)
        description->stale = true;
    else
        ask(ui);
}

void description_refresh(struct ui *ui)
{
    struct description *description = ui->description;
    if (ui->replayed || ui->offline || description->asking ||
        description->revision == ui->live.revision)
        return;
    if (description->turn != ui->live.view.you.turn) {
        description_want(ui, description->wanted);
        ui->dirty = true;
    } else if (ui->now_ms < description->asked_ms + REFRESH_MS) {
        ui_wake_at(ui, description->asked_ms + REFRESH_MS);
    } else {
        ask(ui);
    }
}

void description_take(struct ui *ui, const struct look *look)
{
    struct description *description = ui->description;
    description->asking = false;
    if (description->stale) {
        ask(ui);
        return;
    }
    description->answered = look != NULL;
    description->revision = ui->live.revision;
    if (look)
        description->answer = *look;
}

void description_paint(const struct description *description, struct pen *pen)
{
    if (description->answered && description->answer.text[0])
        pen_wrap(pen, INK_TEXT, description->answer.text, 0);
}
