#include "tests/bench/player.h"

#include "client/ui/state/command_queue.h"
#include "client/ui/ui.h"
#include "common/base/str.h"

enum { PATIENCE_MS = 60000 };

int player_now_ms(const struct player *player)
{
    return (int)(uv_hrtime() / 1000000 - player->opened_ms);
}

static int64_t now_ms(void *context)
{
    (void)context;
    return (int64_t)(uv_hrtime() / 1000000);
}

static void send_request(void *context, const struct request *request)
{
    struct player *player = context;
    if (request->type == REQUEST_HELLO) {
        link_log_in(player->link, request->hello.name);
    } else if (request->type == REQUEST_ACT) {
        *VEC_PUSH(&player->unanswered) =
            (struct noted_action){.command = request->act.command,
                                  .sent_ms = (uint64_t)now_ms(player),
                                  .in_danger = player->ui->live.view.you.danger};
        link_act(player->link, &request->act.command);
    } else {
        link_send(player->link, request);
    }
}

static int acts_unanswered(void *context)
{
    return link_acts_unanswered(((struct player *)context)->link);
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)context, (void)unix_time;
    return 0;
}

static void quit(void *context, const char *problem)
{
    (void)context;
    bench_abort("the client quit: %s", problem ? problem : "it was told to");
}

static void paint(struct player *player)
{
    ui_update(player->ui, &player->canvas);
    struct pos at = game_you(&player->ui->live);
    if (!pos_equal(at, player->drawn_at)) {
        *VEC_PUSH(&player->move_ms) = player_now_ms(player);
        *VEC_PUSH(&player->move_cells) = pos_distance(at, player->drawn_at);
    }
    player->drawn_at = at;
}

static bool has_blow_by(const struct view_diff *diff, int id)
{
    VEC_EACH (const struct event, event, &diff->events)
        if (event->by == id && str_equal(event->kind, "attack"))
            return true;
    return false;
}

static void tally_answer(struct player *player, const struct view_diff *diff, struct pos from)
{
    struct player_tally *tally = player->tally;
    const struct view *view = &player->ui->live.view;
    struct noted_action action = player->unanswered.at[0];
    VEC_REMOVE(&player->unanswered, 0);
    if (action.shown.is_displaced) {
        tally->predictions++;
        tally->wrong_predictions += diff->full || !pos_equal(action.shown.you, view_you(view));
    }
    if (action.command.kind == COMMAND_MOVE && !action.in_danger &&
        pos_equal(view_you(view), pos_step(from, action.command.dir))) {
        tally->plain_steps++;
        tally->plain_steps_shown += action.shown.is_displaced;
    }
    if (action.in_danger && has_blow_by(diff, view->you.id) && pos_equal(view_you(view), from)) {
        tally->attacks++;
        tally->swings_shown += action.shown.is_swinging;
        *VEC_PUSH(&tally->attack_answer_ms) = (int)((uint64_t)now_ms(player) - action.sent_ms);
    }
    if (*diff->refused && !str_equal(diff->refused, REFUSED_SKIPPED))
        brain_refused(player->brain, diff->refused);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct player *player = owner;
    if (reply->type == REPLY_ERROR)
        bench_abort("the server refused: %s", reply->error.text);
    struct pos from = view_you(&player->ui->live.view);
    ui_receive(player->ui, reply);
    if (reply->type == REPLY_VIEW && (int)player->unanswered.count > acts_unanswered(player))
        tally_answer(player, &reply->view, from);
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    (void)owner;
    if (state != SESSION_ONLINE)
        bench_abort("the connection ended: %s", reason);
}

static void on_round_trip(void *owner, int round_trip_ms)
{
    ui_round_trip(((struct player *)owner)->ui, round_trip_ms);
}

static void on_tick(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* At most a millisecond. */
static void turn(struct player *player)
{
    uv_run(player->loop, UV_RUN_ONCE);
    paint(player);
}

void player_open(struct player *player, const char *invite_text, const char *name, int seed,
                 struct player_tally *tally)
{
    static const struct session_handlers handlers = {on_state, on_reply, on_round_trip};
    *player = (struct player){.brain = brain_new(BRAIN_CAREFUL),
                              .tally = tally,
                              .loop = uv_default_loop(),
                              .opened_ms = (uint64_t)now_ms(player),
                              .port = {.context = player,
                                       .now_ms = now_ms,
                                       .utc_offset_s = utc_offset_s,
                                       .send = send_request,
                                       .acts_unanswered = acts_unanswered,
                                       .quit = quit}};
    struct failure failure;
    struct invite invite;
    player->net = net_new_client(player->loop, &failure);
    if (!player->net || !invite_parse(invite_text, &invite, &failure))
        bench_abort("%s", failure.text);
    struct link_options options = {
        .net = player->net, .address = invite.address, .has_invite = true, .invite = invite.code};
    STR_FORMAT(options.key, "%0*d", KEY_HEX_DIGITS, seed);
    player->link = link_open(&options, &handlers, player);
    uv_timer_init(player->loop, &player->tick);
    uv_timer_start(&player->tick, on_tick, 1, 1);

    struct ui_plan plan = {.goal = UI_GOAL_NEW};
    STR_FORMAT(plan.name, "%s%d", name, seed);
    STR_FORMAT(plan.options.seed, "%d", seed);
    settings_default(&player->settings);
    canvas_resize(&player->canvas, (struct size){80, 24});
    player->ui = ui_new(&player->port, &plan, &player->settings);
    while (!ui_is_playing(player->ui))
        turn(player);
}

void player_close(struct player *player)
{
    link_close(player->link);
    net_close(player->net);
    uv_close((uv_handle_t *)&player->tick, NULL);
    uv_run(player->loop, UV_RUN_DEFAULT);
    ui_free(player->ui);
    brain_free(player->brain);
    canvas_free(&player->canvas);
    VEC_FREE(&player->unanswered);
    VEC_FREE(&player->move_ms);
    VEC_FREE(&player->move_cells);
}

void player_wait(struct player *player, int wait_ms)
{
    for (int end_ms = player_now_ms(player) + wait_ms; player_now_ms(player) < end_ms;)
        turn(player);
}

void player_settle(struct player *player)
{
    const struct command_queue *queue = player->ui->commands;
    int end_ms = player_now_ms(player) + PATIENCE_MS;
    while (queue->chore != CHORE_NONE || queue->waiting.count > 0 ||
           prediction_count_pending(&queue->prediction) > 0 ||
           player->ui->live.display.is_displaced) {
        if (player_now_ms(player) > end_ms)
            bench_abort("an action went unanswered");
        turn(player);
    }
}

bool player_decide(struct player *player, struct command *command)
{
    return ui_is_playing(player->ui) &&
           brain_decide(player->brain, &player->ui->live.view, command);
}

void player_order(struct player *player, struct command command)
{
    const struct game *game = &player->ui->live;
    size_t earlier = player->unanswered.count;
    struct pos from = game_you(game);
    ui_repaint(player->ui); /* Which reads the clock, as a key does. */
    command_queue_add(player->ui, command);
    paint(player);
    if (player->unanswered.count == earlier)
        return;
    player->unanswered.at[earlier].shown =
        (struct display){.is_displaced = !pos_equal(game_you(game), from),
                         .you = game_you(game),
                         .is_swinging = game->display.is_swinging};
}
