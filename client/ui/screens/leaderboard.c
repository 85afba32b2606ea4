/* "Top Technicians": a page of a leaderboard, after an ending or to browse. */
#include <inttypes.h>

#include "client/ui/dialogs/prompt.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/layout.h"
#include "client/ui/panes/messages.h"
#include "client/ui/panes/recap.h"
#include "client/ui/panes/score_rows.h"
#include "client/ui/screens/leaderboard_query.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/run_recap.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/base/str.h"

enum { ROWS = SCORE_ROWS_DEFAULT, GUARD_MS = 500, BOARD_COLUMNS_MAX = 92, ROOMY_ROWS = 24 };

/* The rows that a recap leaves for the title, the heading and a few scores. */
enum { ROWS_BESIDE_RECAP = 8, TALK_ROWS = 3 };

struct leaderboard {
    struct leaderboard_query query;
    struct list list;
    bool after_ending;      /* The ending's score is marked, and leaving plays again. */
    int64_t guard_until_ms; /* Keys before then were meant for the game. */
};

static bool is_new(const struct ui *ui, const struct leaderboard *leaderboard,
                   const struct score *score)
{
    return leaderboard->after_ending && score->id == ui->presence->score.id;
}

static int page_rows(const struct leaderboard *leaderboard)
{
    return leaderboard->query.page.rows.count < ROWS ? (int)leaderboard->query.page.rows.count
                                                     : ROWS;
}

/* The new score's row: on the page, else below it, else -1 in another list. */
static int new_row(const struct ui *ui, const struct leaderboard *leaderboard)
{
    for (int i = 0; i < page_rows(leaderboard); i++) {
        if (is_new(ui, leaderboard, &leaderboard->query.page.rows.at[i]))
            return i;
    }
    bool belongs = leaderboard_query_holds(&leaderboard->query, &ui->presence->score);
    return leaderboard->after_ending && belongs ? page_rows(leaderboard) : -1;
}

static void take_page(struct ui *ui, struct leaderboard *leaderboard, const struct score_page *page)
{
    leaderboard_query_take(ui, &leaderboard->query, page);
    leaderboard->list = (struct list){.selected = int_max(0, new_row(ui, leaderboard))};
}

/* The rows that can be selected. */
static int score_count(const struct ui *ui, const struct leaderboard *leaderboard)
{
    return int_max(page_rows(leaderboard), new_row(ui, leaderboard) + 1);
}

static const struct score *score_on(const struct ui *ui, const struct leaderboard *leaderboard,
                                    int row)
{
    if (row < page_rows(leaderboard))
        return &leaderboard->query.page.rows.at[row];
    return row == new_row(ui, leaderboard) ? &ui->presence->score : NULL;
}

static void paint_title(const struct ui *ui, const struct leaderboard *leaderboard, struct pen *pen)
{
    struct buf text = {0};
    bool is_local = ui->plan.local && !str_equal(leaderboard->query.wanted.board, "league");
    buf_format(&text, "%s%s board", is_local ? "local " : "", leaderboard->query.wanted.board);
    leaderboard_query_describe(&leaderboard->query, &text);
    if (leaderboard->query.page.total > ROWS)
        buf_format(&text, ", %" PRId64 " scores", leaderboard->query.page.total);
    pen_text(pen, STYLE_KEY, "  Top Technicians  ");
    if (pen->x + canvas_text_width(pen->canvas, buf_text(&text)) <= pen->area.width) {
        pen_right(pen, INK_GREY, buf_text(&text));
        pen_next_line(pen);
    } else {
        pen_next_line(pen);
        pen->x = 2;
        pen_wrap(pen, INK_GREY, buf_text(&text), 2);
    }
    buf_free(&text);
}

static void paint_rows(struct ui *ui, struct leaderboard *leaderboard, struct pen *pen, int height)
{
    const struct score_query *wanted = &leaderboard->query.wanted;
    int count = int_max(ROWS, score_count(ui, leaderboard));
    struct rect area = {pen->area.x, pen->area.y + pen->y, pen->area.width, int_min(count, height)};
    struct pen rows = list_begin(&leaderboard->list, count, pen->canvas, area);
    for (int i = 0; i < count; i++) {
        const struct score *score = score_on(ui, leaderboard, i);
        if (!score) {
            score_rows_empty(&rows, score_query_seeks_name(wanted) ? 0 : wanted->offset + i + 1);
            continue;
        }
        canvas_add_hotspot(pen->canvas, pen_row(&rows), CODE_ROW, i);
        /* No wash, which would cost the row its own colour where there are few. */
        if (i == leaderboard->list.selected)
            pen_text(&rows, STYLE_TITLE, canvas_symbol(pen->canvas, "›", ">"));
        int64_t position = i < page_rows(leaderboard) || !score->place
                               ? score_position(score, wanted)
                               : score->place;
        score_rows_score(&rows, score, position, is_new(ui, leaderboard, score),
                         ui->port->utc_offset_s(ui->port->context, score->datetime));
    }
    pen->y += area.height;
}

static const char *footnote(const struct ui *ui, const struct leaderboard *leaderboard)
{
    bool stays_local = ui->plan.local && !ui->presence->league[0];
    if (leaderboard->query.problem[0])
        return leaderboard->query.problem;
    bool is_empty = !leaderboard->query.loading && score_count(ui, leaderboard) == 0;
    if (is_empty && score_query_filters(&leaderboard->query.wanted))
        return "No scores here match the filter.";
    if (is_empty)
        return stays_local ? "No scores here yet. A local game's scores stay local."
                           : "No scores here yet.";
    return stays_local ? "This is a local game: its scores stay on this machine." : "";
}

static void paint_keys(const struct ui *ui, const struct leaderboard *leaderboard,
                       struct canvas *canvas)
{
    const struct score *score = score_on(ui, leaderboard, leaderboard->list.selected);
    const struct leaderboard_query *query = &leaderboard->query;
    const char *earlier = query->wanted.day[0] ? "earlier day" : "last season";
    const char *go_back =
        ui->touch || layout_is_narrow(canvas->size) ? "to friends" : "back to your friends";
    const char *play_on = ui->live.view.you.can_rejoin    ? "rejoin"
                          : game_living_friend(&ui->live) ? go_back
                          : run_recap_ends_tutorial(ui)   ? "start work"
                                                          : "play again";
    KEY_HINTS(
        ui, canvas, {ACTION_CONFIRM, leaderboard->after_ending ? play_on : NULL},
        {ACTION_REPLAY, score && score->has_replay ? "replay" : NULL},
        {ACTION_LOBBY, leaderboard->after_ending ? "lobby" : NULL},
        {ACTION_NEXT_BOARD, "next board"},
        {ACTION_NEXT_PAGE, leaderboard->query.page.total > leaderboard->query.wanted.offset + ROWS
                               ? (ui->touch ? "next page" : "more")
                               : NULL},
        {ACTION_EARLIER, leaderboard_query_neighbour(query, -1) ? earlier : NULL},
        {ACTION_NEXT_CAMPAIGN, str_equal(query->wanted.board, "custom") ? "campaign" : NULL},
        {ACTION_FILTER, "filter"},
        {ACTION_LATER, leaderboard_query_neighbour(query, 1) ? "later" : NULL},
        {ACTION_PREVIOUS_PAGE, leaderboard->query.wanted.offset > 0 ? "page back" : NULL},
        {ACTION_CHARACTER, leaderboard->after_ending && ui->recap->is_offered ? "recap" : NULL},
        {ACTION_TALK, "talk"},
        leaderboard->after_ending ? (struct key_hint){ACTION_QUIT, "quit"}
                                  : (struct key_hint){ACTION_BACK, "back"});
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct leaderboard *leaderboard = state;
    int width = int_min(canvas->size.width - 1, BOARD_COLUMNS_MAX);
    int top = canvas->size.height < ROOMY_ROWS ? 0 : (canvas->size.height - ROOMY_ROWS) / 3 + 1;
    struct pen pen = pen_in(canvas, (struct rect){(canvas->size.width - width) / 2, top, width,
                                                  canvas->size.height - 1 - top});
    if (leaderboard->after_ending)
        recap_paint_briefly(ui, &pen, pen.area.height - ROWS_BESIDE_RECAP);
    paint_title(ui, leaderboard, &pen);
    const struct score_day *day = &leaderboard->query.page.daily;
    if (day->day[0])
        score_rows_day(&pen, day, ui->port->utc_offset_s(ui->port->context, day->closes));
    else
        pen.y += top > 0;
    score_rows_heading(&pen);
    const char *note = footnote(ui, leaderboard);
    struct pen measure = {canvas, {.width = width}, .x = 2};
    if (leaderboard->query.problem[0] || score_count(ui, leaderboard) == 0)
        pen_wrap(&measure, INK_TEXT, note, 2);
    const struct score *score = score_on(ui, leaderboard, leaderboard->list.selected);
    bool has_details = score && !score_rows_are_whole(width);
    /* The recap takes its rows from the table, and not from friends who are talking it over. */
    bool has_talk = leaderboard->after_ending && ui->live.view.party.count > 0 &&
                    !layout_is_short(canvas->size);
    paint_rows(ui, leaderboard, &pen,
               pen_rows_left(&pen) - measure.y - has_details - (has_talk ? TALK_ROWS : 0));
    if (has_details)
        score_rows_details(&pen, score, ui->port->utc_offset_s(ui->port->context, score->datetime));
    pen.x = 2;
    if (measure.y > 0 || pen_rows_left(&pen) > layout_is_narrow(canvas->size))
        pen_wrap(&pen, leaderboard->query.problem[0] ? INK_RED : INK_GREY, note, 2);
    messages_paint_latest(
        canvas, (struct rect){pen.area.x + 2, top + pen.y, width - 2, pen_rows_left(&pen)},
        &ui->chat);
    paint_keys(ui, leaderboard, canvas);
}

static void change_page(struct ui *ui, struct leaderboard *leaderboard, int step)
{
    int64_t offset = leaderboard->query.wanted.offset + (int64_t)step * ROWS;
    if (offset >= 0 && offset < leaderboard->query.page.total) {
        leaderboard->query.wanted.offset = offset;
        leaderboard_query_ask(ui, &leaderboard->query);
    }
}

static void show_problem(void *state, const char *problem)
{
    struct leaderboard *leaderboard = state;
    leaderboard->query.loading = false;
    STR_COPY(leaderboard->query.problem, problem);
}

static void replay_selected(struct ui *ui, struct leaderboard *leaderboard)
{
    const struct score *score = score_on(ui, leaderboard, leaderboard->list.selected);
    leaderboard->query.problem[0] = '\0';
    /* A daily tower may have closed since this page came, and if not the server says when it will.
     */
    if (score && (score->has_replay || str_equal(score->board, "daily")))
        replay_open(ui, score->id, show_problem, leaderboard);
    else if (score)
        STR_COPY(leaderboard->query.problem, "No replay of that run is kept.");
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct leaderboard *leaderboard = state;
    if (ui->now_ms < leaderboard->guard_until_ms)
        return;
    /* After a death, a hand that is still on the arrows must not turn the page. */
    enum dir sideways = leaderboard->after_ending ? DIR_NONE : action_dir(action);
    if (leaderboard->after_ending && (action == ACTION_CONFIRM || action == ACTION_BACK))
        presence_play_on(ui);
    else if (leaderboard->after_ending && action == ACTION_LOBBY)
        presence_leave(ui);
    else if (action == ACTION_BACK || action == ACTION_LOBBY)
        screen_go_home(ui);
    else if (action == ACTION_NEXT_BOARD || sideways == DIR_E)
        leaderboard_query_step_board(ui, &leaderboard->query, 1);
    else if (action == ACTION_PREVIOUS_BOARD || sideways == DIR_W)
        leaderboard_query_step_board(ui, &leaderboard->query, -1);
    else if (action == ACTION_EARLIER || action == ACTION_LATER)
        leaderboard_query_step_time(ui, &leaderboard->query, action == ACTION_LATER ? 1 : -1);
    else if (action == ACTION_NEXT_CAMPAIGN)
        leaderboard_query_next_campaign(ui, &leaderboard->query);
    else if (action == ACTION_NEXT_PAGE || action == ACTION_PREVIOUS_PAGE)
        change_page(ui, leaderboard, action == ACTION_NEXT_PAGE ? 1 : -1);
    else if (action == ACTION_FILTER)
        leaderboard_query_filter(ui, &leaderboard->query);
    else if (action == ACTION_CHARACTER && leaderboard->after_ending)
        recap_open(ui);
    else if (action == ACTION_TALK)
        prompt_open_chat(ui);
    else if (action == ACTION_HELP)
        help_open(ui);
    else if (action == ACTION_REPLAY ||
             (list_key(&leaderboard->list, score_count(ui, leaderboard), key, action) &&
              key->code != CODE_ROW))
        replay_selected(ui, leaderboard);
}

static bool receive(struct ui *ui, void *state, const struct reply *reply)
{
    struct leaderboard *leaderboard = state;
    if (reply->type == REPLY_SCORES)
        take_page(ui, leaderboard, &reply->scores);
    else if (ui_is_refusal(reply, REQUEST_SCORES))
        show_problem(leaderboard, ui_error_text(&reply->error));
    else
        return false;
    return true;
}

static void ask_again(struct ui *ui, void *state)
{
    struct leaderboard *leaderboard = state;
    if (leaderboard->query.loading)
        leaderboard_query_ask(ui, &leaderboard->query);
}

static void release(struct ui *ui, void *state)
{
    (void)ui;
    struct leaderboard *leaderboard = state;
    score_page_free(&leaderboard->query.page);
}

static const struct screen screen = {.state_bytes = sizeof(struct leaderboard),
                                     .paint = paint,
                                     .key = take_key,
                                     .receive = receive,
                                     .reconnected = ask_again,
                                     .close = release,
                                     .place = PLACE_LEADERBOARD};

static void search(struct ui *ui, const char *text)
{
    struct leaderboard *leaderboard = screen_find(ui, &screen);
    if (leaderboard)
        leaderboard_query_search(ui, &leaderboard->query, text);
}

/* On the list that has the ending's score, if there is one. */
static struct leaderboard *open_board(struct ui *ui, const struct score *ending)
{
    struct leaderboard *leaderboard = screen_open(ui, &screen);
    leaderboard->after_ending = ending != NULL;
    leaderboard->query.on_search = search;
    STR_COPY(leaderboard->query.wanted.board, score_boards[0]);
    if (ending)
        score_query_follow(&leaderboard->query.wanted, ending);
    leaderboard_query_ask(ui, &leaderboard->query);
    return leaderboard;
}

void leaderboard_open(struct ui *ui)
{
    open_board(ui, NULL);
}

struct leaderboard *leaderboard_open_after_ending(struct ui *ui)
{
    return open_board(ui, &ui->presence->score);
}

void leaderboard_guard(struct ui *ui, struct leaderboard *leaderboard)
{
    leaderboard->guard_until_ms = ui->now_ms + GUARD_MS;
}
