#include "client/ui/panes/status_line.h"

#include "client/ui/draw/pen.h"
#include "client/ui/game/friends.h"
#include "client/ui/panes/layout.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/presence.h"
#include "common/base/str.h"

enum { ROUND_TRIP_HIGH_MS = 100, ROUND_TRIP_STEP_MS = 10, BRIEF_COLUMNS = 45 };

int status_line_round_trip_ms(int round_trip_ms)
{
    return round_trip_ms < ROUND_TRIP_HIGH_MS ? 0
                                              : round_trip_ms - round_trip_ms % ROUND_TRIP_STEP_MS;
}

bool status_line_say(const struct ui *ui, struct canvas *canvas, struct rect area, unsigned style,
                     const char *text)
{
    canvas_fill(canvas, area, INK_TEXT);
    struct pen pen = pen_in(canvas, area);
    pen_rule(&pen, INK_DARK);
    char lag[WORD_BYTES] = "";
    if (ui->stalled)
        STR_COPY(lag, " no answer yet ");
    else if (status_line_round_trip_ms(ui->round_trip_ms) > 0)
        STR_FORMAT(lag, " lag %d ms ", status_line_round_trip_ms(ui->round_trip_ms));
    pen.x = 1;
    int columns = pen_right(&pen, INK_ORANGE, lag);
    if (!*text)
        return true;
    char padded[LINE_BYTES];
    STR_FORMAT(padded, " %s ", text);
    pen_column(&pen, style, padded, columns);
    return canvas_text_width(canvas, padded) <= columns;
}

static void name_awaited(const struct view *view, struct buf *text, const char *lead)
{
    VEC_EACH (const struct thing, friend, &view->party) {
        if (friend->awaited) {
            buf_format(text, "%s%s", lead, friend->name);
            lead = ", ";
        }
    }
}

static bool stands_under_blow(const struct game *game)
{
    VEC_EACH (const struct thing, thing, &game->view.things) {
        if (pos_equal(thing_pos(thing), game_you(game)) && str_equal(thing->type, "blow"))
            return true;
    }
    return false;
}

static bool is_in_hazard(const struct game *game)
{
    return game_terrain_is(game, game_you(game), "hazard") && !game->view.you.is_proof;
}

static void tell_of_fallen(const struct view *view, const struct thing *fallen, struct buf *text,
                           bool is_brief)
{
    char place[LINE_BYTES];
    size_t steps = strlen(fallen->way);
    if (is_brief && steps > 0) /* The map shows which way. */
        STR_FORMAT(place, "%zu step%s", steps, steps == 1 ? "" : "s");
    else
        friends_whereabouts(view, fallen, place);
    buf_format(text, is_brief ? "%s DOWN: %d turn%s" : "%s is DOWN! %d turn%s left", fallen->name,
               fallen->rescue_turns, fallen->rescue_turns == 1 ? "" : "s");
    if (*place)
        buf_format(text, ", %s", place);
}

/* These three write what there is to say, if anything, and return its style. */
static unsigned tell_plight(const struct ui *ui, struct buf *text, bool is_brief)
{
    const struct you *you = &ui->live.view.you;
    const struct thing *focus = thing_find(&ui->live.view.party, you->focus);
    if (ui->where == WHERE_WATCHING) {
        bool up = game_you_are(&ui->live, "up");
        buf_format(text, "Watching %s%s%s", ui->presence->watched, up ? "" : ": ",
                   up ? "" : you->state);
        return INK_CYAN | STYLE_BOLD;
    }
    if (game_you_are(&ui->live, "dead")) {
        buf_format(text, "You are dead%s%s", focus ? ", and watching " : "",
                   focus ? focus->name : "");
        return INK_RED | STYLE_BOLD;
    }
    const char *low = you->low_health ? " LOW HEALTH!" : "";
    if (game_you_are(&ui->live, "down"))
        buf_format(text, "DOWN! Friends have %d turn%s%s", you->rescue_turns,
                   you->rescue_turns == 1 ? "" : "s",
                   is_brief         ? ""
                   : you->can_crawl ? ". You can crawl"
                                    : " to reach you");
    else if (stands_under_blow(&ui->live))
        buf_format(text, "STEP ASIDE! %s",
                   you->low_health ? "LOW HEALTH!" : "A blow is aimed here");
    else if (ui->commands->confirm_fight)
        buf_format(text, "%sReally fight on?", you->low_health ? "Badly hurt. " : "");
    else if (is_in_hazard(&ui->live) && !ui->commands->holding)
        buf_format(text, "GET CLEAR of the %s!%s",
                   game_terrain_at(&ui->live, game_you(&ui->live))->name, is_brief ? "" : low);
    else if (words_hold(you->statuses, "burning") && !ui->commands->holding)
        buf_format(text, "ON FIRE!%s", low);
    else if (you->low_health && !ui->commands->holding)
        buf_add_text(text, "LOW HEALTH!");
    else if (friends_fallen(&ui->live.view) && !ui->commands->holding)
        tell_of_fallen(&ui->live.view, friends_fallen(&ui->live.view), text, is_brief);
    return STYLE_TITLE | WASH_HARM;
}

static unsigned tell_opening(const struct ui *ui, struct buf *text)
{
    const struct you *you = &ui->live.view.you;
    if (!ui->commands->holding && !you->covering && !ui->live.refusal[0] && !ui->replayed)
        buf_add_text(text, you->opening);
    return INK_GREEN | STYLE_BOLD;
}

static const struct thing *set_up_for_you(const struct view *view)
{
    VEC_EACH (const struct thing, thing, &view->things)
        if (view->you.danger && friends_have_set_up(view, thing))
            return thing;
    return NULL;
}

static unsigned tell_party(const struct ui *ui, struct buf *text)
{
    const struct view *view = &ui->live.view;
    const struct thing *leader = thing_find(&view->party, view->you.following);
    const struct thing *covered = thing_find(&view->party, view->you.covering);
    const struct thing *set_up = set_up_for_you(view);
    if (ui->commands->holding)
        name_awaited(view, text, "Press again to act without ");
    else if (covered)
        buf_format(text, "Covering %s: you strike when they act", covered->name);
    else if (set_up)
        buf_format(text, "Set up for you: hit the %s", set_up->name);
    else if (leader && view->you.follow_paused)
        buf_format(text, "Your move. Still following %s", leader->name);
    else if (leader)
        buf_format(text, "Following %s", leader->name);
    else
        name_awaited(view, text, "Play on. Yet to move: ");
    return set_up && !covered && !ui->commands->holding ? INK_GREEN | STYLE_BOLD : INK_YELLOW;
}

bool status_line_paint(struct ui *ui, struct canvas *canvas, struct rect area)
{
    const struct game *game = ui_shown_game(ui);
    struct buf text = {0};
    unsigned style = tell_plight(ui, &text, area.width < BRIEF_COLUMNS);
    if (text.size == 0)
        style = tell_opening(ui, &text);
    if (text.size == 0)
        style = tell_party(ui, &text);
    bool refusal_shown = false;
    if (text.size > 0)
        status_line_say(ui, canvas, area, style, text.bytes);
    else if (game->refusal[0])
        refusal_shown = status_line_say(ui, canvas, area, INK_WHITE, game->refusal);
    const struct you *you = &game->view.you;
    bool has_ticket = you->ticket[0] && !layout_has_room_for_ticket(canvas->size);
    char place[LINE_BYTES];
    if (you->cuts)
        STR_FORMAT(place, "%s%sCuts %d", you->place, you->place[0] ? ", " : "", you->cuts);
    else
        STR_COPY(place, you->place);
    if (text.size == 0 && !refusal_shown)
        status_line_say(ui, canvas, area, has_ticket ? INK_PINK : INK_GREY,
                        has_ticket ? you->ticket : place);
    buf_free(&text);
    return refusal_shown;
}
