/* The choices before a run, each explained where it is made. Enter alone takes the defaults. */
#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/layout.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/line_edit.h"
#include "client/ui/widgets/list.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    BOX_COLUMNS_MAX = 78,
    BOX_ROWS_MAX = 23,
    LABEL_COLUMNS = 10,
    NAME_COLUMNS = 13,
    RUNG_COLUMNS = 23
};

enum form_field {
    FORM_KIT,
    FORM_MODE,
    FORM_CAMPAIGN,
    FORM_ACCESS,
    FORM_SEED,
    FORM_CUTS,
    FORM_FIELD_COUNT
};

struct run_form {
    enum form_kind kind;
    struct lobby_run run; /* To join. */
    struct run_options options;
    int field;
};

static const char *const labels[FORM_FIELD_COUNT] = {"Kit",   "Mode", "Campaign",
                                                     "Party", "Seed", "Cuts"};

static const struct lobby_choice accesses[] = {
    {"open", "Open", "Anyone on this server can join or watch."},
    {"private", "Private", "Only players whom you admit can join, and nobody can watch."},
};

/* Who joins without naming a kit is given one by the server. */
static const struct lobby_choice any_kit = {"", "Any", "Whichever kit the party has fewest of."};

static const struct lobby_choice no_cuts = {
    "", "None",
    "Budget Cuts are handicaps. Each adds to those before it, and a win opens the next."};

/* The choices of one field, of which the seed has none. */
struct choices {
    const struct lobby_choice *lead; /* Null, or one that goes before the others. */
    const struct lobby_choice *at;
    int count;
    int chosen;
    bool is_ladder; /* They are numbered, and each brings those before it. */
};

static const struct lobby_choice *choice_at(const struct choices *choices, int index)
{
    if (!choices->lead)
        return &choices->at[index];
    return index == 0 ? choices->lead : &choices->at[index - 1];
}

static struct choices choices_from(const struct lobby_choice *lead, const choice_list *list,
                                   const char *id)
{
    struct choices choices = {lead, list->at, (int)list->count + (lead != NULL), 0, false};
    for (int i = 0; i < choices.count; i++) {
        if (str_equal(choice_at(&choices, i)->id, id))
            choices.chosen = i;
    }
    return choices;
}

static struct choices choices_of(const struct ui *ui, const struct run_form *form, int field)
{
    const struct lobby *listing = &ui->presence->lobby;
    const struct run_options *options = &form->options;
    switch (field) {
    case FORM_KIT:
        return choices_from(form->kind == FORM_JOIN ? &any_kit : NULL, &listing->kits,
                            options->kit);
    case FORM_MODE:
        return choices_from(NULL, &listing->modes, options->mode);
    case FORM_CAMPAIGN:
        return choices_from(NULL, &listing->campaigns, options->campaign);
    case FORM_ACCESS:
        return (struct choices){NULL, accesses, COUNT_OF(accesses), options->is_private, false};
    case FORM_CUTS:
        return (struct choices){&no_cuts, listing->cuts.at, listing->cuts_open + 1,
                                int_clamp(options->cuts, 0, listing->cuts_open), true};
    default:
        return (struct choices){0};
    }
}

/* `index` goes round, so that -1 is the last. */
static void choose(struct ui *ui, struct run_form *form, int index)
{
    struct choices choices = choices_of(ui, form, form->field);
    if (choices.count == 0)
        return;
    index = (index + choices.count) % choices.count;
    const char *id = choice_at(&choices, index)->id;
    if (form->field == FORM_KIT)
        STR_COPY(form->options.kit, id);
    else if (form->field == FORM_MODE)
        STR_COPY(form->options.mode, id);
    else if (form->field == FORM_CAMPAIGN)
        STR_COPY(form->options.campaign, id);
    else if (form->field == FORM_CUTS)
        form->options.cuts = index;
    else
        form->options.is_private = index != 0;
}

static void change_choice(struct ui *ui, struct run_form *form, int step)
{
    choose(ui, form, choices_of(ui, form, form->field).chosen + step);
}

/* Budget Cuts are for the first campaign, and for those who have won it. */
static bool offers_cuts(const struct ui *ui, const struct run_form *form)
{
    return ui->presence->lobby.cuts_open > 0 && choices_of(ui, form, FORM_CAMPAIGN).chosen == 0;
}

static int field_count(const struct ui *ui, const struct run_form *form)
{
    return form->kind == FORM_NEW ? FORM_FIELD_COUNT - !offers_cuts(ui, form) : 1;
}

struct choice_label {
    char text[NAME_BYTES + WORD_BYTES];
};

static struct choice_label label_of(const struct choices *choices, int index)
{
    struct choice_label label;
    const char *name = choice_at(choices, index)->name;
    if (choices->is_ladder && index > 0)
        STR_FORMAT(label.text, "%d. %s", index, name);
    else
        STR_COPY(label.text, name);
    return label;
}

static void paint_seed(const struct ui *ui, const struct run_form *form, struct pen *pen)
{
    const char *seed = form->options.seed;
    pen->x += 2;
    if (ui->touch && form->field == FORM_SEED) {
        struct canvas *canvas = pen->canvas;
        canvas->has_caret = true;
        canvas->caret_text = seed;
        canvas->caret =
            (struct pos){pen->area.x + pen->x + (int)strlen(seed), pen->area.y + pen->y};
    }
    pen_text(pen, STYLE_TITLE, *seed ? seed : "random");
}

static void paint_field(const struct ui *ui, const struct run_form *form, struct pen *pen,
                        int field)
{
    struct choices choices = choices_of(ui, form, field);
    pen_column(pen, INK_GREY, labels[field], LABEL_COLUMNS);
    if (field == FORM_SEED) {
        paint_seed(ui, form, pen);
    } else if (choices.count > 0) {
        bool is_current = field == form->field;
        if (is_current)
            pen_link(pen, STYLE_TITLE, "< ", action_code(ACTION_MOVE + DIR_W));
        else
            pen->x += 2;
        pen_text(pen, STYLE_TITLE, label_of(&choices, choices.chosen).text);
        pen_text(pen, STYLE_TITLE, is_current ? " >" : "");
    }
}

/* For clicks, the choices are numbered on from the fields. */
static void link_choice(const struct pen *pen, struct rect span, int index)
{
    int top = int_max(span.y, 0);
    int bottom = int_min(span.y + span.height, pen->area.height);
    struct rect area = {pen->area.x + span.x, pen->area.y + top, span.width, bottom - top};
    canvas_add_hotspot(pen->canvas, area, CODE_ROW, FORM_FIELD_COUNT + index);
}

/* The first `count`, each with its text: beside its name, or on a narrow screen after it. */
static void paint_choices(struct pen *pen, const struct choices *choices, int count, int gap)
{
    bool is_narrow = layout_is_narrow(pen->canvas->size);
    int name_columns = choices->is_ladder ? RUNG_COLUMNS : NAME_COLUMNS;
    for (int i = 0; i < count && i < choices->count; i++) {
        const struct lobby_choice *choice = choice_at(choices, i);
        bool chosen = i == choices->chosen || (choices->is_ladder && i > 0 && i < choices->chosen);
        int top = pen->y;
        pen_text(pen, STYLE_KEY, chosen ? "* " : "  ");
        if (is_narrow)
            pen_format(pen, chosen ? STYLE_KEY : STYLE_TITLE, "%s:", label_of(choices, i).text);
        else
            pen_column(pen, chosen ? STYLE_KEY : INK_GREY, label_of(choices, i).text,
                       name_columns - 1);
        pen->x++;
        pen_wrap(pen, chosen ? INK_WHITE : INK_GREY, choice->text, is_narrow ? 2 : pen->x);
        link_choice(pen, (struct rect){0, top, pen->area.width, pen->y - top}, i);
        pen->y += gap;
    }
}

static void paint_names(struct pen *pen, const struct choices *choices)
{
    for (int i = 0; i < choices->count; i++) {
        const struct lobby_choice *choice = choice_at(choices, i);
        const char *name = choices->is_ladder && i > 0 ? choice->id : choice->name;
        int columns = canvas_text_width(pen->canvas, name) + 2;
        if (pen->x > 0 && pen->x + columns > pen->area.width)
            pen_next_line(pen);
        link_choice(pen, (struct rect){pen->x, pen->y, columns, 1}, i);
        pen_format(pen, i == choices->chosen ? STYLE_KEY | STYLE_REVERSE : INK_TEXT | WASH_TRACK,
                   " %s ", name);
        pen->x++;
    }
    pen_next_line(pen);
}

/* The chosen one's text, under the names of them all if there is room. */
static void paint_briefly(struct pen *pen, const struct choices *choices)
{
    const char *text = choice_at(choices, choices->chosen)->text;
    struct pen measure = pen_in(pen->canvas, (struct rect){.width = pen->area.width});
    paint_names(&measure, choices);
    pen_wrap(&measure, INK_WHITE, text, 0);
    if (measure.y <= pen->area.height)
        paint_names(pen, choices);
    pen->y += measure.y < pen->area.height;
    pen_wrap(pen, INK_WHITE, text, 0);
}

/* All the field's choices, scrolled if need be to the chosen one. A small screen does not scroll.
 */
static void paint_explanation(const struct ui *ui, const struct run_form *form, struct pen *pen)
{
    if (form->field == FORM_SEED) {
        pen_wrap(pen, INK_GREY,
                 "Type a number to play a particular tower. Such a run scores on the custom board.",
                 0);
        return;
    }
    struct choices choices = choices_of(ui, form, form->field);
    struct size screen = pen->canvas->size;
    bool is_small = layout_is_narrow(screen) || layout_is_short(screen) || ui->touch;
    struct pen measure = pen_in(pen->canvas, (struct rect){.width = pen->area.width});
    paint_choices(&measure, &choices, is_small ? choices.count : choices.chosen + 1, 0);
    if (is_small && choices.count > 0 && measure.y > pen->area.height) {
        paint_briefly(pen, &choices);
        return;
    }
    pen->y = int_min(0, pen->area.height - measure.y);
    paint_choices(pen, &choices, choices.count,
                  is_small && measure.y + choices.count - 1 <= pen->area.height);
}

/* Whoever joins bears the run's Budget Cuts, whichever are open to them. */
static void paint_friends_cuts(const struct ui *ui, const struct run_form *form, struct pen *pen)
{
    const choice_list *ladder = &ui->presence->lobby.cuts;
    struct buf text = {0};
    buf_format(&text, "Budget Cuts %d", form->run.cuts);
    for (int i = 0; i < form->run.cuts && i < (int)ladder->count; i++)
        buf_format(&text, "%s %s", i ? "," : ":", ladder->at[i].name);
    canvas_add_hotspot(pen->canvas, pen_row(pen), action_code(ACTION_CHARACTER), 0);
    pen_column(pen, INK_ORANGE, buf_text(&text), pen->area.width);
    buf_free(&text);
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct run_form *form = state;
    int count = field_count(ui, form);
    form->field = int_min(form->field, count - 1);
    char title[LINE_BYTES];
    if (form->kind == FORM_JOIN)
        STR_FORMAT(title, "Join %s", form->run.players);
    else
        STR_COPY(title, form->kind == FORM_DAILY ? "The daily tower" : "A new run");

    int rows = layout_is_narrow(canvas->size) ? canvas->size.height : BOX_ROWS_MAX;
    struct rect inside =
        pen_box(canvas, layout_box(canvas->size, BOX_COLUMNS_MAX, rows), title).area;
    if (form->run.cuts) {
        struct pen line = pen_in(canvas, inside);
        paint_friends_cuts(ui, form, &line);
        inside.y++;
        inside.height--;
    }
    if (form->kind == FORM_DAILY || form->run.daily) {
        struct pen line = pen_in(canvas, inside);
        pen_wrap(&line, INK_YELLOW, "This uses your one daily attempt.", 0);
        inside.y += line.y;
        inside.height -= line.y;
    }
    struct list list = {.selected = form->field, .is_spaced = ui->touch};
    struct rect fields = inside;
    fields.height = list_lines(&list, count, inside.height / 2);
    struct pen pen = list_begin(&list, count, canvas, fields);
    for (int field = 0; field < count; field++) {
        list_begin_row(&list, &pen, field);
        paint_field(ui, form, &pen, field);
    }
    pen = pen_in(canvas, (struct rect){inside.x, inside.y + fields.height, inside.width, 1});
    pen_rule(&pen, INK_DARK);
    pen.area.y++;
    pen.area.height = inside.height - fields.height - 1;
    pen.x = 0;
    paint_explanation(ui, form, &pen);
    KEY_HINTS(ui, canvas, {ACTION_CONFIRM, form->kind == FORM_JOIN ? "join" : "start"},
              {ACTION_CHARACTER, form->run.cuts ? "the cuts" : NULL}, {ACTION_MOVE, "change"},
              {ACTION_BACK, "back"});
    ui->controls->wants_digits = form->field == FORM_SEED;
}

static void start(struct ui *ui, struct run_form *form)
{
    struct run_options options = form->options;
    options.daily = form->kind == FORM_DAILY;
    options.cuts = offers_cuts(ui, form) ? choices_of(ui, form, FORM_CUTS).chosen : 0;
    ui->presence->was_suggested = form->kind == FORM_NEW && *options.campaign &&
                                  str_equal(options.campaign, ui->presence->lobby.suggested);
    if (form->kind != FORM_NEW) {
        options = (struct run_options){.daily = options.daily};
        STR_COPY(options.kit, form->options.kit);
    }
    STR_COPY(ui->presence->options.kit, options.kit);
    if (form->kind == FORM_JOIN)
        presence_join(ui, form->run.run ? "" : form->run.players, form->run.run);
    else
        presence_new_run(ui, &options);
}

/* Returns whether the key was one for the seed. */
static bool edit_seed(struct run_options *options, int code)
{
    size_t size = strlen(options->seed);
    if (line_edit_erases_back(code) && size > 0) /* A seed is one word. */
        options->seed[code == CODE_BACKSPACE ? size - 1 : 0] = '\0';
    if (code < '0' || code > '9')
        return line_edit_erases_back(code);
    char longer[sizeof options->seed];
    uint64_t number;
    if (STR_FORMAT(longer, "%s%c", options->seed, code) && str_to_u64(longer, &number))
        STR_COPY(options->seed, longer);
    return true;
}

static void take_row(struct ui *ui, struct run_form *form, int row)
{
    if (row >= FORM_FIELD_COUNT)
        choose(ui, form, row - FORM_FIELD_COUNT);
    else if (row == form->field)
        change_choice(ui, form, 1);
    else
        form->field = row;
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct run_form *form = state;
    if (form->field == FORM_SEED && edit_seed(&form->options, key->code))
        return;
    struct pos step = dir_offsets[action_dir(action)];
    int fields = field_count(ui, form);
    int tab = (key->code == CODE_TAB) - (key->code == CODE_SHIFT_TAB);
    if (action == ACTION_CONFIRM)
        start(ui, form);
    else if (action == ACTION_BACK)
        screen_go_home(ui);
    else if (action == ACTION_CHARACTER && form->run.cuts)
        recap_open_cuts(ui, form->run.cuts);
    else if (key->code == CODE_ROW)
        take_row(ui, form, key->row);
    else if (step.x != 0 || (step.y != 0 && fields == 1))
        change_choice(ui, form, step.x != 0 ? step.x : step.y);
    else
        form->field = (form->field + step.y + tab + fields) % fields;
}

void run_form_open(struct ui *ui, enum form_kind kind, const struct lobby_run *run)
{
    static const struct screen screen = {
        .state_bytes = sizeof(struct run_form), .paint = paint, .key = take_key};
    struct run_form *form = screen_open(ui, &screen);
    form->kind = kind;
    form->options = ui->presence->options;
    if (!form->options.campaign[0] && !form->options.seed[0])
        STR_COPY(form->options.campaign, ui->presence->lobby.suggested);
    if (run)
        form->run = *run;
}
