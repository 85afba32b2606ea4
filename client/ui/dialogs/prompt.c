#include "client/ui/dialogs/prompt.h"

#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/state/context.h"
#include "client/ui/widgets/line_edit.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/utf8.h"

enum { KEYS_COLUMNS = sizeof "Enter sends, Esc cancels" - 1 };

struct prompt {
    void (*submit)(struct ui *ui, const char *text);
    const char *label;
    struct line_edit edit;
};

void prompt_close(struct ui *ui)
{
    free(ui->prompt);
    ui->prompt = NULL;
}

void prompt_open(struct ui *ui, const char *label, void (*submit)(struct ui *ui, const char *text))
{
    prompt_close(ui);
    ui->prompt = mem_alloc(1, sizeof *ui->prompt);
    *ui->prompt = (struct prompt){.submit = submit, .label = label};
}

static void say(struct ui *ui, const char *text)
{
    struct request request = {.type = REQUEST_SAY};
    STR_COPY(request.text, text);
    ui_send(ui, &request);
}

void prompt_open_chat(struct ui *ui)
{
    prompt_open(ui, "Say", say);
}

void prompt_key(struct ui *ui, const struct key *key)
{
    struct prompt *prompt = ui->prompt;
    if (key->pasted) {
        line_edit_key(&prompt->edit, key_is_text(key->code) ? key->code : ' ', CHAT_CHARACTERS_MAX);
    } else if (key->code == CODE_ESCAPE) {
        prompt_close(ui);
    } else if (key->code != CODE_ENTER) {
        line_edit_key(&prompt->edit, key->code, CHAT_CHARACTERS_MAX);
    } else if (!ui->offline) { /* Else the line stays, to be sent when it can be. */
        struct prompt done = *prompt;
        prompt_close(ui);
        utf8_trim(done.edit.text);
        if (done.edit.text[0])
            done.submit(ui, done.edit.text);
    }
}

void prompt_paint(const struct ui *ui, struct canvas *canvas)
{
    canvas_add_hotspot(canvas, canvas_area(canvas), CODE_NONE, 0);
    struct pen pen = key_hints_clear(ui, canvas);
    key_hints_add_button(ui, "Send", CODE_ENTER);
    key_hints_add_button(ui, "Cancel", CODE_ESCAPE);
    pen_format(&pen, INK_CYAN | STYLE_BOLD, "%s: ", ui->prompt->label);
    if (!ui->prompt->edit.text[0] && !ui->touch) {
        struct pen right = pen;
        right.x = int_max(pen.x + 1, pen.area.width - KEYS_COLUMNS);
        pen_link(&right, INK_DARK, "Enter sends, ", CODE_ENTER);
        pen_link(&right, INK_DARK, "Esc cancels", CODE_ESCAPE);
    }
    line_edit_paint(&ui->prompt->edit, &pen);
}
