/* What follows a name that is taken. One field takes either the name's pass or another name, since
 * a pass is longer than any name. It stays on top of the title until the server has answered. */
#include <ctype.h>

#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/line_edit.h"
#include "common/base/str.h"
#include "common/text/name.h"
#include "common/text/utf8.h"

enum { FORM_COLUMNS = 50, FIELD_COLUMNS = 36, TYPED_CHARACTERS_MAX = 3 * PASS_DIGITS };

struct pass_prompt {
    char name[NAME_BYTES];
    char refusal[2 * LINE_BYTES]; /* The server's words. */
    char problem[LINE_BYTES];     /* With what was typed. */
    struct line_edit edit;
    bool is_waiting;
};

static void submit(struct ui *ui, struct pass_prompt *prompt)
{
    char typed[CHAT_BYTES];
    STR_COPY(typed, prompt->edit.text);
    utf8_trim(typed);
    /* Half a pass must not become a name, for all to see. */
    bool is_pass = utf8_length(typed) > NAME_CHARACTERS_MAX || pass_is_begun(typed);
    struct request request = {.type = REQUEST_HELLO};
    struct failure failure;
    bool is_sound = !typed[0] ? FAIL(&failure, "type the pass or a name first")
                    : is_pass ? pass_parse(typed, request.hello.pass, &failure)
                              : name_check(typed, &failure);
    if (!is_sound) {
        STR_FORMAT(prompt->problem, "%c%s.", toupper((unsigned char)failure.text[0]),
                   failure.text + 1);
        return;
    }
    if (!is_pass)
        STR_COPY(prompt->name, typed);
    STR_COPY(request.hello.name, prompt->name);
    prompt->problem[0] = '\0';
    prompt->is_waiting = true;
    ui_send(ui, &request);
}

static void write_form(const struct ui *ui, const struct pass_prompt *prompt, struct pen *pen)
{
    pen_wrap(pen, INK_ORANGE, prompt->refusal, 0);
    pen_next_line(pen);
    pen_wrap(pen, STYLE_TITLE, "Type its pass, or another name:", 0);
    struct rect field = pen_row(pen);
    field.width = int_min(field.width, FIELD_COLUMNS);
    if (field.height > 0) {
        canvas_fill(pen->canvas, field, WASH_TRACK);
        struct pen inside = pen_in(pen->canvas, field);
        pen_text(&inside, STYLE_KEY, "> ");
        line_edit_paint(&prompt->edit, &inside);
    }
    pen->y += 2;
    if (prompt->is_waiting)
        pen_wrap(pen, INK_TEXT, ui->offline ? ui->offline_reason : "Clocking in...", 0);
    else if (prompt->problem[0])
        pen_wrap(pen, INK_RED, prompt->problem, 0);
    else
        pen_wrap(pen, INK_GREY, "A device that has the name offers its pass in the menu.", 0);
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    int columns = int_min(FORM_COLUMNS, canvas->size.width - 2);
    int rows = canvas->size.height - 1;
    struct pen measure = pen_in(canvas, (struct rect){.width = columns});
    write_form(ui, state, &measure);
    int top = int_max(0, int_min(rows / 4, rows - measure.y));
    struct pen pen =
        pen_in(canvas, (struct rect){(canvas->size.width - columns) / 2, top, columns, rows - top});
    write_form(ui, state, &pen);
    KEY_HINTS(ui, canvas, {ACTION_CONFIRM, "go on"}, {ACTION_BACK, ui->touch ? NULL : "quit"});
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    (void)action; /* A letter is no command here, whatever it is bound to. */
    struct pass_prompt *prompt = state;
    if (key->pasted && !key_is_text(key->code))
        return;
    bool leaves = key->code == CODE_ESCAPE || key->code == action_code(ACTION_BACK);
    if (leaves && !ui->plan.ask_name) /* The command line's login has failed. */
        ui->port->quit(ui->port->context, prompt->refusal);
    else if (leaves)
        presence_quit(ui);
    else if (prompt->is_waiting)
        return;
    else if (key->code == CODE_ENTER || key->code == action_code(ACTION_CONFIRM))
        submit(ui, prompt);
    else
        line_edit_key(&prompt->edit, key->code, TYPED_CHARACTERS_MAX);
}

static bool receive(struct ui *ui, void *state, const struct reply *reply)
{
    struct pass_prompt *prompt = state;
    if (reply->type == REPLY_ERROR && reply->error.asks_pass) {
        STR_COPY(prompt->refusal, ui_error_text(&reply->error));
        prompt->is_waiting = false;
        /* A wrong pass stays, since one slip is easier to mend than to type it all again. */
        if (!str_equal(reply->error.code, "wrong_pass"))
            prompt->edit = (struct line_edit){0};
        return true;
    }
    if (reply->type == REPLY_ERROR || reply->type == REPLY_WELCOME)
        screen_close(ui, prompt);
    return false;
}

void pass_prompt_open(struct ui *ui, const char *name, const char *refusal)
{
    static const struct screen screen = {.state_bytes = sizeof(struct pass_prompt),
                                         .paint = paint,
                                         .key = take_key,
                                         .receive = receive,
                                         .takes_text = true};
    struct pass_prompt *prompt = screen_open(ui, &screen);
    STR_COPY(prompt->name, name);
    utf8_trim(prompt->name);
    STR_COPY(prompt->refusal, refusal);
}
