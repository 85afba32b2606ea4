#include "client/ui/state/presence.h"

#include "client/ui/panes/status_line.h"
#include "client/ui/state/context.h"
#include "client/ui/state/tips.h"
#include "common/base/str.h"
#include "common/text/name.h"

static bool begin_entering(struct ui *ui)
{
    if (ui->presence.entering || ui->offline)
        return false;
    command_queue_flush(ui);
    ui->presence.entering = true;
    return true;
}

void presence_new_run(struct ui *ui, const struct run_options *options)
{
    if (!begin_entering(ui))
        return;
    ui->presence.options = *options;
    ui->presence.options.again = false;
    ui->presence.founded = true;
    ui_send(ui, &(struct request){.type = REQUEST_NEW, .options = *options});
}

void presence_join(struct ui *ui, const char *player, int64_t run)
{
    if (!begin_entering(ui))
        return;
    ui->presence.founded &= run != 0 && run == ui->live.view.run;
    struct request request = {.type = REQUEST_JOIN, .join.run = run};
    STR_COPY(request.join.player, player);
    STR_COPY(request.join.kit, ui->presence.options.kit);
    ui_send(ui, &request);
}

void presence_watch(struct ui *ui, const char *player)
{
    if (!begin_entering(ui))
        return;
    STR_COPY(ui->presence.watched, player);
    ui_send_about(ui, REQUEST_WATCH, player);
}

static void enter_lobby(struct ui *ui)
{
    ui->presence.where = WHERE_LOBBY;
    game_free(&ui->live);
    ui_go_home(ui);
}

void presence_leave(struct ui *ui)
{
    if (ui->presence.entering || ui->offline)
        return;
    command_queue_flush(ui);
    ui_send(ui, &(struct request){.type = REQUEST_LEAVE});
    enter_lobby(ui);
}

void presence_play_again(struct ui *ui)
{
    struct run_options options = ui->presence.options;
    if (!ui->presence.founded) {
        const struct you *you = &ui->live.view.you;
        options = (struct run_options){0};
        STR_COPY(options.campaign, ui->ending.score.campaign);
        STR_COPY(options.mode, you->mode);
    }
    if (!options.kit[0]) /* Else the server might deal another. */
        STR_COPY(options.kit, ui->live.view.you.kit);
    options.daily = false; /* There is one attempt a day. */
    options.again = true;
    presence_new_run(ui, &options);
}

static void pursue_goal(struct ui *ui, int64_t run)
{
    const struct ui_plan *plan = &ui->plan;
    if (plan->goal == UI_GOAL_NEW)
        presence_new_run(ui, &plan->options);
    else if (plan->goal == UI_GOAL_JOIN)
        presence_join(ui, plan->player, 0);
    else if (plan->goal == UI_GOAL_WATCH)
        presence_watch(ui, plan->player);
    else if (run == 0)
        ui_send(ui, &(struct request){.type = REQUEST_LOBBY});
    ui->presence.skip_a_view = ui->presence.entering && run != 0;
}

void ui_disconnected(struct ui *ui, const char *reason)
{
    ui_repaint(ui);
    ui->offline = true;
    STR_COPY(ui->offline_reason, reason);
    ui->commands.chore = CHORE_NONE;
}

/* Whatever was asked of the old connection will never be answered. */
void ui_connected(struct ui *ui)
{
    ui_repaint(ui);
    ui->offline = false;
    ui->presence.entering = ui->presence.skip_a_view = false;
    ui->description.asking = false;
    leaderboard_ask_again(ui);
    replay_ask_again(ui);
}

void ui_round_trip(struct ui *ui, int round_trip_ms)
{
    if (status_line_round_trip_ms(round_trip_ms) != status_line_round_trip_ms(ui->round_trip_ms))
        ui_repaint(ui);
    ui->round_trip_ms = round_trip_ms;
}

static void take_welcome(struct ui *ui, const struct reply_welcome *welcome)
{
    struct presence *presence = &ui->presence;
    ui_connected(ui);
    STR_COPY(presence->name, welcome->name);
    STR_COPY(presence->server, welcome->server);
    STR_COPY(presence->motd, welcome->motd);
    ui->resuming = welcome->run != 0;
    presence->logged_in = true;

    if (ui->screen == &name_screen) {
        pursue_goal(ui, welcome->run);
    } else if (presence->where == WHERE_WATCHING && welcome->run == 0) {
        char watched[NAME_BYTES];
        STR_COPY(watched, presence->watched);
        presence_watch(ui, watched);
    } else if (welcome->run == 0) {
        ui_send(ui, &(struct request){.type = REQUEST_LOBBY});
    }
}

static void take_lobby(struct ui *ui, const struct lobby *lobby)
{
    lobby_take_listing(ui, lobby);
    if (ui->presence.entering || ui->resuming)
        return;
    if (ui->presence.where == WHERE_LOBBY && ui->screen != &name_screen)
        return;
    /* The server has put us out, and its last words say why. */
    const struct message_log *log = &ui->live.log;
    if (log->messages.count > 0 && log->messages.at[log->messages.count - 1].style == STYLE_NOTICE)
        message_log_add(&ui->chat, "", STYLE_NOTICE,
                        log->messages.at[log->messages.count - 1].text);
    enter_lobby(ui);
}

static void arrive(struct ui *ui, const struct view_diff *diff, struct game_changes changes)
{
    struct presence *presence = &ui->presence;
    bool asked = presence->entering || presence->where == WHERE_LOBBY;
    presence->entering = false;
    presence->where = diff->watching[0] ? WHERE_WATCHING : WHERE_RUN;
    STR_COPY(presence->watched, diff->watching);
    if (changes.new_character)
        ui->ending = (struct ending){0};
    message_log_drop_notices(&ui->chat);
    if (ui->screen == &name_screen && presence->motd[0])
        ui_tell(ui, STYLE_NOTICE, presence->motd);
    if (asked || changes.new_character || (changes.new_floor && ui->screen == &cursor_screen))
        ui_go_home(ui);
}

static void take_view(struct ui *ui, const struct view_diff *diff)
{
    struct presence *presence = &ui->presence;
    ui->resuming &= !diff->full;
    if (diff->full && presence->skip_a_view) {
        presence->skip_a_view = false;
        return;
    }
    if (!presence->logged_in || (!diff->full && presence->where == WHERE_LOBBY))
        return;

    struct game_changes changes =
        game_apply(&ui->live, diff, ui->settings->reduced_motion ? 0 : ui->now_ms);
    if (changes.misfit && diff->full) {
        ui->port->quit(ui->port->context, "the server sent a map that makes no sense; check that "
                                          "both ends run a current release");
        enter_lobby(ui);
        return;
    }
    if (changes.misfit)
        ui_send(ui, &(struct request){.type = REQUEST_SYNC});
    if (diff->full)
        arrive(ui, diff, changes);
    command_queue_take_changes(ui, diff, changes);
    if (presence->where == WHERE_RUN && changes.harmed)
        ui_ring(ui, BELL_HARM);
    tips_offer(ui);
}

static void take_chat(struct ui *ui, const char *from, const char *text)
{
    const struct view *view = &ui->live.view;
    const char *colour = str_equal(view->you.name, from) ? view->you.colour : "cyan";
    VEC_EACH (const struct thing, friend, &view->party) {
        if (str_equal(friend->name, from))
            colour = friend->look.colour;
    }
    message_log_add(&ui->chat, from, style_of_colour(colour) | STYLE_BOLD, text);
    if (!name_equal(from, ui->presence.name))
        ui_ring(ui, BELL_CHAT);
}

static void fail_to_enter(struct ui *ui, const char *text)
{
    ui->presence.entering = false;
    if (ui->screen == &name_screen) { /* The command line asked for it. */
        ui->port->quit(ui->port->context, text);
        return;
    }
    /* The server may or may not have left the last run, so make sure. */
    presence_leave(ui);
    ui_tell(ui, INK_RED, text);
}

static void take_error(struct ui *ui, const char *code, const char *text, const char *request)
{
    if (!*text)
        text = code;
    if (str_equal(request, "replay"))
        replay_fail(ui, text);
    else if (!ui->presence.logged_in)
        name_refuse(ui, code, text);
    else if (str_equal(request, "scores"))
        leaderboard_fail(ui, text);
    else if (str_equal(request, "look"))
        description_take(ui, NULL);
    else if (ui->presence.entering && words_hold("new,join,watch", request))
        fail_to_enter(ui, text);
    else
        ui_tell(ui, INK_RED, text);
}

static void take_over(struct ui *ui, const struct score *score)
{
    if (ui->presence.where == WHERE_RUN && !ui->presence.entering && !ui->ending.scored)
        ending_open(ui, score);
}

void ui_receive(struct ui *ui, const struct reply *reply)
{
    if (reply->type == REPLY_PONG || reply->type == REPLY_UNKNOWN)
        return;
    ui_repaint(ui);
    switch (reply->type) {
    case REPLY_WELCOME:
        take_welcome(ui, &reply->welcome);
        break;
    case REPLY_LOBBY:
        take_lobby(ui, &reply->lobby);
        break;
    case REPLY_VIEW:
        take_view(ui, &reply->view);
        break;
    case REPLY_LOOK:
        description_take(ui, &reply->look);
        break;
    case REPLY_CHAT:
        take_chat(ui, reply->chat.from, reply->chat.text);
        break;
    case REPLY_SCORES:
        leaderboard_take_page(ui, &reply->scores);
        break;
    case REPLY_ERROR:
        take_error(ui, reply->error.code, reply->error.text, reply->error.re);
        break;
    case REPLY_NOTICE:
        ui_tell(ui, STYLE_NOTICE, reply->notice);
        break;
    case REPLY_OVER:
        take_over(ui, &reply->over);
        break;
    case REPLY_REPLAY:
        replay_take_chunk(ui, &reply->replay);
        break;
    default:
        break;
    }
}
