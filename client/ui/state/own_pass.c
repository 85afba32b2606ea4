#include "client/ui/state/own_pass.h"

#include "client/ui/draw/style.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"

/* Long enough to find a pen. It goes only at a step, so it waits for a player who is away. */
enum { ON_SHOW_MS = 120 * 1000 };

void own_pass_ask(struct ui *ui, bool replace)
{
    ui->pass->knowledge = PASS_AWAITED;
    ui_send(ui, &(struct request){.type = REQUEST_PASS, .pass.replace = replace});
}

void own_pass_take_welcome(struct ui *ui, const struct reply_welcome *welcome)
{
    struct own_pass *pass = ui->pass;
    pass->is_offered = !ui->plan.local && str_find(welcome->features, FEATURES_MAX, "pass") >= 0;
    bool is_due = pass->knowledge == PASS_UNASKED && ui->plan.pass_showing == PASS_AT_ONCE;
    /* What was asked of an earlier connection will never be answered. */
    if (pass->is_offered && (is_due || pass->knowledge == PASS_AWAITED))
        own_pass_ask(ui, false);
}

void own_pass_take_step(struct ui *ui)
{
    struct own_pass *pass = ui->pass;
    if (!pass->is_offered || ui->plan.pass_showing == PASS_WHEN_ASKED)
        return;
    pass->has_stepped = true;
    if (pass->knowledge == PASS_UNASKED)
        own_pass_ask(ui, false);
    if (!own_pass_is_on_show(ui))
        return;
    /* For a guest without a key it is the only way back, so only they may put it away. */
    if (!pass->shown_since_ms)
        pass->shown_since_ms = ui->now_ms;
    else if (ui->now_ms - pass->shown_since_ms >= ON_SHOW_MS &&
             ui->plan.pass_showing != PASS_AT_ONCE)
        own_pass_put_away(ui);
}

void own_pass_take(struct ui *ui, const struct reply_pass *reply)
{
    struct own_pass *pass = ui->pass;
    char plain[PASS_BYTES];
    pass->knowledge = pass_parse(reply->pass, plain, NULL) ? PASS_HELD : PASS_NOT_HELD;
    pass_format(plain, pass->shown);
    pass->is_copied = false;
    pass->is_unseen |= reply->is_new;
    if (pass->knowledge == PASS_HELD && reply->is_new && ui->where == WHERE_LOBBY &&
        ui->plan.pass_showing == PASS_AT_ONCE) {
        char text[LINE_BYTES];
        STR_FORMAT(text, "Keep this pass, your only way back to this name: %s", pass->shown);
        ui_tell(ui, STYLE_NOTICE, text);
    }
}

void own_pass_copy(struct ui *ui)
{
    if (ui->pass->knowledge != PASS_HELD || !ui->port->copy)
        return;
    ui->port->copy(ui->port->context, ui->pass->shown);
    ui->pass->is_copied = true;
}

bool own_pass_is_on_show(const struct ui *ui)
{
    const struct own_pass *pass = ui->pass;
    return pass->knowledge == PASS_HELD && pass->is_unseen && pass->has_stepped &&
           ui->where == WHERE_RUN && !ui->replayed;
}

void own_pass_put_away(struct ui *ui)
{
    if (!own_pass_is_on_show(ui))
        return;
    ui->pass->is_unseen = false;
    ui_tell(ui, INK_GREY, "Your pass is in the menu.");
}
