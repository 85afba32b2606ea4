#include "client/ui/panes/pass_banner.h"

#include "client/ui/draw/pen.h"
#include "client/ui/state/context.h"
#include "client/ui/state/own_pass.h"

static bool would_copy(const struct ui *ui)
{
    return ui->port->copy && !ui->pass->is_copied;
}

void pass_banner_paint(const struct ui *ui, struct canvas *canvas, struct rect banner)
{
    canvas_fill(canvas, banner, WASH_PANEL);
    canvas_add_hotspot(canvas, banner, action_code(ACTION_PASS), 0);
    struct pen pen = pen_in(canvas, banner);
    pen_text(&pen, INK_CYAN,
             ui->pass->is_copied ? "Copied. Paste it somewhere safe."
                                 : "Keep this pass to get your name back");
    if (!ui->touch && pen.x + (int)sizeof " (Esc hides it)" <= banner.width)
        pen_format(&pen, INK_GREY, " (%s hides it)",
                   bindings_key_label(&ui->settings->bindings, ACTION_BACK).text);
    pen_next_line(&pen);
    pen_text(&pen, STYLE_TITLE, ui->pass->shown);
    pen.x++;
    pen_text(&pen, STYLE_KEY, would_copy(ui) ? "[Copy]" : "[Hide]");
}

void pass_banner_click(struct ui *ui)
{
    if (would_copy(ui))
        own_pass_copy(ui);
    else
        own_pass_put_away(ui);
}
