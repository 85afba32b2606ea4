#include "client/ui/state/description.h"

#include "client/ui/state/context.h"

static void ask(struct ui *ui)
{
    ui->description->asking = true;
    ui->description->stale = false;
    ui_send(ui, &(struct request){.type = REQUEST_LOOK, .look = ui->description->wanted});
}

void description_want(struct ui *ui, struct look_query query)
{
    struct description *description = ui->description;
    if (query.item != description->wanted.item || !pos_equal(query.at, description->wanted.at))
        description->answered = false;
    description->wanted = query;
    if (ui->replayed || ui->offline)
        description->answered = false;
    else if (description->asking)
        description->stale = true;
    else
        ask(ui);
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
    if (look)
        description->answer = *look;
}

void description_paint(const struct description *description, struct pen *pen)
{
    if (description->answered && description->answer.text[0])
        pen_wrap(pen, INK_TEXT, description->answer.text, 0);
}
