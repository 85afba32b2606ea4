/* The end of a character: the fade to red, or the victory, and then the leaderboard. */
#include "client/ui/draw/pen.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/status_line.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "client/ui/state/screen.h"
#include "common/base/hash.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    FADE_MS = 2000,
    FADE_FRAME_MS = 50,
    FADE_STEP_MS = 450,   /* From one red to the next. */
    FADE_SPREAD_MS = 900, /* From the body to the far side of the map. */
    VICTORY_MS = 7000,
    CONFETTI_FRAME_MS = 120,
    CONFETTI_RARITY = 40,
};

struct ending {
    int64_t began_ms;
    struct leaderboard *leaderboard; /* Open beneath, so that its page is fetched meanwhile. */
};

static int elapsed_ms(const struct ui *ui, const struct ending *ending)
{
    int64_t elapsed = ui->now_ms - ending->began_ms;
    return elapsed < VICTORY_MS ? (int)elapsed : VICTORY_MS;
}

/* The red spreads from where you fell, and deepens. */
static void paint_blood(const struct map_pane *pane, struct pos body, int time_ms)
{
    static const unsigned washes[] = {WASH_BLOOD_DIM, WASH_BLOOD, WASH_BLOOD_BRIGHT};
    struct rect area = pane->area;
    int span = area.width * area.width / 2 + 2 * area.height * area.height;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            /* A cell is twice as tall as it is wide. */
            int64_t far =
                pos_distance_squared((struct pos){x, 2 * y}, (struct pos){body.x, 2 * body.y});
            int since_ms = time_ms - int_min((int)(FADE_SPREAD_MS * far / span), FADE_SPREAD_MS);
            if (since_ms >= 0)
                canvas_restyle(pane->canvas, (struct rect){x, y, 1, 1}, STYLE_INK | STYLE_WASH,
                               INK_RED | washes[int_min(since_ms / FADE_STEP_MS, 2)]);
        }
    }
}

static void paint_death(struct ui *ui, const struct ending *ending, struct canvas *canvas)
{
    const struct score *score = &ui->presence->score;
    struct pos body = ui->live.body_elsewhere ? game_focus(&ui->live) : game_you(&ui->live);
    struct map_pane pane = game_panes_paint(ui, canvas, &body);
    bool still = ui->settings->reduced_motion;
    paint_blood(&pane, map_to_screen(&pane, body), still ? FADE_MS : elapsed_ms(ui, ending));
    if (!still)
        ui_wake_at(ui, ui->now_ms + FADE_FRAME_MS);

    char text[LINE_BYTES];
    score_outcome(score, text, sizeof text);
    status_line_say(ui, canvas, layout_for(canvas->size).status, STYLE_TITLE | WASH_HARM, text);
    key_hints_clear(ui, canvas);
}

static void paint_confetti(struct canvas *canvas, int fallen)
{
    static const unsigned inks[] = {INK_YELLOW, INK_ORANGE, INK_CYAN, INK_PINK, INK_GREEN};
    static const char shapes[] = "*+.'o";
    for (size_t i = 0; i < size_area(canvas->size); i++) {
        struct pos pos = size_pos(canvas->size, i);
        uint64_t luck = hash_number(hash_number(0, (uint64_t)pos.x), (uint64_t)(pos.y - fallen));
        if (luck % CONFETTI_RARITY == 0)
            canvas_put(canvas, pos, shapes[(luck >> 16) % (sizeof shapes - 1)], 1,
                       inks[(luck >> 32) % COUNT_OF(inks)]);
    }
}

static void paint_victory(struct ui *ui, const struct ending *ending, struct canvas *canvas)
{
    enum { BOX_COLUMNS = 52, BOX_ROWS = 14 };
    static const char *const cup[] = {" .-=======-. ", "(|  * * *  |)", "  \\       /  ",
                                      "   `-. .-'   ", "    _|_|_    "};
    const struct score *score = &ui->presence->score;
    bool still = ui->settings->reduced_motion;
    paint_confetti(canvas, still ? 0 : elapsed_ms(ui, ending) / CONFETTI_FRAME_MS);
    if (!still)
        ui_wake_at(ui, ui->now_ms + CONFETTI_FRAME_MS);

    struct rect box = layout_box(canvas->size, BOX_COLUMNS, BOX_ROWS);
    struct pen pen = pen_box(canvas, box, "");
    for (size_t i = 0; i < COUNT_OF(cup); i++)
        pen_centre(&pen, STYLE_KEY, cup[i]);
    pen.y += box.height == BOX_ROWS;
    char text[LINE_BYTES];
    STR_FORMAT(text, "Victory! %s has won.", score->player);
    pen_centre(&pen, STYLE_KEY, text);
    pen_centre(&pen, INK_TEXT, "Management is delighted, and expects");
    pen_centre(&pen, INK_TEXT, "you at your desk on Monday as usual.");
    pen_next_line(&pen);
    STR_FORMAT(text, "%d XP, %d kill%s, %d turn%s", score->xp, score->kills,
               score->kills == 1 ? "" : "s", score->turns, score->turns == 1 ? "" : "s");
    pen_centre(&pen, INK_GREY, text);
    KEY_HINTS(ui, canvas, {ACTION_CONFIRM, elapsed_ms(ui, ending) >= FADE_MS ? "go on" : NULL});
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct ending *ending = state;
    if (ui->presence->score.won)
        paint_victory(ui, ending, canvas);
    else
        paint_death(ui, ending, canvas);
}

static void finish(struct ui *ui, struct ending *ending)
{
    leaderboard_guard(ui, ending->leaderboard);
    screen_close(ui, ending);
    ui->dirty = true;
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct ending *ending = state;
    (void)key;
    if (elapsed_ms(ui, ending) >= FADE_MS && (action == ACTION_CONFIRM || action == ACTION_BACK))
        finish(ui, ending);
}

static void update(struct ui *ui, void *state)
{
    struct ending *ending = state;
    int length_ms = ui->presence->score.won ? VICTORY_MS : FADE_MS;
    if (elapsed_ms(ui, ending) >= length_ms)
        finish(ui, ending);
    else
        ui_wake_at(ui, ending->began_ms + (elapsed_ms(ui, ending) < FADE_MS ? FADE_MS : length_ms));
}

void ending_open(struct ui *ui)
{
    static const struct screen screen = {
        .state_bytes = sizeof(struct ending), .paint = paint, .key = take_key, .update = update};
    struct leaderboard *leaderboard = leaderboard_open_after_ending(ui);
    struct ending *ending = screen_open(ui, &screen);
    *ending = (struct ending){ui->now_ms, leaderboard};
}
