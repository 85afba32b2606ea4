#include "client/ui/panes/map/forecast.h"

#include <string.h>

#include "client/ui/state/context.h"
#include "client/ui/state/description.h"

bool forecast_hurts_you(const struct ui *ui)
{
    return ui->description->answered && ui->description->answer.hurts_you;
}

bool forecast_shows_notice(const struct ui *ui)
{
    return ui->description->answered && strchr(ui->description->answer.marks, LOOK_MARK_NOTICED);
}

/* 0 for none. */
static unsigned wash_of(char mark, bool with_notice)
{
    switch (mark) {
    case LOOK_MARK_NOTICED:
        return with_notice ? WASH_NOTICED : 0;
    case LOOK_MARK_CHANGED:
        return WASH_HEALTH;
    case LOOK_MARK_DANGER:
        return WASH_BLOOD;
    case LOOK_MARK_ARC:
        return WASH_ARC;
    case LOOK_MARK_HARMED:
        return WASH_HARM;
    default:
        return 0;
    }
}

void forecast_paint_marks(const struct ui *ui, const struct map_pane *pane, bool with_notice)
{
    const struct description *description = ui->description;
    if (!description->answered)
        return;
    struct pos centre = description->wanted.at;
    for (int i = 0; description->answer.marks[i]; i++) {
        unsigned wash = wash_of(description->answer.marks[i], with_notice);
        struct pos cell = {centre.x + i % LOOK_MARKS_SIDE - LOOK_MARKS_RADIUS,
                           centre.y + i / LOOK_MARKS_SIDE - LOOK_MARKS_RADIUS};
        if (wash)
            map_shade(pane, &ui->live.view, cell, wash);
    }
    if (description->answer.hurts_you)
        map_mark(pane, game_you(&ui->live), STYLE_INK | STYLE_WASH, STYLE_TITLE | WASH_HARM);
}

void forecast_paint_words(const struct ui *ui, struct canvas *canvas, struct rect area)
{
    const struct look *answer = &ui->description->answer;
    if (!ui->description->answered || !answer->forecast[0])
        return;
    canvas_fill(canvas, area, INK_TEXT);
    struct pen pen = pen_in(canvas, area);
    /* Or else it would read as news of what has happened. */
    pen_text(&pen, INK_GREY, "If you do: ");
    pen_wrap(&pen, answer->hurts_you ? INK_RED | STYLE_BOLD : INK_WHITE, answer->forecast, 0);
}
