#include "client/ui/screens/name.h"

#include "client/ui/draw/logo.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"
#include "common/text/name.h"
#include "common/text/utf8.h"

enum { FORM_COLUMNS = 50, FORM_ROWS = 12, FIELD_COLUMNS = 30 };

static void log_in(struct ui *ui, const char *name)
{
    struct request request = {.type = REQUEST_HELLO};
    STR_COPY(request.hello.name, name);
    ui_send(ui, &request);
}

void name_open(struct ui *ui)
{
    ui->screen = &name_screen;
    ui->name.asking = ui->plan.ask_name;
    line_edit_offer(&ui->name.edit, ui->plan.name);
    if (!ui->name.asking)
        log_in(ui, ui->plan.name);
}

void name_refuse(struct ui *ui, const char *code, const char *text)
{
    if (!ui->plan.ask_name || !words_hold("name_taken,bad_name", code)) {
        ui->port->quit(ui->port->context, text);
        return;
    }
    ui->name.asking = true;
    ui->name.edit.selected = true;
    STR_COPY(ui->name.problem, text);
}

static void submit(struct ui *ui)
{
    char name[CHAT_BYTES];
    STR_COPY(name, ui->name.edit.text);
    utf8_trim(name);
    struct failure failure;
    if (!name[0]) {
        STR_COPY(ui->name.problem, "Type a name first: it is how friends will find you.");
    } else if (!name_check(name, &failure)) {
        STR_COPY(ui->name.problem, failure.text);
    } else {
        ui->name.asking = false;
        ui->name.problem[0] = '\0';
        log_in(ui, name);
    }
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    struct rect area = {(canvas->size.width - FORM_COLUMNS) / 2,
                        (canvas->size.height - FORM_ROWS) / 2, FORM_COLUMNS, FORM_ROWS + 2};
    struct pen pen = pen_in(canvas, area);
    pen.x = (FORM_COLUMNS - LOGO_COLUMNS) / 2;
    logo_paint(&pen);
    pen_next_line(&pen);
    pen_centre(&pen, INK_GREY, "The lab mice have taken the tower.");
    pen_next_line(&pen);
    if (!ui->name.asking) {
        pen_centre(&pen, INK_TEXT, "Clocking in...");
        if (ui->offline_reason[0]) {
            pen_centre(&pen, INK_ORANGE, ui->offline_reason);
            pen_centre(&pen, INK_GREY, "Still trying. Esc quits.");
        }
        return;
    }
    pen_centre(&pen, STYLE_TITLE, "What is your name, technician?");
    struct rect field = rect_inset(pen_row(&pen), (FORM_COLUMNS - FIELD_COLUMNS) / 2, 0);
    canvas_fill(canvas, field, WASH_TRACK);
    struct pen inside = pen_in(canvas, field);
    pen_text(&inside, STYLE_KEY, "> ");
    line_edit_paint(&ui->name.edit, &inside);
    pen.y += 2;
    if (ui->name.problem[0])
        pen_centre(&pen, INK_RED, ui->name.problem);
    else
        pen_centre(&pen, INK_DARK, "Enter goes on. Esc quits.");
}

static void take_key(struct ui *ui, const struct key *key, enum action action)
{
    if (key->pasted && !key_is_text(key->code))
        return;
    if (key->code == CODE_ESCAPE || (!ui->name.asking && action == ACTION_QUIT))
        ui_quit(ui);
    else if (ui->name.asking && key->code == CODE_ENTER)
        submit(ui);
    else if (ui->name.asking)
        line_edit_key(&ui->name.edit, key->code, NAME_CHARACTERS_MAX);
}

const struct screen name_screen = {.paint = paint, .key = take_key, .takes_text = true};
