#include "client/ui/screens/leaderboard.h"

#include <inttypes.h>

#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/messages.h"
#include "client/ui/panes/score_rows.h"
#include "client/ui/screens/help.h"
#include "client/ui/screens/leaderboard_query.h"
#include "client/ui/screens/play.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"

enum { ROWS = SCORE_ROWS_DEFAULT, GUARD_MS = 500, BOARD_COLUMNS_MAX = 92, ROOMY_ROWS = 24 };

void leaderboard_ask(struct ui *ui)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    leaderboard->query.limit = ROWS;
    leaderboard->loading = true;
    leaderboard->problem[0] = '\0';
    if (!ui->offline)
        ui_send(ui, &(struct request){.type = REQUEST_SCORES, .query = leaderboard->query});
}

void leaderboard_ask_again(struct ui *ui)
{
    if (ui->leaderboard.loading)
        leaderboard_ask(ui);
}

static void start(struct ui *ui, const char *board, bool after_ending)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    leaderboard->query = (struct score_query){0};
    STR_COPY(leaderboard->query.board, board);
    leaderboard->page.rows.count = 0;
    leaderboard->page.total = 0;
    leaderboard->after_ending = after_ending;
    leaderboard_ask(ui);
}

void leaderboard_browse(struct ui *ui)
{
    start(ui, score_boards[0], false);
    ui->screen = &leaderboard_screen;
}

void leaderboard_fetch_ending(struct ui *ui)
{
    start(ui, ui->ending.score.board, true);
}

void leaderboard_show_ending(struct ui *ui)
{
    ui->leaderboard.guard_until_ms = ui->now_ms + GUARD_MS;
    ui->screen = &leaderboard_screen;
    ui->dirty = true;
}

void leaderboard_fail(struct ui *ui, const char *text)
{
    ui->leaderboard.loading = false;
    STR_COPY(ui->leaderboard.problem, text);
}

static bool is_new(const struct ui *ui, const struct score *score)
{
    return ui->leaderboard.after_ending && score->id == ui->ending.score.id;
}

static int page_rows(const struct leaderboard *leaderboard)
{
    return leaderboard->page.rows.count < ROWS ? (int)leaderboard->page.rows.count : ROWS;
}

/* The new score's row: on the page, else below it, else -1 on another board. */
static int new_row(const struct ui *ui)
{
    const struct leaderboard *leaderboard = &ui->leaderboard;
    for (int i = 0; i < page_rows(leaderboard); i++) {
        if (is_new(ui, &leaderboard->page.rows.at[i]))
            return i;
    }
    bool same_board = str_equal(leaderboard->query.board, ui->ending.score.board);
    return leaderboard->after_ending && same_board ? page_rows(leaderboard) : -1;
}

void leaderboard_take_page(struct ui *ui, const struct score_page *page)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    leaderboard->loading = false;
    leaderboard->page.total = page->total;
    VEC_ASSIGN(&leaderboard->page.rows, &page->rows);
    leaderboard->list = (struct list){.selected = int_max(0, new_row(ui))};
}

/* The rows that can be selected. */
static int score_count(const struct ui *ui)
{
    return int_max(page_rows(&ui->leaderboard), new_row(ui) + 1);
}

static const struct score *score_on(const struct ui *ui, int row)
{
    if (row < page_rows(&ui->leaderboard))
        return &ui->leaderboard.page.rows.at[row];
    return row == new_row(ui) ? &ui->ending.score : NULL;
}

static void paint_title(const struct ui *ui, struct pen *pen)
{
    const struct leaderboard *leaderboard = &ui->leaderboard;
    struct buf text = {0};
    buf_format(&text, "%s%s board", ui->plan.local ? "local " : "", leaderboard->query.board);
    leaderboard_filter_describe(&leaderboard->query, &text);
    if (leaderboard->page.total > ROWS)
        buf_format(&text, ", %" PRId64 " scores", leaderboard->page.total);
    pen_text(pen, STYLE_KEY, "  Top Technicians  ");
    pen_right(pen, INK_GREY, buf_text(&text));
    pen_next_line(pen);
    buf_free(&text);
}

static void paint_rows(struct ui *ui, struct pen *pen, int height)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    int count = int_max(ROWS, score_count(ui));
    struct rect area = {pen->area.x, pen->area.y + pen->y, pen->area.width, int_min(count, height)};
    struct pen rows = list_begin(&leaderboard->list, count, pen->canvas, area);
    for (int i = 0; i < count; i++) {
        const struct score *score = score_on(ui, i);
        if (!score) {
            score_rows_empty(&rows, leaderboard->query.offset + i + 1);
            continue;
        }
        /* No wash, which would cost the row its own colour where there are few. */
        if (i == leaderboard->list.selected)
            pen_text(&rows, STYLE_TITLE, canvas_symbol(pen->canvas, "›", ">"));
        score_rows_score(&rows, score, is_new(ui, score),
                         ui->port->utc_offset_s(ui->port->context, score->datetime));
    }
    pen->y += area.height;
}

static const char *footnote(const struct ui *ui)
{
    const struct leaderboard *leaderboard = &ui->leaderboard;
    if (leaderboard->problem[0])
        return leaderboard->problem;
    if (!leaderboard->loading && score_count(ui) == 0)
        return ui->plan.local ? "No scores here yet. A local game's scores stay local."
                              : "No scores here yet.";
    return ui->plan.local ? "This is a local game: its scores stay on this machine." : "";
}

static void paint_keys(const struct ui *ui, struct canvas *canvas)
{
    const struct leaderboard *leaderboard = &ui->leaderboard;
    const struct score *score = score_on(ui, leaderboard->list.selected);
    const char *play_on = ui->live.view.you.can_rejoin    ? "rejoin"
                          : game_living_friend(&ui->live) ? "back to your friends"
                                                          : "play again";
    KEY_HINTS(ui, canvas, {ACTION_CONFIRM, leaderboard->after_ending ? play_on : NULL},
              {ACTION_REPLAY, score && score->has_replay ? "replay" : NULL},
              {ACTION_LOBBY, leaderboard->after_ending ? "lobby" : NULL},
              {ACTION_NEXT_BOARD, "next board"},
              {ACTION_NEXT_PAGE,
               leaderboard->page.total > leaderboard->query.offset + ROWS ? "more" : NULL},
              {ACTION_FILTER, "filter"}, {ACTION_TALK, "talk"},
              leaderboard->after_ending ? (struct key_hint){ACTION_QUIT, "quit"}
                                        : (struct key_hint){ACTION_BACK, "back"});
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    int width = int_min(canvas->size.width - 1, BOARD_COLUMNS_MAX);
    int top = canvas->size.height < ROOMY_ROWS ? 0 : (canvas->size.height - ROOMY_ROWS) / 3 + 1;
    struct pen pen = pen_in(canvas, (struct rect){(canvas->size.width - width) / 2, top, width,
                                                  canvas->size.height - 1 - top});
    paint_title(ui, &pen);
    pen.y += top > 0;
    score_rows_heading(&pen);
    const char *note = footnote(ui);
    paint_rows(ui, &pen,
               pen_rows_left(&pen) - (ui->leaderboard.problem[0] || score_count(ui) == 0));
    pen.x = 2;
    pen_wrap(&pen, ui->leaderboard.problem[0] ? INK_RED : INK_GREY, note, 2);
    messages_paint_latest(
        canvas, (struct rect){pen.area.x + 2, top + pen.y, width - 2, pen_rows_left(&pen)},
        &ui->chat);
    paint_keys(ui, canvas);
}

static void change_board(struct ui *ui, int step)
{
    struct score_query *query = &ui->leaderboard.query;
    int count = SCORE_BOARD_COUNT;
    int index = int_max(0, str_find(score_boards, SCORE_BOARD_COUNT, query->board));
    STR_COPY(query->board, score_boards[(index + step + count) % count]);
    query->offset = 0;
    leaderboard_ask(ui);
}

static void change_page(struct ui *ui, int step)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    int64_t offset = leaderboard->query.offset + (int64_t)step * ROWS;
    if (offset >= 0 && offset < leaderboard->page.total) {
        leaderboard->query.offset = offset;
        leaderboard_ask(ui);
    }
}

static void replay_selected(struct ui *ui)
{
    const struct score *score = score_on(ui, ui->leaderboard.list.selected);
    ui->leaderboard.problem[0] = '\0';
    if (score && score->has_replay)
        replay_open(ui, score->id);
    else if (score)
        STR_COPY(ui->leaderboard.problem,
                 str_equal(score->board, "daily")
                     ? "No replay yet: a daily run's is hidden until the day ends."
                     : "No replay of that run is kept.");
}

static void take_key(struct ui *ui, const struct key *key, enum action action)
{
    struct leaderboard *leaderboard = &ui->leaderboard;
    if (ui->now_ms < leaderboard->guard_until_ms)
        return;
    /* After a death, a hand that is still on the arrows must not turn the page. */
    enum dir sideways = leaderboard->after_ending ? DIR_NONE : action_dir(action);
    if (leaderboard->after_ending && (action == ACTION_CONFIRM || action == ACTION_BACK))
        play_on_after_death(ui);
    else if (leaderboard->after_ending && action == ACTION_LOBBY)
        presence_leave(ui);
    else if (action == ACTION_BACK || action == ACTION_LOBBY)
        ui_go_home(ui);
    else if (action == ACTION_NEXT_BOARD || sideways == DIR_E)
        change_board(ui, 1);
    else if (action == ACTION_PREVIOUS_BOARD || sideways == DIR_W)
        change_board(ui, -1);
    else if (action == ACTION_NEXT_PAGE || action == ACTION_PREVIOUS_PAGE)
        change_page(ui, action == ACTION_NEXT_PAGE ? 1 : -1);
    else if (action == ACTION_FILTER)
        leaderboard_filter_open(ui);
    else if (action == ACTION_TALK)
        prompt_open_chat(ui);
    else if (action == ACTION_HELP)
        help_open(ui);
    else if (action == ACTION_REPLAY ||
             (list_key(&leaderboard->list, score_count(ui), key, action) &&
              key->code != CODE_CLICK))
        replay_selected(ui);
}

const struct screen leaderboard_screen = {
    .paint = paint, .key = take_key, .place = PLACE_LEADERBOARD};
