#include "client/ui/state/presence.h"

#include "client/ui/panes/status_line.h"
#include "client/ui/state/context.h"
#include "client/ui/state/tips.h"
#include "common/base/str.h"
#include "common/text/name.h"

static bool begin_entering(struct ui *ui)
{
    if (ui->session.entering || ui->offline)
        return false;
    pilot_flush(ui);
    ui->session.entering = true;
    return true;
}

void session_new_run(struct ui *ui, const struct run_options *options)
{
    if (!begin_entering(ui))
        return;
    ui->session.options = *options;
    ui->session.options.again = false;
    ui->session.founded = true;
    ui_send(ui, &(struct request){.type = REQUEST_NEW, .options = *options});
}

void session_join(struct ui *ui, const char *player, int64_t run)
{
    if (!begin_entering(ui))
        return;
    ui->session.founded &= run != 0 && run == ui->live.view.run;
    struct request request = {.type = REQUEST_JOIN, .join.run = run};
    STR_COPY(request.join.player, player);
    STR_COPY(request.join.kit, ui->session.options.kit);
    ui_send(ui, &request);
}

void session_watch(struct ui *ui, const char *player)
{
    if (!begin_entering(ui))
        return;
    STR_COPY(ui->session.watched, player);
    ui_send_about(ui, REQUEST_WATCH, player);
}

static void enter_lobby(struct ui *ui)
{
    ui->session.where = WHERE_LOBBY;
    scene_free(&ui->live);
    ui_go_home(ui);
}

void session_leave(struct ui *ui)
{
    if (ui->session.entering || ui->offline)
        return;
    pilot_flush(ui);
    ui_send(ui, &(struct request){.type = REQUEST_LEAVE});
    enter_lobby(ui);
}

void session_play_again(struct ui *ui)
{
    struct run_options options = ui->session.options;
    if (!ui->session.founded) {
        const struct you *you = &ui->live.view.you;
        options = (struct run_options){0};
        STR_COPY(options.campaign, ui->ending.score.campaign);
        STR_COPY(options.mode, you->mode);
    }
    if (!options.kit[0]) /* Else the server might deal another. */
        STR_COPY(options.kit, ui->live.view.you.kit);
    options.daily = false; /* There is one attempt a day. */
    options.again = true;
    session_new_run(ui, &options);
}

static void pursue_goal(struct ui *ui, int64_t run)
{
    const struct ui_plan *plan = &ui->plan;
    if (plan->goal == UI_GOAL_NEW)
        session_new_run(ui, &plan->options);
    else if (plan->goal == UI_GOAL_JOIN)
        session_join(ui, plan->player, 0);
    else if (plan->goal == UI_GOAL_WATCH)
        session_watch(ui, plan->player);
    else if (run == 0)
        ui_send(ui, &(struct request){.type = REQUEST_LOBBY});
    ui->session.skip_a_view = ui->session.entering && run != 0;
}

void ui_disconnected(struct ui *ui, const char *reason)
{
    ui_repaint(ui);
    ui->offline = true;
    STR_COPY(ui->offline_reason, reason);
    ui->pilot.chore = CHORE_NONE;
}

/* Whatever was asked of the old connection will never be answered. */
void ui_connected(struct ui *ui)
{
    ui_repaint(ui);
    ui->offline = false;
    ui->session.entering = ui->session.skip_a_view = false;
    ui->description.asking = false;
    table_ask_again(ui);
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
    struct session *session = &ui->session;
    ui_connected(ui);
    STR_COPY(session->name, welcome->name);
    STR_COPY(session->server, welcome->server);
    STR_COPY(session->motd, welcome->motd);
    ui->resuming = welcome->run != 0;
    session->logged_in = true;

    if (ui->screen == &name_screen) {
        pursue_goal(ui, welcome->run);
    } else if (session->where == WHERE_WATCHING && welcome->run == 0) {
        char watched[NAME_BYTES];
        STR_COPY(watched, session->watched);
        session_watch(ui, watched);
    } else if (welcome->run == 0) {
        ui_send(ui, &(struct request){.type = REQUEST_LOBBY});
    }
}

static void take_lobby(struct ui *ui, const struct lobby *lobby)
{
    lobby_take_listing(ui, lobby);
    if (ui->session.entering || ui->resuming)
        return;
    if (ui->session.where == WHERE_LOBBY && ui->screen != &name_screen)
        return;
    /* The server has put us out, and its last words say why. */
    const struct message_log *log = &ui->live.log;
    if (log->messages.count > 0 && log->messages.at[log->messages.count - 1].style == STYLE_NOTICE)
        message_log_add(&ui->chat, "", STYLE_NOTICE,
                        log->messages.at[log->messages.count - 1].text);
    enter_lobby(ui);
}

static void arrive(struct ui *ui, const struct view_diff *diff, struct scene_news news)
{
    struct session *session = &ui->session;
    bool asked = session->entering || session->where == WHERE_LOBBY;
    session->entering = false;
    session->where = diff->watching[0] ? WHERE_WATCHING : WHERE_RUN;
    STR_COPY(session->watched, diff->watching);
    if (news.new_character)
        ui->ending = (struct ending){0};
    message_log_drop_notices(&ui->chat);
    if (ui->screen == &name_screen && session->motd[0])
        ui_tell(ui, STYLE_NOTICE, session->motd);
    if (asked || news.new_character || (news.new_floor && ui->screen == &cursor_screen))
        ui_go_home(ui);
}

static void take_view(struct ui *ui, const struct view_diff *diff)
{
    struct session *session = &ui->session;
    ui->resuming &= !diff->full;
    if (diff->full && session->skip_a_view) {
        session->skip_a_view = false;
        return;
    }
    if (!session->logged_in || (!diff->full && session->where == WHERE_LOBBY))
        return;

    struct scene_news news =
        scene_apply(&ui->live, diff, ui->settings->reduced_motion ? 0 : ui->now_ms);
    if (news.misfit && diff->full) {
        ui->port->quit(ui->port->context, "the server sent a map that makes no sense; check that "
                                          "both ends run a current release");
        enter_lobby(ui);
        return;
    }
    if (news.misfit)
        ui_send(ui, &(struct request){.type = REQUEST_SYNC});
    if (diff->full)
        arrive(ui, diff, news);
    pilot_take_news(ui, diff, news);
    if (session->where == WHERE_RUN && news.harmed)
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
    if (!name_equal(from, ui->session.name))
        ui_ring(ui, BELL_CHAT);
}

static void fail_to_enter(struct ui *ui, const char *text)
{
    ui->session.entering = false;
    if (ui->screen == &name_screen) { /* The command line asked for it. */
        ui->port->quit(ui->port->context, text);
        return;
    }
    /* The server may or may not have left the last run, so make sure. */
    session_leave(ui);
    ui_tell(ui, INK_RED, text);
}

static void take_error(struct ui *ui, const char *code, const char *text, const char *request)
{
    if (!*text)
        text = code;
    if (str_equal(request, "replay"))
        replay_fail(ui, text);
    else if (!ui->session.logged_in)
        name_refuse(ui, code, text);
    else if (str_equal(request, "scores"))
        table_fail(ui, text);
    else if (str_equal(request, "look"))
        description_take(ui, NULL);
    else if (ui->session.entering && words_hold("new,join,watch", request))
        fail_to_enter(ui, text);
    else
        ui_tell(ui, INK_RED, text);
}

static void take_over(struct ui *ui, const struct score *score)
{
    if (ui->session.where == WHERE_RUN && !ui->session.entering && !ui->ending.scored)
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
        table_take_page(ui, &reply->scores);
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
