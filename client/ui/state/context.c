#include "client/ui/state/context.h"

#include "common/base/str.h"

bool ui_is_playing(const struct ui *ui)
{
    return ui->where == WHERE_RUN && !ui->entering && !ui->replayed &&
           !game_you_are(&ui->live, "dead") && !game_you_are(&ui->live, "won");
}

void ui_tell(struct ui *ui, unsigned style, const char *text)
{
    ui->dirty = true;
    message_log_add(ui->where == WHERE_LOBBY ? &ui->chat : &ui->live.log, "", style, text);
}

void ui_refuse(struct ui *ui, const char *text)
{
    ui->dirty = true;
    STR_COPY(ui->live.refusal, text);
}

void ui_ring(struct ui *ui, enum bell reason)
{
    ui->bell |= (ui->settings->bells & reason) != 0;
}

void ui_wake_at(struct ui *ui, int64_t when_ms)
{
    if (when_ms != 0 && (ui->wake_ms == 0 || when_ms < ui->wake_ms))
        ui->wake_ms = when_ms;
}

void ui_send(struct ui *ui, const struct request *request)
{
    ui->port->send(ui->port->context, request);
}

void ui_send_about(struct ui *ui, enum request_type type, const char *player)
{
    struct request request = {.type = type};
    STR_COPY(request.player, player);
    ui_send(ui, &request);
}

bool ui_is_refusal(const struct reply *reply, enum request_type type)
{
    return reply->type == REPLY_ERROR && str_equal(reply->error.re, request_name(type));
}

const char *ui_error_text(const struct reply_error *error)
{
    return *error->text ? error->text : error->code;
}
