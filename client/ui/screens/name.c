/* The title, which asks for a name if there is none, and stays until the player is somewhere. */
#include "common/text/name.h"
#include "client/ui/draw/logo.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/line_edit.h"
#include "common/base/str.h"
#include "common/text/utf8.h"

enum { FORM_COLUMNS = 50, FORM_ROWS = 12, FIELD_COLUMNS = 30 };
enum { KEYS_COLUMNS = sizeof "Enter goes on. Esc quits." - 1 };

struct name_screen {
    bool awaits_whose;
    bool asking;
    struct line_edit edit;
    char problem[LINE_BYTES];
};

static void log_in(struct ui *ui, const char *name)
{
    struct request request = {.type = REQUEST_HELLO};
    STR_COPY(request.hello.name, name);
    ui_send(ui, &request);
}

static void submit(struct ui *ui, struct name_screen *form)
{
    char name[CHAT_BYTES];
    STR_COPY(name, form->edit.text);
    utf8_trim(name);
    struct failure failure;
    if (!name[0]) {
        STR_FORMAT(form->problem, "Type a name first: it is how %s.",
                   ui->plan.local ? "your scores are signed" : "friends will find you");
    } else if (utf8_length(name) == NAME_CHARACTERS_MAX && pass_is_begun(name)) {
        /* The field has cut it short, and most of it would be there for all to see. */
        STR_COPY(form->problem, "That looks like a pass. Type your name first.");
        form->edit.selected = true;
    } else if (!name_check(name, &failure)) {
        STR_COPY(form->problem, failure.text);
    } else {
        form->asking = false;
        form->problem[0] = '\0';
        log_in(ui, name);
    }
}

static void paint_keys(struct pen *pen)
{
    pen->x = (pen->area.width - KEYS_COLUMNS) / 2;
    pen_link(pen, INK_DARK, "Enter goes on. ", CODE_ENTER);
    pen_link(pen, INK_DARK, "Esc quits.", CODE_ESCAPE);
}

/* It may be wider than the form. */
static void paint_place(const struct ui *ui, struct pen *pen)
{
    struct pen wide = *pen;
    wide.area.x = 1;
    wide.area.width = pen->canvas->size.width - 2;
    if (ui->plan.place[0])
        pen_centre(&wide, INK_TEXT, ui->plan.place);
    pen->y = wide.y;
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct name_screen *form = state;
    int columns = int_min(FORM_COLUMNS, canvas->size.width - 2);
    struct rect area = {(canvas->size.width - columns) / 2, (canvas->size.height - FORM_ROWS) / 2,
                        columns, FORM_ROWS + 4};
    struct pen pen = pen_in(canvas, area);
    pen.x = (columns - LOGO_COLUMNS) / 2;
    logo_paint(&pen);
    pen_next_line(&pen);
    pen_centre(&pen, INK_GREY, "The lab mice have taken the tower.");
    paint_place(ui, &pen);
    pen_next_line(&pen);
    if (!form->asking) {
        pen_centre(&pen, INK_TEXT, "Clocking in...");
        if (ui->offline_reason[0]) {
            pen_centre(&pen, INK_ORANGE, ui->offline_reason);
            pen_centre(&pen, INK_GREY, ui->touch ? "Still trying." : "Still trying. Esc quits.");
        }
        return;
    }
    pen_centre(&pen, STYLE_TITLE, "What is your name, technician?");
    struct rect field = rect_inset(pen_row(&pen), (columns - FIELD_COLUMNS) / 2, 0);
    canvas_fill(canvas, field, WASH_TRACK);
    struct pen inside = pen_in(canvas, field);
    pen_text(&inside, STYLE_KEY, "> ");
    line_edit_paint(&form->edit, &inside);
    pen.y += 2;
    if (form->problem[0])
        pen_centre(&pen, INK_RED, form->problem);
    else if (!ui->touch)
        paint_keys(&pen);
    key_hints_add_button(ui, "Go on", CODE_ENTER);
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct name_screen *form = state;
    if (key->pasted && !key_is_text(key->code))
        return;
    if (key->code == CODE_ESCAPE || (!form->asking && action == ACTION_QUIT))
        presence_quit(ui);
    else if (form->asking && key->code == CODE_ENTER)
        submit(ui, form);
    else if (form->asking)
        line_edit_key(&form->edit, key->code, NAME_CHARACTERS_MAX);
}

static void take_whose(struct ui *ui, struct name_screen *form, const char *name)
{
    form->awaits_whose = false;
    if (!name_check(name, NULL))
        name = ui->plan.ask_name ? "" : ui->plan.name;
    form->asking = !name[0];
    if (form->asking)
        return;
    line_edit_offer(&form->edit, name);
    log_in(ui, name);
}

/* Takes a refusal of the name, where the player can give its pass or choose another. */
static bool receive(struct ui *ui, void *state, const struct reply *reply)
{
    struct name_screen *form = state;
    if (form->awaits_whose && (reply->type == REPLY_WHOSE || ui_is_refusal(reply, REQUEST_WHOSE))) {
        take_whose(ui, form, reply->type == REPLY_WHOSE ? reply->whose : "");
        return true;
    }
    if (reply->type != REPLY_ERROR || ui->presence->logged_in)
        return false;
    if (reply->error.asks_pass && !ui->plan.local) {
        pass_prompt_open(ui, form->edit.text, ui_error_text(&reply->error));
        return true;
    }
    if (!ui->plan.ask_name || !words_hold("name_taken,bad_name", reply->error.code))
        return false;
    form->asking = true;
    form->edit.selected = true;
    STR_COPY(form->problem, ui_error_text(&reply->error));
    return true;
}

static const struct screen screen = {.state_bytes = sizeof(struct name_screen),
                                     .paint = paint,
                                     .key = take_key,
                                     .receive = receive,
                                     .takes_text = true};

void name_open(struct ui *ui)
{
    struct name_screen *form = screen_open(ui, &screen);
    form->awaits_whose = ui->plan.ask_whose;
    form->asking = ui->plan.ask_name && !form->awaits_whose;
    line_edit_offer(&form->edit, ui->plan.name);
    if (form->awaits_whose) {
        struct request request = {.type = REQUEST_WHOSE};
        STR_COPY(request.invite, ui->plan.invite);
        ui_send(ui, &request);
    } else if (!form->asking) {
        log_in(ui, ui->plan.name);
    }
}

bool name_is_open(const struct ui *ui)
{
    return screen_top(ui) == &screen;
}
