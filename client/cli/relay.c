#include "client/cli/relay.h"

#include "common/base/str.h"
#include "common/proto/replay_chunk.h"

static int64_t now_ms(void *context)
{
    (void)context;
    return (int64_t)(uv_hrtime() / 1000000);
}

static void log_in(void *context, const char *name)
{
    const struct relay *relay = context;
    link_log_in(relay->link, name);
}

static void send_request(const struct relay *relay, const struct request *request)
{
    if (request->type == REQUEST_ACT)
        link_act(relay->link, &request->act.command);
    else
        link_send(relay->link, request);
    if (relay->console)
        console_stay_awake(relay->console);
}

static void send_about(const struct relay *relay, enum request_type type, const char *player)
{
    struct request request = {.type = type};
    STR_COPY(request.player, player);
    send_request(relay, &request);
}

static void ask_lobby(void *context)
{
    send_request(context, &(struct request){.type = REQUEST_LOBBY});
}

static void ask_leave(void *context)
{
    send_request(context, &(struct request){.type = REQUEST_LEAVE});
}

static void ask_sync(void *context)
{
    send_request(context, &(struct request){.type = REQUEST_SYNC});
}

static void ask_watch(void *context, const char *player)
{
    send_about(context, REQUEST_WATCH, player);
}

static void ask_remove(void *context, const char *player)
{
    send_about(context, REQUEST_REMOVE, player);
}

static void ask_admit(void *context, const char *player)
{
    send_about(context, REQUEST_ADMIT, player);
}

static void ask_new_run(void *context, const struct run_options *options)
{
    send_request(context, &(struct request){.type = REQUEST_NEW, .options = *options});
}

static void ask_join(void *context, const char *player, int64_t run, const char *kit)
{
    struct request request = {.type = REQUEST_JOIN, .join.run = run};
    STR_COPY(request.join.player, player);
    STR_COPY(request.join.kit, kit);
    send_request(context, &request);
}

static void ask_act(void *context, const struct command *command)
{
    send_request(context, &(struct request){.type = REQUEST_ACT, .act.command = *command});
}

static int acts_unanswered(void *context)
{
    const struct relay *relay = context;
    return link_acts_unanswered(relay->link);
}

static void ask_look(void *context, const struct look_query *query)
{
    send_request(context, &(struct request){.type = REQUEST_LOOK, .look = *query});
}

static void ask_say(void *context, const char *text)
{
    struct request request = {.type = REQUEST_SAY};
    STR_COPY(request.text, text);
    send_request(context, &request);
}

static void ask_scores(void *context, const struct score_query *query)
{
    send_request(context, &(struct request){.type = REQUEST_SCORES, .query = *query});
}

static void ask_replay(void *context, int64_t score, int chunk)
{
    send_request(context, &(struct request){.type = REQUEST_REPLAY, .replay = {score, chunk}});
}

struct ui_port relay_port(struct relay *relay)
{
    return (struct ui_port){
        .context = relay,
        .now_ms = now_ms,
        .log_in = log_in,
        .acts_unanswered = acts_unanswered,
        .lobby = ask_lobby,
        .new_run = ask_new_run,
        .join = ask_join,
        .watch = ask_watch,
        .leave = ask_leave,
        .sync = ask_sync,
        .act = ask_act,
        .look = ask_look,
        .say = ask_say,
        .scores = ask_scores,
        .replay = ask_replay,
        .remove = ask_remove,
        .admit = ask_admit,
    };
}

static void take_replay(struct ui *ui, const struct reply_replay *replay)
{
    frame_list frames = {0};
    struct failure failure;
    if (!replay_chunk_unpack(&replay->data, &frames, &failure)) {
        ui_error(ui, "", failure.text, "replay");
        return;
    }
    ui_replay(ui, &(struct ui_replay_chunk){.score = replay->score,
                                            .chunk = replay->chunk,
                                            .chunks = (int)replay->floors.count,
                                            .floors = replay->floors.at,
                                            .player = replay->player,
                                            .frames = frames.at,
                                            .frame_count = frames.count});
}

void relay_reply(struct ui *ui, const struct reply *reply)
{
    switch (reply->type) {
    case REPLY_WELCOME:
        ui_welcome(ui, &(struct ui_welcome){reply->welcome.name, reply->welcome.server,
                                            reply->welcome.motd, reply->welcome.run});
        break;
    case REPLY_LOBBY:
        ui_lobby(ui, &reply->lobby);
        break;
    case REPLY_VIEW:
        ui_view(ui, &reply->view);
        break;
    case REPLY_LOOK:
        ui_look(ui, &reply->look);
        break;
    case REPLY_CHAT:
        ui_chat(ui, reply->chat.from, reply->chat.text);
        break;
    case REPLY_SCORES:
        ui_scores(ui, &reply->scores);
        break;
    case REPLY_ERROR:
        ui_error(ui, reply->error.code, reply->error.text, reply->error.re);
        break;
    case REPLY_NOTICE:
        ui_notice(ui, reply->notice);
        break;
    case REPLY_OVER:
        ui_over(ui, &reply->over);
        break;
    case REPLY_REPLAY:
        take_replay(ui, &reply->replay);
        break;
    default:
        break;
    }
}
